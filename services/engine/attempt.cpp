#include "services/engine/attempt.h"

#include "services/core/log.h"
#include "services/core/text.h"
#include "services/engine/premise.h"

namespace tw {
namespace {

using State = Reading::State;
using Phase = StepRun::Phase;

/// How many times a step is sent if a busy gateway keeps turning it away.
constexpr int mostSends = 6;

/// Whether Tableau is known to have rejected the write. A redirect, like a lost reply, leaves the outcome unknown.
bool isRefusal(const Error& error) {
    return !error.isTransient() && error.fault() != Fault::Redirected && error.fault() != Fault::OverLimit &&
           error.fault() != Fault::Internal;
}

Task<> nothingToJournal() {
    co_return;
}

class Attempt {
public:
    explicit Attempt(StepRun run) : m_run(run), m_change(*run.step().change), m_patience(run.plan().patience) {}

    /// Returns an ending if the step is not to be sent.
    Task<std::optional<Ending>> prepare() {
        const Reading reading = co_await m_change.look(m_run);
        log(m_run.wasSent() ? "was sent earlier, and is found" : "is found", reading);
        if (reading.state == State::Done) {
            co_return m_run.wasSent()
                ? Ending{StepStatus::Done,
                         joinSentences(
                             {Tr::tr("This change was sent earlier, and Tableau now shows it."), reading.reason}),
                         reading}
                : Ending{StepStatus::Skipped, joinSentences({Tr::tr("No change needed."), reading.reason}), reading};
        }
        if (reading.state == State::Conflict) {
            co_return Ending{StepStatus::Conflict, reading.reason, reading};
        }
        if (m_run.wasSent() && !m_change.mayRepeat()) {
            co_return Ending{StepStatus::Unknown,
                             Tr::tr("This step was sent once and is not sent again, because it could take effect "
                                    "twice. Check the result in Tableau."),
                             reading};
        }
        const Step& step = m_run.step();
        if (reading.state != State::PartlyDone) {
            if (!step.obstacle.isEmpty()) {
                throw Error(Fault::Refused, step.obstacle);
            }
            requireAccepted(step, step.hazards);
        }
        // What is left of a write that has landed only puts back what the write disturbed.
        if (!reading.restIsUnsent) {
            const QString objection = co_await firstObjection();
            if (!objection.isEmpty()) {
                co_return Ending{StepStatus::Conflict, objection, reading};
            }
        }
        if (!std::ranges::all_of(m_change.secretNames(),
                                 [&step](const QString& name) { return step.secrets.contains(name); })) {
            throw Error(Fault::BadInput, Tr::tr("This step needs a password, which is never stored. Resume the plan, "
                                                "and give the password again."));
        }
        // After a part has taken effect, the server no longer has what was there before.
        if (reading.state != State::PartlyDone) {
            co_await m_change.save(m_run);
        }
        co_return std::nullopt;
    }

    Task<Ending> sendAndReadBack() {
        Ending ending = co_await sendOnce();
        if (ending.status == StepStatus::Unknown && ending.reading.restIsUnsent) {
            ending = co_await sendOnce();
        }
        ending.reason = joinSentences({ending.reason, m_unchecked});
        co_return ending;
    }

    /// A gateway said that it was too busy, and the server has since shown that the write is still to be done.
    bool wasTurnedAway() const { return m_turnedAway; }

private:
    void log(const QString& what, const std::optional<Error>& error) const {
        qCDebug(logPlan).noquote() << m_run.step().action() << m_run.step().item.id << what
                                   << (error ? codesOf(*error) : QString());
    }

    void log(const QString& what, const Reading& reading) const {
        static const QMap<State, QString> names{
            {State::Done, "done"}, {State::PartlyDone, "partly done"}, {State::Conflict, "in conflict"}};
        log(what + ' ' + names.value(reading.state, "still to do"), std::nullopt);
    }

