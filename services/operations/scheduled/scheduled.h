#pragma once

#include "services/domain/timing.h"
#include "services/engine/change.h"
#include "services/engine/steptypes.h"
#include "services/tableau/xml.h"

// The steps that refresh tasks and subscriptions share. Tableau can hand over or restart neither, so a copy is made,
// and the original deleted once the copy has been read back.

namespace tw {

/// All that makes a task or a subscription what it is.
struct Scheduled {
    Values values;
    Timing timing;

    static Scheduled of(const Record& record);
    /// Whether it is suspended does not count.
    bool fits(const Record& record) const;
    /// Server's call can only make a full refresh.
    bool canBeMade() const;
    void code(Codec& codec);
};

/// The values of a task's `type` that Tableau takes. It lists them under other names.
inline const QString fullRefresh = "FullRefresh";
inline const QString incrementalRefresh = "IncrementalExtract";

/// Throws Fault::BadInput unless it `canBeMade`. `name` is its item's.
void requireMakeable(const Scheduled& wanted, const QString& name);
/// Skipped if there is one like it.
Step createScheduledStep(Kind kind, const QString& name, const Scheduled& wanted);
/// A conflict if it has changed since it was read.
Step deleteScheduledStep(const Record& record);
/// Two steps. With `mustBeNew`, a copy is made even if there is one like it.
QList<Step> replaceScheduledSteps(const Record& original, const Scheduled& copy, bool mustBeNew);

/// Cloud's form of a schedule.
XmlNode scheduleElement(const Timing& timing);

void addScheduledSteps(StepTypes& types);

} // namespace tw
