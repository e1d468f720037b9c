#pragma once

// Between lineage and the rest of the cache.

#include "services/domain/record.h"
#include "services/domain/report.h"
#include "services/lineage/graph.h"

namespace tw {

/// The nodes for a LUID, Metadata API id, name or path: one, or several if Tableau has one table under several ids.
/// None if nothing fits. Throws Fault::BadInput, naming the candidates, if different things do.
QList<qint64> findNodes(Database& database, const QString& kind, const QString& idOrName);

bool hasLineage(const Stream& stream);
/// None if lineage does not have it.
QList<qint64> nodesOf(Database& database, const ItemRef& item);

/// What a row of a report stands for: an item of the site if there is one, else a lineage node, else null.
ItemRef itemFor(Database& database, const QString& kind, const QString& id);

/// The table that the most things read, as a place to start. Null if there is none.
ItemRef busiestTable(Database& database);

/// The columns or fields of an asset, by name. Those of a workbook are its embedded sources'.
QList<std::pair<qint64, Record>> partsOf(Database& database, qint64 asset);

/// A report with no rows yet, which says how far lineage can be trusted. `needsFields` for an answer about columns or
/// fields.
Report lineageReport(Database& database, bool needsFields);

/// The items whose file a plan has published since lineage was synced.
QStringList publishedSinceLineage(Database& database);

/// What the REST API says of a node that is published content, or a view.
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
    /// Also of a table or a database.
    QStringList labels;
};

/// By LUID, for all such nodes of the graph.
QHash<QString, ContentFacts> factsFor(Database& database, const LineageGraph& graph);

} // namespace tw
