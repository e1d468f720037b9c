#pragma once

#include "services/audit/policy.h"
#include "services/engine/steptypes.h"
#include "services/sync/freshen.h"

namespace tw {

/// Why an audit's fix was planned: a rule, under the limits that the policy gave it.
struct FindingReason {
    QString rule;
    Policy::Limits limits;
};

/// Reads again all that the rule rests on, for a plan whose targets are all its findings.
Task<Freshened> freshenEvidence(Site* site, FindingReason reason, std::stop_token stop);

/// The rule still finds at least one of these items. To check that, what the rule rests on is synced again, once for
/// all the steps that ask, so a rule needs no check of its own.
std::shared_ptr<Premise> stillFound(const FindingReason& reason, const QStringList& itemIds);
/// For the step's data source. Lineage is synced only where content has changed, so this asks about the source itself.
std::shared_ptr<Premise> hasNoReaders();
/// For the step's group. The audit cannot see a project's defaults for virtual connections, and this asks for them too.
std::shared_ptr<Premise> isEmptyOrInNoRule();
/// The workbook's views have been opened no more often than this in all. Admin Insights is a day behind.
std::shared_ptr<Premise> notViewedAgain(const QString& workbookId, qint64 viewCount);

void addFindingPremises(StepTypes& types);

} // namespace tw
