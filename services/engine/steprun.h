#pragma once

#include "services/engine/plan.h"
#include "services/engine/sharedreads.h"

#include <vector>

namespace tw {

/// The state of a plan while it is being applied, previewed or compared with the server.
struct PlanRun {
    PlanRun(Site* site, const QList<Step>& planned, QString ownUserId, const std::stop_token& stop,
            Milliseconds sharesReadsFor = SharedReads::usualLifetime);

    Site* site = nullptr;
    std::stop_token stop;
    /// Ends a file's transfer early.
    std::stop_token halt;
    std::function<void(qint64 done, qint64 total)> onBytes;
    /// Called with a step's index once that step only waits for a Tableau job, so that another step may begin.
    std::function<void(qsizetype)> giveUpPlace = [](qsizetype) {};
    /// How long to wait for Tableau to show the result of a write.
    Milliseconds patience{0};
    /// See `ApplyOptions`.
    std::optional<QDeadlineTimer> jobDeadline;
    /// The user that is signed in.
    QString ownUserId;
    SharedReads reads;
    std::vector<Step> steps;
    /// The indexes of the steps on each item, in order.
    QHash<QString, QList<qsizetype>> stepsByItem;
    /// The indexes of the steps that were done in this run, and not in an earlier one.
    QSet<qsizetype> doneNow;
};

/// The context of one running step, which is passed to its change and its premises.
class StepRun {
public:
    enum class Phase {
        Unsent,
        SentEarlier, ///< An earlier run may have sent some or all of it.
        JustSent,
        JustRefused,
    };

    StepRun(PlanRun* plan, qsizetype index, Phase phase) : m_plan(plan), m_index(index), m_phase(phase) {}

    const PlanRun& plan() const { return *m_plan; }
    qsizetype index() const { return m_index; }
    const Step& step() const { return m_inner != nullptr ? *m_inner : m_plan->steps[m_index]; }
    Phase phase() const { return m_phase; }
    bool wasSent() const { return m_phase != Phase::Unsent; }
    /// Whether an item found now may have been created by this step. A refused write has created nothing, though it may
    /// have changed things.
    bool mayHaveCreated() const { return m_phase == Phase::SentEarlier || m_phase == Phase::JustSent; }
    /// Whether the write was sent in this very attempt, so that others have had no time to change the result.
    bool hasJustSent() const { return m_phase == Phase::JustSent || m_phase == Phase::JustRefused; }
    StepRun in(Phase phase) const;
    /// Returns the context for a step that is not in the plan, and is carried out as part of this one.
    StepRun forInner(const Step* inner) const;

    Site& site() const { return *m_plan->site; }
    Session* session() const { return &m_plan->site->session(); }
    SharedReads& reads() const { return m_plan->reads; }
    const std::stop_token& stop() const { return m_plan->stop; }

    /// The step's item as the server has it. Null if it is gone.
    Task<Record> readOwnItem() const;
    /// Reads a list of the site or, with `parent`, of that item. Throws if Tableau lists fewer rows than it counts.
    Task<QList<Record>> readAll(Kind kind, ItemRef parent = {}, QString filter = {}) const;
    /// The connections of the step's item. The step's premises and its change share one read.
    Task<QList<Record>> readOwnConnections() const;

    /// Sends the request once, as a write.
    Task<Reply> write(Request request) const;
    /// Like `write`, but returns the item of the step's kind from the reply. Null if the reply holds none.
    Task<Record> writeItem(Request request) const;
    /// Sends the requests in order. A lost reply does not stop the later requests; its error is thrown once they have
    /// been sent.
    Task<> writeAll(QList<Request> requests) const;

    /// The item as it would be without this plan's own edits, so that they are not taken for someone else's.
    Record withoutOwnEdits(Record item) const;
    /// Whether another step of this plan has, or may have, changed the item.
    bool planHasChanged(const QString& id) const;

private:
    PlanRun* m_plan;
    qsizetype m_index;
    Phase m_phase;
    const Step* m_inner = nullptr;
};

} // namespace tw
