#include "services/access/rulestore.h"

#include "services/access/model.h"
#include "services/cache/query.h"

namespace tw {

QList<Record> recordsOf(const Rules& rules) {
    QMap<QString, Record> rows;
    for (const auto& [key, mode] : rules.asKeyValueRange()) {
        Record& row = rows[key.rowId()];
        if (row.isNull()) {
            row = Record(stream("permissions"));
            row.set("id", key.rowId());
            row.set("scope", key.scope);
            row.set("grantee_kind", key.granteeKind);
            row.set("grantee_id", key.granteeId);
            row.set("allowed", QStringList());
            row.set("denied", QStringList());
        }
        const char* column = mode == "Allow" ? "allowed" : "denied";
        row.set(column, row.value(column).toStringList() << key.capability);
    }
    return rows.values();
}

void putRules(Store& store, const ItemRef& item, const Rules& rules) {
    store.putChildren(stream("permissions"), item.id, findRecord(store.database(), item).text("updated_at"),
                      recordsOf(rules), true);
    store.touch("permissions");
}

void forgetOverwrittenRules(Store& store) {
    if (store.database().value("SELECT 1 FROM fetched WHERE stream = 'permissions'").isNull()) {
        return;
    }
    forEachSource(store.database(), [&store](const AccessModel::Item& item, const AccessModel::Source& source) {
        if ((source.personal || (!source.holder.isEmpty() && source.holder != item.id)) &&
            !store.database()
                 .value("SELECT 1 FROM fetched WHERE stream = 'permissions' AND parent_id = ?", {item.id})
                 .isNull()) {
            store.forgetChildren(stream("permissions"), item.id);
        }
    });
}

} // namespace tw
