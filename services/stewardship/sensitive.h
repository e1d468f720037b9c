#pragma once

// Where sensitive data goes. It is found by the names and labels of columns and by lineage, never by reading data.

#include "services/domain/record.h"
#include "services/lineage/walk.h"
#include "services/stewardship/classes.h"

namespace tw {

struct KnownColumn {
    /// The number of its node in lineage.
    qint64 node = 0;
    /// The id of its node.
    QString id;
    /// Empty for a column that Tableau Catalog cannot describe or label, such as one of custom SQL.
    QString luid;
    ColumnName name;
};

/// Every column in lineage, by its full name.
QList<KnownColumn> knownColumns(Database& database);

/// One column in one class.
struct SensitiveColumn {
    KnownColumn column;
    QString className;
    /// It is in the class because of its sensitivity label in Tableau.
    bool isLabelled = false;
    /// How many workbooks it reaches.
    qint64 workbooks = 0;
};

/// One class of data in one data source, flow or workbook.
struct ExposedItem {
    ItemRef item;
    /// As lineage has it.
    QString name;
    QString className;
    /// The dotted names of the columns that reach the item.
    QStringList columns;
    /// That of the column which reaches it most certainly.
    Certainty certainty = Certainty::Possible;
    /// The way by which that column reaches it.
    QString through;
};

struct SensitiveData {
    QList<SensitiveColumn> columns;
    QList<ExposedItem> exposed;
    /// The classes that reach each field of a published data source, by the number of its node.
    QHash<qint64, QStringList> classesOfFields;
    /// The content that lineage does not know, which may hold any data.
    QList<ItemRef> unindexed;
    /// Names the patterns that match no column, since they may be mistyped. Empty if there are none.
    QString idlePatterns;
    /// What may be missing.
    QString caveat;
    bool incomplete = false;
};

/// Finds the columns of every class, or only of the one named, and follows them downstream. Throws Fault::BadInput if
/// there is no class of that name.
SensitiveData traceSensitiveData(Database& database, const SensitiveClasses& classes, const QString& onlyClass = {});

/// The names of the policy's classes, and the values of the sensitivity labels that columns have.
QStringList sensitiveClassNames(Database& database, const SensitiveClasses& classes);

} // namespace tw
