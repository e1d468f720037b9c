#pragma once

#include "services/engine/steptypes.h"
#include "services/notices/notice.h"
#include "services/retiring/retirement.h"

namespace tw {

/// How the owners hear of a round. With neither way, they do not.
struct Telling {
    QString draftFolder;
    QString draftSender;
    bool sends = false;
    /// The administrator's own, before the standard ones.
    QString words;

    bool tellsAnyone() const { return sends || !draftFolder.isEmpty(); }
};

Notice noticeOfRound(const Round& round, const Telling& telling);

/// Tells one person of those of the workbooks that have been tagged, and only if that works begins their wait.
/// `latestEarlier` is the number of the last retirement that any of them had, or 0.
Step tellOwnerStep(const Letter& letter, const QList<Baseline>& workbooks, const Round& round, const Telling& telling,
                   qint64 latestEarlier);
/// The step's workbook has had no retirement after the one with that number.
std::shared_ptr<Premise> noLaterRound(qint64 latestEarlier);

void addTellingSteps(StepTypes& types);

} // namespace tw
