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
    const AccessModel model = loadItems(store.database());
    for (const QString& id : store.database().texts("SELECT parent_id FROM fetched WHERE stream = 'permissions'")) {
        const AccessModel::Item* item = model.find(id);
        const AccessModel::Source source = item != nullptr ? model.sourceOf(*item) : AccessModel::Source();
        if (source.personal || (!source.holder.isEmpty() && source.holder != id)) {
            store.forgetChildren(stream("permissions"), id);
        }
    }
}

} // namespace tw
