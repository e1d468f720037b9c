#pragma once

#include "services/cache/database.h"

namespace tw {

/// The content that reads some tables with no flow in between.
struct TableReaders {
    struct Reader {
        ItemRef item;
        /// The LUIDs of the published data sources through which it reads them.
        QStringList sources;
    };

    /// Each comes after its sources.
    QList<Reader> readers;
    /// The items that only a name in custom SQL links to the tables.
    QStringList possibleNames;
};

TableReaders readersOfTables(Database& database, const QList<qint64>& tables);

} // namespace tw
