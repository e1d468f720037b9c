#pragma once

#include "services/cache/database.h"
#include "services/engine/plan.h"

// A plan in words, as the preview and the journal show it.
namespace tw {

struct StepWords {
    /// The same for steps that do the same: "Move to Archive".
    QString heading;
    /// The path of the project that the cache has the item in, or that the step takes it out of.
    QString project;
    /// "Sales → Archive", or the step's summary where no one value changes.
    QString change;
};
/// One for each step.
QList<StepWords> wordsForSteps(Database& database, const Plan& plan);

struct WarningLine {
    QString text;
    QList<qsizetype> steps;
    /// Tableau will refuse those steps.
    bool isRefusal = false;
};
/// Each warning once, with the open steps that have it; then the plan's notes.
QList<WarningLine> warningLines(const Plan& plan);

struct HarmLine {
    /// Nothing for an obstacle, which cannot be accepted.
    std::optional<Harm> harm;
    QString text;
    QList<qsizetype> steps;
};
/// One for each harm that steps would do, the gravest first, and then for each obstacle.
QList<HarmLine> harmLines(const Plan& plan);

/// "Done", or "Started" for a step that only starts a job.
QString statusLabel(const Step& step);
/// "3 done, 1 failed".
QString tallyOf(const Plan& plan);
QString tallyOf(const QMap<StepStatus, int>& counts, int started);

} // namespace tw
