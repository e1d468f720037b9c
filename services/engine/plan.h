#pragma once

#include "services/access/accesschange.h"
#include "services/core/commandline.h"
#include "services/domain/effect.h"

#include <QSet>

#include <functional>
#include <memory>

namespace tw {

class Change;
class Premise;
using Premises = QList<std::shared_ptr<Premise>>;

/// Is given each id that something refers to, and may replace it.
using IdVisitor = std::function<void(QString& id)>;

enum class StepStatus {
    Planned,
    Done,
    Skipped,  ///< It was already so.
    Conflict, ///< Someone else changed the item, or a premise no longer holds. It was left alone.
    Failed,
    Unknown, ///< It was sent, and whether it took effect is not known.
};

/// As the CLI prints it and the journal stores it.
QString statusName(StepStatus status);
StepStatus statusNamed(const QString& name);

/// One of the things that a step's warning says.
struct Warning {
    QString text;
    /// The same for all steps that have this kind of warning, where the text differs from item to item.
    QString topic;
    /// Tableau will refuse the step.
    bool isRefusal = false;
};

/// One change to one item. Copies of a step share its change and its premises, which only the executor alters, on
/// copies of its own.
struct Step {
    /// The id is empty until an item that the step creates exists.
    ItemRef item;
    QString name;
    std::shared_ptr<Change> change;
    /// What it does, in a sentence.
    QString summary;
    /// What else it does that the person should weigh.
    QString warning;
    /// What made it right. The server is asked about each before the step is sent.
    Premises premises;
    /// Earlier steps of the plan that must have gone well.
    QList<qsizetype> needs;
    /// The id by which later steps refer to the item that this one creates.
    QString placeholder;
    /// Needed to send it, and never journalled or shown.
    QString secret;
    /// Why its item was chosen, for the preview alone.
    QString evidence;

    StepStatus status = StepStatus::Planned;
    /// Why it has that status, if that needs saying.
    QString reason;
    /// Some of it took effect, whatever its status, so an undo has something to take back.
    bool partlyDone = false;
    /// The item's time of change as the step left it, if Tableau gave one.
    QString leftAt;
    /// In an undo: the index of the step that it takes back.
    std::optional<qsizetype> reverses;

    // From the preview.
    std::optional<AccessChange> access;
    /// For the views of a workbook, where that differs.
    std::optional<AccessChange> viewAccess;
    /// The parts of `warning`.
    QList<Warning> warnings;

    /// That the preview still holds. It is not journalled, since every run has a preview of its own.
    std::shared_ptr<Premise> previewHolds;

    QString action() const;
    Effect effect() const;
    /// The id of its item or, until that exists, its placeholder.
    QString subjectId() const { return item.id.isEmpty() ? placeholder : item.id; }
    /// Those of its item, its change and its premises.
    void visitIds(const IdVisitor& visit);
    QSet<QString> ids() const;

    /// All that there is to say about it.
    QString detail() const;
    bool isFine() const { return status == StepStatus::Planned || wentWell(); }
    bool wentWell() const { return status == StepStatus::Done || status == StepStatus::Skipped; }
    /// Applying or resuming the plan would try it.
    bool isOpen() const { return !wentWell() && status != StepStatus::Conflict; }
    bool mayHaveTakenEffect() const {
        return status == StepStatus::Done || status == StepStatus::Unknown || partlyDone;
    }
};

struct Plan {
    QString id;
    QString title;
    QList<Step> steps;
    /// From the preview: of all steps together.
    std::optional<AccessChange> access;
    /// What the person should know that concerns no one step.
    QStringList notes;
    /// It cannot do all that was asked, as its notes say.
    bool fallsShort = false;
    /// The id of the plan that this one takes back, if any.
    QString undoes;
    /// For one that destroys something: what the window asks the person to type.
    QString confirmation;
    /// The commands that make exactly this plan, if there are any.
    QList<CommandLine> commands;
};

Plan makePlan(const QString& title, const QList<Step>& steps);
/// A new id, for a plan or a placeholder.
QString newId();

/// Adds steps whose `needs` count from their own first.
void appendSteps(QList<Step>& steps, QList<Step> more);
/// The `secretName` of each open step that needs a secret and has none, once each.
QStringList missingSecrets(const Plan& plan);
/// Gives the secret to the steps that need the one of this name.
Plan withSecret(Plan plan, const QString& name, const QString& secret);
/// Without these steps, and without those that need them.
/// `kept` gets the old index of each step that stays.
Plan withoutSteps(Plan plan, QSet<qsizetype> unwanted, QList<qsizetype>* kept = nullptr);

} // namespace tw
