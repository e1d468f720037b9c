#pragma once

#include "services/audit/policy.h"
#include "services/engine/steptypes.h"
#include "services/sync/freshen.h"

namespace tw {

/// Why an audit's fix was planned: the audit rule, and the limits that the policy gave it.
struct FindingReason {
    QString rule;
    Policy::Limits limits;
};

/// Reads again all the data that the audit uses, for a plan whose targets are all the audit's findings.
Task<Freshened> freshenEvidence(Site* site, FindingReason reason, std::stop_token stop);

/// The audit still finds at least one of these items. The check syncs the audit's data and runs it again, once for all
/// the steps that ask, so an audit rule needs no premise of its own.
std::shared_ptr<Premise> stillFound(const FindingReason& reason, const QStringList& itemIds);
/// Nothing reads the step's data source. Lineage is synced only where content has changed, so this asks Tableau about
/// the data source itself.
std::shared_ptr<Premise> hasNoReaders();
/// The step's group has no members, or is in no permission rule. This also checks projects' default permissions for
/// virtual connections, which the audit cannot see.
std::shared_ptr<Premise> isEmptyOrInNoRule();
/// The workbook's views have been opened no more than `viewCount` times in total. This is needed because Admin Insights
/// is a day behind.
std::shared_ptr<Premise> notViewedAgain(const QString& workbookId, qint64 viewCount);

void addFindingPremises(StepTypes& types);

} // namespace tw
