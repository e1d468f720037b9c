#pragma once

#include "services/today/agenda.h"

// Follow-ups: what our own plans and messages have left to do.

namespace tw {

/// The follow-ups of the steps that were journalled since that time, and of the campaigns and messages whose date has
/// come. Those that the record already has are left out.
QList<Concern> findLeftovers(Database& database, const QString& since);
/// Nothing once it is done. `failures` is from `failuresInARow`.
std::optional<AgendaRow> describeLeftover(Database& database, const Concern& concern,
                                          const QHash<QString, qint64>& failures);

} // namespace tw
