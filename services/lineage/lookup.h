#pragma once

// Look-ups that connect lineage with the rest of the cache.

#include "services/domain/record.h"
#include "services/domain/report.h"
#include "services/lineage/graph.h"

namespace tw {

/// The nodes for a LUID, Metadata API id, name or path: one, or several if Tableau has one table under several ids.
/// Empty if nothing matches. Throws Fault::BadInput, listing the candidates, if several different things match.
QList<qint64> findNodes(Database& database, const QString& kind, const QString& idOrName);

/// A table or column of Tableau Catalog, by any name that `findNodes` takes. Null if there is none that has a LUID.
Record findAsset(Database& database, Kind kind, const QString& idOrName);
/// For a lineage node, the table or column of Tableau Catalog that it is; throws Fault::BadInput if it is none. Any
/// other item is returned as it is.
Record assetBehind(Database& database, const Record& item);
/// How a plan names an item. Many tables have a column of the same name, so a table or column is followed by what holds
/// it.
QString titleInPlans(const Record& item);
bool isTableOrColumn(const Record& node);

bool hasLineage(const Stream& stream);
/// The item's nodes. Empty if it is not in lineage.
QList<qint64> nodesOf(Database& database, const ItemRef& item);

/// What a row of a report stands for: an item of the site if there is one, else a lineage node, else null.
ItemRef itemFor(Database& database, const QString& kind, const QString& id);

/// The table with the most readers, as a place to start browsing. Null if there is none.
ItemRef busiestTable(Database& database);

/// The columns or fields of an asset, sorted by name. For a workbook, the fields of its embedded data sources.
QList<std::pair<qint64, Record>> partsOf(Database& database, qint64 asset);

/// A report with no rows yet, whose caveat says how far lineage can be trusted. Set `needsFields` for an answer about
/// columns or fields.
Report lineageReport(Database& database, bool needsFields);

/// What the REST API says about a node that is published content or a view.
struct ContentFacts {
    QString name;
    QString project;
    QString ownerId;
    QString ownerName;
    QString ownerEmail;
    QVariant views;
    QVariant lastUsed;
    bool certified = false;
    /// Known not to have been opened in 90 days.
    bool stale = false;
    /// The item's labels. Tables and databases can have them too.
    QStringList labels;
};

/// The facts for all such nodes of the graph, by LUID.
QHash<QString, ContentFacts> factsFor(Database& database, const LineageGraph& graph);

} // namespace tw
