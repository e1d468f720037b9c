#pragma once

#include "services/operations/common/operation.h"
#include "services/operations/fixes/stillfound.h"

// What the commands of `retire` share: the verdict of the audit "stale", and the options that it rests on.
namespace tw {

struct Staleness {
    /// For the premise that the audit still finds a workbook.
    FindingReason reason;
    /// By workbook, the evidence.
    QHash<QString, QString> stale;
    /// Those with no verdict.
    QSet<QString> unknown;
    QString caveat;
};

Staleness judgeStaleness(Database& database, const Policy::Limits& limits, const QList<Policy::Exception>& exceptions);
/// That the audit still finds the workbook, and that it has had no more than that many views.
Premises stillUnused(const Staleness& staleness, const QString& workbookId, std::optional<qint64> viewCount);

inline const QString policyInput = "--policy";
Input<QString> policyParameter(Operation& operation);
/// Throws Fault::BadInput unless it is a number of days.
int daysFrom(const QString& text, const QString& what);

} // namespace tw
