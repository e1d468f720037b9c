#pragma once

// Answers from the stored lineage.

#include "services/domain/record.h"
#include "services/domain/report.h"
#include "services/lineage/walk.h"

namespace tw {

/// All that depends on the nodes, or that they depend on. Rows are grouped by owner, the most used first.
Report impactReport(Database& database, const QList<qint64>& roots, Direction direction);

/// Only the rows that are whole items, not columns, fields or sheets.
Report withoutParts(Report report);

/// What is upstream and downstream of an item, in one short list.
Report surroundingsReport(Database& database, const ItemRef& item);

/// The workbooks, flows and sources that would lose a published data source, each with the message for its owner.
Report retirementReport(Database& database, qint64 source);

/// Who would benefit from certifying a published data source, and who reads its tables through an uncertified one.
Report certificationReport(Database& database, qint64 source);

/// Walks a graph. One that leads upstream needs the walk downstream first, which this does.
Reach reachOf(Database& database, const LineageGraph& graph);

} // namespace tw
