#include "services/cache/connections.h"

namespace tw {

void forEachConnection(Database& database, const std::function<void(const Record&)>& visit, const ItemRef& onlyOf) {
    for (const Kind kind : onlyOf.isNull() ? connectionKinds : Kinds{connectionKindOf(onlyOf.kind())}) {
        QStringList columns{field::flowId};
        for (const Column& column : stream(kind).columns) {
            if (column.isStored()) {
                columns << column.key;
            }
        }
        Query query = queryOf(kind);
        if (!onlyOf.isNull()) {
            query.filters = {{{field::parentId}, Filter::Test::Equals, onlyOf.id}};
        }
        forEachRecord(database, selectKeys(database, query), visit, columns);
    }
}

void forEachDatabaseConnection(Database& database, const std::function<void(const Record&)>& visit,
                               const ItemRef& onlyOf) {
    const auto visitIfDatabase = [&visit](const Record& connection) {
        if (reachesADatabase(connection)) {
            visit(connection);
        }
    };
    forEachConnection(database, visitIfDatabase, onlyOf);
}

bool knowsConnectionsOf(Database& database, const ItemRef& item) {
    return !database
                .value("SELECT 1 FROM fetched WHERE stream = ? AND parent_id = ?",
                       {stream(connectionKindOf(item.kind())).name, item.id})
                .isNull();
}

QList<ItemRef> itemsWithEditableConnections(Database& database) {
    QList<ItemRef> items;
    for (const Kind kind : connectionHolderKinds) {
        database.each(QString("SELECT p.id, json_group_array(coalesce(c.type, '')) FROM %1 c JOIN %2 p ON p.id = "
                              "c.parent_id GROUP BY p.id")
                          .arg(stream(connectionKindOf(kind)).table, stream(kind).table),
                      {}, [&](const QString& id, const QStringList& types) {
                          if (std::ranges::any_of(types, isDatabaseConnector)) {
                              items.append({kind, id});
                          }
                      });
    }
    return items;
}

} // namespace tw