    Task<QString> firstObjection() {
        Premises premises = m_run.step().premises;
        if (m_run.step().previewHolds) {
            premises << m_run.step().previewHolds;
        }
        for (const std::shared_ptr<Premise>& premise : std::as_const(premises)) {
            const auto [objection, error] = co_await attempt(premise->objection(m_run));
            if (error || !objection.isEmpty()) {
                log(QString(error ? "cannot check the premise %1" : "is held back by the premise %1")
                        .arg(premise->name()),
                    error);
            }
            if (error && endsThePlan(*error)) {
                throw Error(*error);
            }
            if (error && (premise->isEssential() || !m_change.isHarmless())) {
                throw Error(Fault::Refused,
                            Tr::tr("Could not check that this step is still safe. %1").arg(error->message()));
            }
            if (error) {
                m_unchecked = Tr::tr("Some checks could not be made. The step went ahead, because it destroys nothing "
                                     "and widens nobody's access. %1")
                                  .arg(error->message());
            }
            if (!objection.isEmpty()) {
                co_return objection;
            }
        }
        co_return QString();
    }

    Task<Ending> sendOnce() {
        const auto [proof, error] = co_await attempt(m_change.send(m_run.in(Phase::JustSent)));
        log(proof ? "was sent, and the reply shows the result" : "was sent", error);
        throwIfStopped(m_run.stop());
        if (proof && proof->state == State::Done) {
            co_return Ending{proof->wasAlreadySo ? StepStatus::Skipped : StepStatus::Done, proof->reason, *proof};
        }
        if (error && error->fault() == Fault::Conflict) {
            co_return Ending{StepStatus::Conflict, error->message()};
        }
        if (error && isRefusal(*error)) {
            co_return co_await afterRefusal(*error);
        }
        co_return co_await readBack(error);
    }

    /// A call that Tableau refuses can have changed something all the same.
    Task<Ending> afterRefusal(Error refusal) {
        const auto [reading, error] = co_await attempt(m_change.look(m_run.in(Phase::JustRefused)));
        error ? log("cannot be read back", error) : log("was refused, and is found", reading);
        throwIfStopped(m_run.stop());
        if (reading.state == State::PartlyDone) {
            co_return partly(StepStatus::Failed, reading, refusal.message());
        }
        // Only a 400 can come with a write that worked. After other refusals, such as "name taken", someone else made
        // the change.
        if (!error && reading.state == State::Done && refusal.status() == 400) {
            co_return Ending{
                StepStatus::Done,
                Tr::tr("Tableau answered with an error, but the change was made: it was read back afterwards. %1")
                    .arg(refusal.message()),
                reading};
        }
        co_return Ending{StepStatus::Failed, refusal.message()};
    }

    Task<Ending> readBack(std::optional<Error> lost) {
        const bool wasBusy = lost && lost->isGatewayBusy();
        // Asking again and again would add to the gateway's load, so it is done only where a list can lag.
        const ItemRef& item = m_run.step().item;
        const QDeadlineTimer lag(wasBusy && !item.id.isEmpty() && item.stream->readableById ? Milliseconds(0)
                                                                                            : m_patience);
        Reading last;
        for (bool isLastLook = false; !isLastLook && !last.restIsUnsent;) {
            isLastLook = lag.hasExpired();
            const auto [reading, error] = co_await attempt(m_change.look(m_run.in(Phase::JustSent)));
            error ? log("cannot be read back", error) : log("is read back as", reading);
            throwIfStopped(m_run.stop());
            if (error) {
                co_return Ending{StepStatus::Unknown,
                                 Tr::tr("The change was sent once, but could not be read back from Tableau. Resume the "
                                        "plan to find out whether it took effect. %1")
                                     .arg(error->message())};
            }
            if (reading.state == State::Done) {
                co_return Ending{
                    StepStatus::Done,
                    joinSentences(
                        {lost
                             ? Tr::tr("Tableau's reply was lost, but the change was made: it was read back afterwards.")
                             : QString(),
                         reading.reason}),
                    reading};
            }
            last = reading;
            if (!isLastLook && !last.restIsUnsent) {
                co_await sleepFor(std::min(Milliseconds(500), m_patience), m_run.stop());
            }
        }
        m_turnedAway = wasBusy && last.state != State::Conflict && m_change.mayRepeat();
        const QString said = lost ? lost->message() : QString();
        if (last.state == State::PartlyDone) {
            co_return partly(lost ? StepStatus::Unknown : StepStatus::Failed, last, said);
        }
        if (lost) {
            co_return Ending{
                StepStatus::Unknown,
                Tr::tr("The change was sent once, but Tableau does not show it yet. Resume the plan to check again. %1")
                    .arg(said)};
        }
        if (last.state == State::Conflict) {
            co_return Ending{
                StepStatus::Unknown,
                joinSentences({Tr::tr("Tableau accepted the change, but shows something different from what was sent."),
                               last.reason})};
        }
        co_return Ending{StepStatus::Failed,
                         Tr::tr("Tableau accepted the change but did not make it. Look at the item in Tableau.")};
    }

