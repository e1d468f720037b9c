#pragma once

#include "services/cache/database.h"
#include "services/warehouse/changes.h"

namespace tw {

/// Finds the tables of lineage by the names that a warehouse has for them.
class TableIndex {
public:
    struct Match {
        /// The numbers of the nodes. Tableau can list one table under several ids.
        QList<qint64> nodes;
        /// The name fits several different tables equally well, and `nodes` has them all.
        bool isAmbiguous = false;
    };

    explicit TableIndex(Database& database);

    /// A name in the same letter case fits best. A database may be given as NAME@HOST.
    Match find(const TableName& name) const;
    /// Whether Tableau knows any table in the database and schema that this name gives.
    bool knowsPlaceOf(const TableName& name) const;
    /// If Tableau knows no such database and schema, but has a table of this name in the same database or the same
    /// schema: the full names of those tables.
    QStringList namesakesElsewhere(const TableName& name) const;
    /// Whether the name is that of a database or a schema, and so not of a table.
    bool isPlace(const TableName& name) const;

private:
    struct Known {
        qint64 node = 0;
        QString host;
        QString database;
        QString schema;
        QString name;
    };

    /// 0 if the name is not the table's. Higher is better.
    static int fitOf(const Known& table, const TableName& name);

    QMultiHash<QString, Known> m_byName;
    /// Every folded database and schema, as a pair of the two in which either can be empty.
    QSet<QStringList> m_places;
};

} // namespace tw
