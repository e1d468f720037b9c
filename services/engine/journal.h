#pragma once

#include "services/cache/store.h"
#include "services/engine/ownwrites.h"
#include "services/engine/steptypes.h"

#include <QUrl>

// The journal. It is also read like any stream, under the name "journal".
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
    // JSON.
    QString before;
    QString after;
    QString needs;
    QString state;

    static JournalEntry of(const Step& step);
};

/// If the plan is there already, only a new reason is added.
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
    QMap<StepStatus, int> counts;
    /// The done steps that only started a job, which `counts` leaves out.
    int started = 0;
    /// Of its steps' items, one on a line.
    QString names;
    /// How many of its steps an undo has taken back.
    int undone = 0;
};
/// The latest first.
QList<PlanSummary> summarizePlans(Database& database, const StepTypes& types);

bool isJournalled(Database& database, const QString& planId);
/// By its id, or an unambiguous start of that. Throws Fault::BadInput, also for a plan that this version cannot read.
Plan loadPlan(Database& database, const StepTypes& types, const QString& planId, const Successors& successors = {});
/// A text that changes whenever the plan or one of its undos gets any further.
QString journalMark(Database& database, const QString& planId);
/// The undos of a plan that have taken some of it back, and have not been undone in turn. The latest comes last.
QStringList standingUndosOf(Database& database, const QString& planId);
/// The indexes of the steps that those undos have taken back.
QSet<qsizetype> undoneSteps(Database& database, const QString& planId);
/// Throws Fault::BadInput if the plan was undone, since its remaining steps rest on those that were taken back.
void requireResumable(Database& database, const QString& planId);

} // namespace tw
