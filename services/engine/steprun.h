#pragma once

#include "services/engine/plan.h"
#include "services/engine/sharedreads.h"

#include <vector>

namespace tw {

/// A plan while it is applied, or looked at.
struct PlanRun {
    PlanRun(Site* site, const QList<Step>& planned, QString ownUserId, const std::stop_token& stop,
            Milliseconds sharesReadsFor = SharedReads::usualLifetime);

    Site* site = nullptr;
    std::stop_token stop;
    /// Ends a file's transfer early.
    std::stop_token halt;
    std::function<void(qint64 done, qint64 total)> onBytes;
    /// For the step of that index, once it only waits for a job of Tableau's: another step may begin.
    std::function<void(qsizetype)> giveUpPlace = [](qsizetype) {};
    /// How long a write may take to show.
    Milliseconds patience{0};
    /// The user that is signed in.
    QString ownUserId;
    SharedReads reads;
    std::vector<Step> steps;
    /// The indexes of the steps on each item, in order.
    QHash<QString, QList<qsizetype>> stepsByItem;
    /// The steps that this run has done, as against an earlier one.
    QSet<qsizetype> doneNow;
};

/// One step under way: what its change and its premises may use.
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
    /// What is there now may be this step's doing. A refused write has made nothing, though it may have changed things.
    bool mayHaveCreated() const { return m_phase == Phase::SentEarlier || m_phase == Phase::JustSent; }
    /// The write has been sent in this very try, so what is seen now has had no time to be changed by others.
    bool hasJustSent() const { return m_phase == Phase::JustSent || m_phase == Phase::JustRefused; }
    StepRun in(Phase phase) const;
    /// For a step that is not in the plan, and is carried out as a part of this one.
    StepRun forInner(const Step* inner) const;

    Site& site() const { return *m_plan->site; }
    Session* session() const { return &m_plan->site->session(); }
    SharedReads& reads() const { return m_plan->reads; }
    const std::stop_token& stop() const { return m_plan->stop; }

    /// The step's item as the server has it. Null if it is gone.
    Task<Record> readOwnItem() const;
    /// The rows of a list, or of an item's own list. Throws if Tableau lists fewer than it counts.
    Task<QList<Record>> readAll(Kind kind, ItemRef parent = {}, QString filter = {}) const;

    /// Sends it once, as a write.
    Task<Reply> write(Request request) const;
    /// Returns the item of the step's kind that the reply holds. Null if it holds none.
    Task<Record> writeItem(Request request) const;
    /// A lost reply does not stop the later requests. It is thrown once they have been sent.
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
