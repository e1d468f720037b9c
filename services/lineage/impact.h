#pragma once

// Reports that are computed from the stored lineage.

#include "services/domain/record.h"
#include "services/domain/report.h"
#include "services/lineage/walk.h"

namespace tw {

enum class ImpactRows {
    All,
    None, ///< Only the summary and the caveat, which is far quicker. The table is truncated if there would be any rows.
};

/// Everything that depends on the nodes, or that they depend on. Rows are grouped by owner, the most used first.
Report impactReport(Database& database, const QList<qint64>& roots, Direction direction,
                    ImpactRows rows = ImpactRows::All);

/// Keeps only the rows that are whole items, not columns, fields, sheets or embedded data sources.
Report withoutParts(Report report);

/// What is upstream and downstream of an item, in one short list.
Report surroundingsReport(Database& database, const ItemRef& item);

/// The workbooks, flows and data sources that depend on a published data source, each with a message for its owner
/// about retiring it.
Report retirementReport(Database& database, qint64 source);

/// The content that would benefit from certifying a published data source, and the workbooks that read its tables
/// through an uncertified one.
Report certificationReport(Database& database, qint64 source);

/// Adds a caveat if some readers that lineage cannot show (Pulse metrics, flows) have not been read either.
void noteUnseenReaders(Database& database, Report& report);

/// Walks a graph. For an upstream graph, it first does the downstream walk that `walk` needs.
Reach reachOf(Database& database, const LineageGraph& graph);

/// The names of the sheets and dashboards that would break with these nodes, by their workbook's LUID.
QHash<QString, QStringList> sheetsThatBreak(Database& database, const QList<qint64>& roots);

} // namespace tw