    static Ending partly(StepStatus status, const Reading& reading, const QString& said) {
        return {status,
                joinSentences({Tr::tr("Only part of this step took effect."), reading.reason,
                               Tr::tr("Resume or undo the plan."), said}),
                reading};
    }

    StepRun m_run;
    Change& m_change;
    Milliseconds m_patience;
    /// The sentence to report if a harmless step went ahead although a premise could not be checked.
    QString m_unchecked;
    bool m_turnedAway = false;
};

} // namespace

bool endsThePlan(const Error& error) {
    return error.fault() == Fault::Cancelled || error.fault() == Fault::Damaged || error.fault() == Fault::Internal;
}

Task<Ending> attemptStep(StepRun run, std::function<Task<>()> journalSending) {
    std::optional<Ending> earlier;
    for (int sends = 1;; ++sends) {
        // A later try is a resumed one: it looks again, and checks the premises again.
        Attempt trying(earlier ? run.in(Phase::SentEarlier) : run);
        const auto [unsent, error] = co_await attempt(trying.prepare());
        if (error) {
            qCDebug(logPlan).noquote() << run.step().action() << run.step().item.id
                                       << "is not sent:" << codesOf(*error);
        }
        if (error && endsThePlan(*error)) {
            throw Error(*error);
        }
        if (error && error->fault() == Fault::Conflict) {
            co_return Ending{StepStatus::Conflict, error->message()};
        }
        if (error) {
            co_return earlier.value_or(
                Ending{StepStatus::Failed, Tr::tr("Nothing was sent. %1").arg(error->message())});
        }
        if (unsent) {
            co_return *unsent;
        }
        co_await journalSending();
        earlier = co_await trying.sendAndReadBack();
        if (!trying.wasTurnedAway() || sends == mostSends || run.plan().halt.stop_requested()) {
            co_return *earlier;
        }
    }
}

Task<> sendInner(StepRun outer, Step step) {
    auto trying = attemptStep(outer.forInner(&step), nothingToJournal);
    const Ending ending = co_await trying;
    step.status = ending.status;
    step.item.id = step.item.id.isEmpty() ? ending.reading.id : step.item.id;
    const auto kept = outer.site().cache().write(
        [step](Store& store) { step.change->keep(store, step, step.status == StepStatus::Done); });
    co_await kept;
    if (!step.wentWell()) {
        throw Error(Fault::Refused, Tr::tr("%1: %2").arg(step.name, joinSentences({step.summary, ending.reason})));
    }
    co_await outer.reads().noteWritten(step.item);
}

void requireAccepted(const Step& step, const QList<Hazard>& hazards) {
    if (const QString refusal = step.refusalFor(hazards); !refusal.isEmpty()) {
        throw Error(step.reverses ? Fault::Conflict : Fault::BadInput, refusal);
    }
}

} // namespace tw
