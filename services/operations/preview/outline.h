#pragma once

#include "services/cache/database.h"
#include "services/domain/report.h"
#include "services/engine/plan.h"

// Describes a plan in words, for the preview and the plan history.
namespace tw {

struct StepWords {
    /// Shared by steps that do the same thing, such as "Move to Archive".
    QString heading;
    /// The path of the project that the cache has the item in, or that the step takes it out of.
    QString project;
    /// "Sales → Archive", or the step's summary where no one value changes.
    QString change;
    /// For a change of permissions, one row for each user or group. `change` then only says whose they are.
    Table rules;
};
/// One entry for each step, in the plan's order.
QList<StepWords> wordsForSteps(Database& database, const Plan& plan);

struct WarningLine {
    QString text;
    QList<qsizetype> steps;
    Warning::Risk risk = Warning::Risk::Caution;
};
/// Each warning once, with the open steps that have it; then the plan's notes.
QList<WarningLine> warningLines(const Plan& plan);

struct HarmLine {
    /// Empty for an obstacle, which, unlike a risk, the user cannot accept.
    std::optional<Harm> harm;
    QString text;
    QList<qsizetype> steps;
};
/// One line for each risk that the steps have, the most serious first, and then one for each obstacle.
QList<HarmLine> harmLines(const Plan& plan);

} // namespace tw
