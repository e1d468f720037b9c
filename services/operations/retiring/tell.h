#pragma once

#include "services/engine/steptypes.h"
#include "services/notices/notice.h"
#include "services/operations/common/operation.h"
#include "services/retiring/wait.h"

namespace tw {

/// How people are told about a campaign: by drafts or by sent email. If neither is set, they are not told.
struct Telling {
    QString draftFolder;
    QString draftSender;
    bool sends = false;
    /// The administrator's own text, which goes before the standard text.
    QString words;

    bool tellsAnyone() const { return sends || !draftFolder.isEmpty(); }
};

/// The options that say how people are told.
class TellingOptions {
public:
    explicit TellingOptions(Operation& operation);
    /// Throws Fault::BadInput.
    Telling read(const Inputs& in) const;

private:
    Input<QString> m_words;
    Input<QString> m_drafts;
    Input<QString> m_sender;
    Input<bool> m_send;
};

/// For the preview: what each email says, and where drafts are saved.
QStringList notesOnTelling(const Round& round, const Telling& telling);

/// A step that emails one person, and begins the waiting period only if that succeeds. `items` are those of their
/// workbooks that the plan tags, or the person themselves. `latestEarlier` is the number of the last wait that any of
/// the items had, or 0.
Step tellStep(const Letter& letter, const QList<Baseline>& items, const Round& round, const Telling& telling,
              qint64 latestEarlier);
/// Checks that the step's item has had no wait after the one numbered `latestEarlier`.
std::shared_ptr<Premise> noLaterRound(qint64 latestEarlier);
/// Why the user is no longer as they were in `start`. Empty if they are. Throws if Tableau does not say.
Task<QString> whyNoLongerIdle(StepRun run, Baseline start);

void addTellingSteps(StepTypes& types);

} // namespace tw
