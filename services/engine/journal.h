#pragma once

#include "services/cache/store.h"
#include "services/engine/ownwrites.h"
#include "services/engine/steptypes.h"

#include <QUrl>

// The journal, which users know as the plan history. It can also be queried like any stream, under the name "journal".
namespace tw {

/// A step as the journal stores it.
struct JournalEntry {
    QString action;
    QString kind;
    QString id;
    QString name;
    QString status;
    QString detail;
    QString summary;
    QString warning;
    QString reason;
    // These four hold JSON.
    QString before;
    QString after;
    QString needs;
    QString state;

    static JournalEntry of(const Step& step);
};

/// Stores the plan and its steps. If the plan is already in the journal, only appends its reason, if that is new.
void journalPlan(Store& store, const QUrl& server, const QString& author, const Plan& plan,
                 const QList<JournalEntry>& entries);
void journalStep(Store& store, const QString& planId, qsizetype index, const JournalEntry& entry);

/// A plan in the journal, without its steps.
struct PlanSummary {
    QString id;
    QString title;
    QString appliedAt;
    QString author;
    QString reason;
    /// See `Plan::unread`.
    bool mayLackSteps = false;
    QMap<StepStatus, int> counts;
    /// The done steps that only started a job, which `counts` leaves out.
    int started = 0;
    /// The names of the steps' items, one on each line.
    QString names;
    /// How many of the plan's steps have been undone.
    int undone = 0;
};
/// Summarises every plan in the journal, the latest first.
QList<PlanSummary> summarizePlans(Database& database, const StepTypes& types);

bool isJournalled(Database& database, const QString& planId);
/// Loads a plan by its id, or by an unambiguous prefix of the id. Throws Fault::BadInput if there is no such plan, or
/// if this version cannot read it.
Plan loadPlan(Database& database, const StepTypes& types, const QString& planId, const Successors& successors = {});
/// A fingerprint that changes whenever the plan or one of its undos makes progress.
QString journalMark(Database& database, const QString& planId);
/// The ids of the undo plans that have reversed some of this plan, and have not been undone themselves. The latest
/// comes last.
QStringList standingUndosOf(Database& database, const QString& planId);
/// The indexes of the plan's steps that its `standingUndosOf` have reversed.
QSet<qsizetype> undoneSteps(Database& database, const QString& planId);
/// Throws Fault::BadInput if the plan was undone, since its remaining steps depend on those that were reversed.
void requireResumable(Database& database, const QString& planId);

} // namespace tw
