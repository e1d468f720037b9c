#include "services/access/rulestore.h"

#include "services/access/model.h"
#include "services/cache/query.h"
#include "services/cache/status.h"

namespace tw {

QList<Record> recordsOf(const Rules& rules) {
    QMap<QString, Record> rows;
    for (const auto& [key, mode] : rules.asKeyValueRange()) {
        Record& row = rows[key.rowId()];
        if (row.isNull()) {
            row = Record(stream(Kind::Permission));
            row.set(field::id, key.rowId());
            row.set(field::scope, key.scope);
            row.set(field::granteeKind, key.granteeKind);
            row.set(field::granteeId, key.granteeId);
            row.set(field::allowed, QStringList());
            row.set(field::denied, QStringList());
        }
        const Field<QStringList> column = mode == "Allow" ? field::allowed : field::denied;
        row.set(column, row[column] << key.capability);
    }
    return rows.values();
}

void putRules(Store& store, const ItemRef& item, const Rules& rules) {
    store.putChildren(stream(Kind::Permission), item.id, findRecord(store.database(), item)[field::updatedAt],
                      recordsOf(rules), true);
}

Rules cachedRulesOf(Database& database, const QString& id) {
    Rules rules;
    for (const Record& row :
         selectRecords(database, queryOf(Kind::Permission, {{{field::parentId}, Filter::Test::Equals, id}}))) {
        for (const auto& [column, mode] : {std::pair(field::allowed, "Allow"), {field::denied, "Deny"}}) {
            for (const QString& capability : row[column]) {
                rules[RuleKey::of(row.id(), capability)] = mode;
            }
        }
    }
    return rules;
}

QStringList capabilitiesInUse(Database& database) {
    return database.texts("SELECT DISTINCT value FROM (SELECT allowed AS list FROM permissions_rows UNION "
                          "SELECT denied FROM permissions_rows), json_each(list)");
}

void forgetOverwrittenRules(Store& store) {
    const QStringList fetched = store.database().texts("SELECT parent_id FROM fetched WHERE stream = 'permissions'");
    if (fetched.isEmpty()) {
        return;
    }
    const QSet<QString> known(fetched.begin(), fetched.end());
    forEachSource(store.database(), [&](const AccessModel::Item& item, const AccessModel::Source& source) {
        if ((source.personal || (!source.holder.isEmpty() && source.holder != item.id)) && known.contains(item.id)) {
            store.forgetChildren(stream(Kind::Permission), item.id);
        }
    });
}

} // namespace tw
