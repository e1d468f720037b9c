#include "services/access/rulewords.h"

#include "services/access/capabilities.h"
#include "services/cache/query.h"
#include "services/core/text.h"

namespace tw {
namespace {

QString granteeName(Database& database, const RuleKey& key, const GranteeLabels& others) {
    const Record grantee = findRecord(database, {findKind(key.granteeKind), key.granteeId});
    return grantee.isNull() ? others.value(key.granteeId, key.granteeId) : grantee.name();
}

} // namespace

QString describeRules(Database& database, Kind kind, const Rules& change, const GranteeLabels& others) {
    static const QHash<QString, QString> wordings{{"", Tr::tr("Unset %1 for %2%3.")},
                                                  {"Allow", Tr::tr("Allow %1 to %2%3.")},
                                                  {"Deny", Tr::tr("Deny %1 to %2%3.")}};
    QMap<std::pair<QString, QString>, QStringList> parts;
    for (const auto& [key, mode] : change.asKeyValueRange()) {
        parts[{key.rowId(), mode}] << capabilityLabel(kindInScope(key.scope, kind), key.capability);
    }
    QStringList sentences;
    for (const auto& [which, labels] : parts.asKeyValueRange()) {
        const RuleKey key = RuleKey::of(which.first, {});
        sentences << wordings[which.second].arg(
            labels.join(", "), granteeName(database, key, others),
            key.scope == ownScope
                ? QString()
                : Tr::tr(", as a default for %1").arg(stream(kindInScope(key.scope, kind)).plural.toLower()));
    }
    return sentences.join(' ');
}

Table rulesAsTable(Database& database, Kind kind, const Rules& change, const GranteeLabels& others) {
    QMap<QString, QMap<QString, QStringList>> byRow;
    for (const auto& [key, mode] : change.asKeyValueRange()) {
        byRow[key.rowId()][mode] << capabilityLabel(kindInScope(key.scope, kind), key.capability);
    }
    Table table{Columns()
                    .text("grantee", Tr::tr("User or group"))
                    .text("scope", Tr::tr("Applies to"))
                    .text("allow", Tr::tr("Allow"))
                    .text("deny", Tr::tr("Deny"))
                    .text("unset", Tr::tr("No longer set"))};
    for (const auto& [row, byMode] : byRow.asKeyValueRange()) {
        const RuleKey key = RuleKey::of(row, {});
        const Stream& scope = stream(kindInScope(key.scope, kind));
        table.rows.append({granteeName(database, key, others), key.scope == ownScope ? scope.singular : scope.plural,
                           byMode["Allow"].join(", "), byMode["Deny"].join(", "), byMode[""].join(", ")});
    }
    return table;
}

} // namespace tw
