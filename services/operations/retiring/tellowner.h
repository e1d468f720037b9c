#pragma once

#include "services/engine/steptypes.h"
#include "services/notices/notice.h"
#include "services/retiring/retirement.h"

namespace tw {

/// How the owners are told about a campaign: by drafts or by sent email. If neither is set, they are not told.
struct Telling {
    QString draftFolder;
    QString draftSender;
    bool sends = false;
    /// The administrator's own text, which goes before the standard text.
    QString words;

    bool tellsAnyone() const { return sends || !draftFolder.isEmpty(); }
};

Notice noticeOfRound(const Round& round, const Telling& telling);

/// A step that emails one person about those of their workbooks that have been tagged, and begins the waiting period
/// only if that succeeds. `latestEarlier` is the number of the last retirement that any of the workbooks had, or 0.
Step tellOwnerStep(const Letter& letter, const QList<Baseline>& workbooks, const Round& round, const Telling& telling,
                   qint64 latestEarlier);
/// Checks that the step's workbook has had no retirement after the one numbered `latestEarlier`.
std::shared_ptr<Premise> noLaterRound(qint64 latestEarlier);

void addTellingSteps(StepTypes& types);

} // namespace tw
