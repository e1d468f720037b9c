#include "services/access/ruledraft.h"

#include "services/access/capabilities.h"
#include "services/access/rulelists.h"
#include "services/access/verdict.h"
#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {

RuleDraft::RuleDraft(Database& database, const QStringList& itemIds)
    : m_model(loadAccessModel(database, itemIds)), m_templates(database) {
    QList<const AccessModel::Item*> editable;
    QList<const AccessModel::Item*> governed;
    QSet<QString> governors;
    for (const QString& id : itemIds) {
        const AccessModel::Item* item = m_model.find(id);
        if (item == nullptr) {
            throw Error(Fault::BadInput, Tr::tr("One of the items is no longer in the cache. Sync first."));
        }
        (m_model.holdsOwnRules(*item) ? editable : governed) << item;
        governors << m_model.sourceOf(*item).holder;
    }
    if (editable.isEmpty()) {
        const AccessModel::Source source = m_model.sourceOf(*governed.first());
        if (governors.size() > 1 || source.holder.isEmpty()) {
            throw Error(Fault::BadInput, whyNotEditable(m_model, *governed.first()));
        }
        editable << m_model.find(source.holder);
        m_firstScope = source.scope;
        m_note = Tr::tr("%1 takes its permissions from %2. Your changes are made there, and affect everything that "
                        "takes its permissions from there.")
                     .arg(inQuotes(governed.first()->name), sourcePhrase(m_model, *governed.first()));
    } else if (!governed.isEmpty()) {
        m_note = joinSentences({Tr::tr("%Ln item(s) is(are) left out.", nullptr, int(governed.size())),
                                whyNotEditable(m_model, *governed.first())});
    }
    for (const AccessModel::Item* item : std::as_const(editable)) {
        const std::shared_ptr<const Rules> rules = m_model.rules.value(item->id);
        if (item->kind != editable.first()->kind) {
            throw Error(Fault::BadInput,
                        Tr::tr("Each kind of item has its own capabilities. Select items of one kind."));
        }
        if (!rules) {
            throw Error(Fault::BadInput,
                        Tr::tr("The permissions of %1 have not been read yet. Choose “Read permissions again”.")
                            .arg(inQuotes(item->name)));
        }
        m_holders.append({*item, *rules, *rules});
        noteRowsOf(*rules);
    }
}

void RuleDraft::noteRowsOf(const Rules& rules) {
    for (const RuleKey& key : rules.keys()) {
        m_rows << key.rowId();
    }
}

QStringList RuleDraft::rowsIn(const QString& scope) const {
    QMap<std::tuple<QString, QString, QString>, QString> rows;
    for (const QString& rowId : m_rows) {
        if (const RuleKey key = RuleKey::of(rowId, {}); key.scope == scope) {
            rows[{key.granteeKind, m_model.nameOf(key.granteeId).toCaseFolded(), rowId}] = rowId;
        }
    }
    return rows.values();
}

std::optional<QString> RuleDraft::modeOf(const RuleKey& key) const {
    const QString mode = m_holders.first().after.value(key);
    const bool agree =
        std::ranges::all_of(m_holders, [&](const Holder& each) { return each.after.value(key) == mode; });
    return agree ? std::optional(mode) : std::nullopt;
}

bool RuleDraft::isEdited(const RuleKey& key) const {
    return std::ranges::any_of(m_holders,
                               [&key](const Holder& each) { return each.after.value(key) != each.before.value(key); });
}

bool RuleDraft::hasEditsIn(const QString& scope) const {
    return std::ranges::any_of(m_holders, [&scope](const Holder& each) {
        return settableIn(each.before, scope) != settableIn(each.after, scope);
    });
}

bool RuleDraft::isSetWhole(const RuleKey& key) const {
    return m_setWhole.contains(key.scope) ||
           (m_setWhole.contains(key.rowId()) && RuleTemplates::decide(key.capability));
}

bool RuleDraft::setsAnyWhole(const QString& scope) const {
    return std::ranges::any_of(m_setWhole, [&scope](const QString& each) { return each.section(' ', 0, 0) == scope; });
}

QString RuleDraft::templateOf(const QString& rowId) const {
    const Kind about = kindInScope(RuleKey::of(rowId, {}).scope, kind());
    Rules row;
    for (const Capability& capability : capabilitiesOf(about)) {
        const RuleKey key = RuleKey::of(rowId, capability.name);
        const std::optional<QString> mode = modeOf(key);
        if (!mode) {
            return {};
        }
        if (!mode->isEmpty()) {
            row[key] = *mode;
        }
    }
    return m_templates.nameOf(row, rowId, about);
}

void RuleDraft::cycle(const RuleKey& key) {
    const QString mode = modeOf(key).value_or(QString());
    // Tableau cannot deny that somebody leads a project.
    const bool deniesNext = mode == "Allow" && key.capability != "ProjectLeader";
    const QString next = mode.isEmpty() ? "Allow" : deniesNext ? "Deny" : "";
    for (Holder& each : m_holders) {
        each.after = withChange(each.after, {{key, next}});
    }
}

void RuleDraft::useTemplate(const QString& rowId, const QString& name) {
    const Kind about = kindInScope(RuleKey::of(rowId, {}).scope, kind());
    m_setWhole << rowId;
    for (Holder& each : m_holders) {
        each.after = m_templates.applied(each.after, rowId, about, name);
    }
}

void RuleDraft::replace(const QString& scope, const Rules& rules) {
    Rules wanted;
    for (const auto& [key, mode] : rules.asKeyValueRange()) {
        if (findCapability(kindInScope(scope, kind()), key.capability) != nullptr) {
            wanted[{scope, key.granteeKind, key.granteeId, key.capability}] = mode;
        }
    }
    noteRowsOf(wanted);
    m_setWhole << scope;
    for (Holder& each : m_holders) {
        each.after = withChange(each.after, changeBetween(settableIn(each.after, scope), wanted));
    }
}

Rules rulesToCopy(Database& database, const QString& itemId, Kind kind) {
    const AccessModel model = loadAccessModel(database, QStringList{itemId});
    const AccessModel::Item* item = model.find(itemId);
    const std::optional<Rules> rules = item != nullptr ? model.rulesOver(*item) : std::nullopt;
    if (!rules) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 has no permissions to copy, or they are not known. Sync, or choose another item.")
                        .arg(inQuotes(model.nameOf(itemId))));
    }
    return settableIn(*rules, item->kind == Kind::Project && kind != Kind::Project ? defaultScope(kind) : ownScope);
}

} // namespace tw
