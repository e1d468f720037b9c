#pragma once

#include "services/operations/common/operation.h"
#include "services/operations/fixes/stillfound.h"

// Shared by the `retire` and `reclaim` commands: the results of the audit "stale", and the options that affect them.
namespace tw {

struct Staleness {
    /// Used to check, when a step runs, that the audit still finds its workbook.
    FindingReason reason;
    /// The audit's evidence for each stale workbook, by workbook id.
    QHash<QString, QString> stale;
    /// The ids of the workbooks that the audit could not judge.
    QSet<QString> unknown;
    QString caveat;
};

Staleness judgeStaleness(Database& database, const Policy::Limits& limits, const QList<Policy::Exception>& exceptions);
/// Checks that the audit still finds the workbook, and that it has had no more than `viewCount` views.
Premises stillUnused(const Staleness& staleness, const QString& workbookId, std::optional<qint64> viewCount);

/// Reads the members of the group that a campaign is limited to, if any. Throws Fault::NotCurrent if that fails.
Task<Freshened> freshenLimit(Site* site, QString groupId, std::stop_token stop);
QStringList membersOfGroup(Database& database, const QString& groupId);
/// Parses a number of days. Throws Fault::BadInput, naming `what`, if the text is not one.
int daysFrom(const QString& text, const QString& what);

} // namespace tw
