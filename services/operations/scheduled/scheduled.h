#pragma once

#include "services/domain/timing.h"
#include "services/engine/change.h"
#include "services/engine/steptypes.h"
#include "services/tableau/xml.h"

// The steps that refresh tasks and subscriptions share. Tableau cannot transfer or restart either, so a copy is made,
// and the original is deleted once the copy has been read back.

namespace tw {

/// The settings and the schedule that define a task or a subscription.
struct Scheduled {
    Values values;
    Timing timing;

    static Scheduled of(const Record& record);
    /// Whether the record has the same settings and schedule. Being suspended or not is ignored.
    bool fits(const Record& record) const;
    /// False for an incremental task on Tableau Server, whose API can only create full refreshes.
    bool canBeMade() const;
    void code(Codec& codec);
};

/// The values of a task's `type` that Tableau accepts in a request. Its lists use other names for them.
inline const QString fullRefresh = "FullRefresh";
inline const QString incrementalRefresh = "IncrementalExtract";

/// Throws Fault::BadInput unless `wanted.canBeMade()`. `name` is the name of the item to refresh.
void requireMakeable(const Scheduled& wanted, const QString& name);
/// The step is skipped if an identical task or subscription exists.
Step createScheduledStep(Kind kind, const QString& name, const Scheduled& wanted);
/// The step is a conflict if the task or subscription has changed since `record` was read.
Step deleteScheduledStep(const Record& record);
/// Two steps: create the copy, then delete the original. With `mustBeNew`, the copy is made even if an identical one
/// exists.
QList<Step> replaceScheduledSteps(const Record& original, const Scheduled& copy, bool mustBeNew);

/// The schedule as the XML that Tableau Cloud takes.
XmlNode scheduleElement(const Timing& timing);

void addScheduledSteps(StepTypes& types);

} // namespace tw
