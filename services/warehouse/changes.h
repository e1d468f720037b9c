#pragma once

#include <QStringList>

// Changes to the tables of a warehouse, before they are made.
namespace tw {

/// The last one to three of database, schema and table.
using TableName = QStringList;

struct WarehouseChange {
    /// "drop", "rename" or "retype".
    QString what;
    TableName table;
    /// Empty if the change is to the whole table.
    QString column;

    bool operator==(const WarehouseChange&) const = default;
};

struct WarehouseChanges {
    QList<WarehouseChange> changes;
    /// For dbt: all the tables of the project.
    QList<TableName> projectTables;
    bool isFromDbt = false;
    /// For dbt: the models whose changes cannot be told, since a catalog lacks them or is older than they are.
    QStringList unbuilt;
};

/// Reads a CSV or xlsx file with the columns table, change and column. Throws Fault::BadInput, naming the line.
WarehouseChanges readChangeList(const QString& path);

} // namespace tw
