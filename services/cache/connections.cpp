#include "services/cache/connections.h"

namespace tw {

void forEachDatabaseConnection(Database& database, const std::function<void(const Record&)>& visit,
                               const ItemRef& onlyOf) {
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
        const auto visitIfDatabase = [&visit](const Record& connection) {
            if (reachesADatabase(connection)) {
                visit(connection);
            }
        };
        forEachRecord(database, selectKeys(database, query), visitIfDatabase, columns);
    }
}

} // namespace tw
