#include "services/domain/rules.h"

#include "services/core/text.h"

namespace tw {

QString defaultScope(Kind kind) {
    return streamName(kind == Kind::View ? Kind::Workbook : kind);
}

Kind kindInScope(const QString& scope, Kind holder) {
    if (scope == virtualScope) {
        return Kind::VirtualConnection;
    }
    const auto found = std::ranges::find(contentKinds, scope, defaultScope);
    return found == contentKinds.end() ? holder : *found;
}

RuleKey RuleKey::of(const QString& rowId, const QString& capability) {
    return {rowId.section(' ', 0, 0), rowId.section(' ', 1, 1), rowId.section(' ', 2), capability};
}

bool RuleKey::operator<(const RuleKey& other) const {
    return std::tie(scope, granteeKind, granteeId, capability) <
           std::tie(other.scope, other.granteeKind, other.granteeId, other.capability);
}

QJsonObject rulesToJson(const Rules& rules) {
    QJsonObject json;
    for (const auto& [key, mode] : rules.asKeyValueRange()) {
        QJsonObject modes = json.value(key.rowId()).toObject();
        modes[key.capability] = mode;
        json[key.rowId()] = modes;
    }
    return json;
}

Rules rulesFromJson(const QJsonValue& json) {
    Rules rules;
    for (const QString& rowId : json.toObject().keys()) {
        for (const QString& capability : json[rowId].toObject().keys()) {
            rules[RuleKey::of(rowId, capability)] = json[rowId][capability].toString();
        }
    }
    return rules;
}

Rules copyScope(const Rules& rules, const QString& from, const QString& to) {
    Rules copy;
    for (const auto& [key, mode] : rules.asKeyValueRange()) {
        if (key.scope == from) {
            copy[{to, key.granteeKind, key.granteeId, key.capability}] = mode;
        }
    }
    return copy;
}

Rules withoutScope(Rules rules, const QString& scope) {
    rules.removeIf([&scope](const Rules::iterator& rule) { return rule.key().scope == scope; });
    return rules;
}

Rules changeBetween(const Rules& from, const Rules& to) {
    Rules change;
    for (const RuleKey& key : from.keys() + to.keys()) {
        const QString mode = to.value(key);
        if (from.value(key) != mode && key.capability != "InheritedProjectLeader" &&
            (key.capability != "ProjectLeader" || mode != "Deny")) {
            change[key] = mode;
        }
    }
    return change;
}

QString digestOf(const Rules& rules) {
    const Rules settable = changeBetween({}, withoutScope(rules, virtualScope));
    QStringList lines;
    for (const auto& [key, mode] : settable.asKeyValueRange()) {
        lines << key.rowId() + ' ' + key.capability + ' ' + mode;
    }
    return fingerprintOf({}, lines);
}

Rules withChange(Rules rules, const Rules& change) {
    rules.insert(change);
    rules.removeIf([](const Rules::iterator& rule) { return rule.value().isEmpty(); });
    return rules;
}

} // namespace tw
