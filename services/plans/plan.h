#pragma once

#include "services/core/commandline.h"
#include "services/streams/record.h"

#include <QJsonObject>
#include <QSet>

namespace tw {

enum class StepStatus {
    Planned,
    Done,
    Skipped,  ///< It was already so.
    Conflict, ///< Someone else changed the item, which was left alone.
    Failed,
    Unknown, ///< It was sent, and whether it took effect is not known.
};

/// As the CLI prints it and the journal stores it.
QString statusName(StepStatus status);
StepStatus statusNamed(const QString& name);

/// Who may view something afterwards and could not before, and the reverse; by user id.
struct AccessChange {
    QStringList gains;
    QStringList loses;
    /// Some rules are missing, so there may be more.
    bool unsure = false;

    bool operator==(const AccessChange&) const = default;
    /// "41 people gain access, 7 lose it."
    QString describe() const;
};

/// One change to one item, as data.
struct Step {
    QString action;
    /// The id is empty until an item that the step creates exists. Later steps call that item by `before["was"]`.
    ItemRef item;
    QString name;
    /// The values that the step changes, by column key.
    QJsonObject before;
    QJsonObject after;
    /// What it does, in a sentence.
    QString summary;
    /// What else it does that cannot be taken back.
    QString warning;

    StepStatus status = StepStatus::Planned;
    /// Why it has that status, if that needs saying.
    QString reason;

    /// Earlier steps of the plan that must have gone well.
    QList<qsizetype> needs;
    /// Needed to send it, and never journalled or shown.
    QString secret;
    /// From `foresee`, if the step can change who may view its item, or anything in its project.
    std::optional<AccessChange> access;
    /// Likewise for the views of a workbook, where they have rules of their own.
    std::optional<AccessChange> viewAccess;

    /// From `foresee`: the name is taken where it would go.
    bool clashes = false;

    /// "3 people gain access. Nobody loses it.", or nothing.
    QString describeAccess() const;
    QString detail() const;
    bool isFine() const {
        return status == StepStatus::Planned || status == StepStatus::Done || status == StepStatus::Skipped;
    }
};

struct Plan {
    QString id;
    QString title;
    QList<Step> steps;
    /// From `foresee`: of all steps together.
    std::optional<AccessChange> access;
    /// What the person should know that concerns no one step.
    QStringList notes;
    /// The id of the plan that this one takes back, if any.
    QString undoes;
    /// The one command that makes the whole plan, if its steps have no simpler ones.
    std::optional<CommandLine> command;
};

Plan makePlan(const QString& title, const QList<Step>& steps);

/// Adds steps whose `needs` count from their own first.
void appendSteps(QList<Step>& steps, QList<Step> more);
/// Without these steps, and without those that need them.
Plan withoutSteps(Plan plan, QSet<qsizetype> unwanted);

/// For a title: “Revenue”, or "12 workbooks".
QString namesOf(const QList<Record>& items);

} // namespace tw
