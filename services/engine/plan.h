#pragma once

#include "services/access/accesschange.h"
#include "services/core/commandline.h"
#include "services/domain/effect.h"
#include "services/domain/login.h"
#include "services/engine/harm.h"

#include <QSet>

#include <functional>
#include <memory>

namespace tw {

class Change;
class Premise;
class Store;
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
    /// Needed to send it, by `Change::secretNames`. They are never journalled or shown.
    QMap<QString, QString> secrets;
    /// The id of an item that the plan makes, and that this step only furnishes. It is taken back with that item.
    QString partOf;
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
    /// Of a workbook that it has made again: the id of each new view, by the id that the view had.
    QMap<QString, QString> madeIds;

    // From the preview.
    QList<Hazard> hazards;
    /// The harms among those that the person has accepted.
    Harms allowed;
    /// Why it cannot be sent, whatever is accepted.
    QString obstacle;
    /// It has its status only because of a hazard or an obstacle, its own or that of a step which it needs.
    bool isHeldBack = false;
    /// The logins whose passwords it uses if it is given them, and can go without. By the names of those secrets.
    QMap<QString, Login> optionalSecrets;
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

    /// Why it may not be sent with these hazards, and how to accept them. Empty if it may.
    QString refusalFor(const QList<Hazard>& found) const;
    bool averts(const Hazard& hazard) const {
        return !hazard.avertedBy.isEmpty() && secrets.contains(hazard.avertedBy);
    }

    /// All that there is to say about it.
    QString detail() const;
    bool isFine() const { return status == StepStatus::Planned || wentWell(); }
    bool wentWell() const { return status == StepStatus::Done || status == StepStatus::Skipped; }
    /// Applying or resuming the plan would try it.
    bool isOpen() const { return !wentWell() && status != StepStatus::Conflict; }
    bool willBeSent() const { return isOpen() && !isHeldBack; }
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
    /// Why it is applied, if the person says.
    QString reason;
    /// The id of the plan that this one takes back, if any.
    QString undoes;
    /// For one that destroys something: what the window asks the person to type.
    QString confirmation;
    /// The commands that make exactly this plan, if there are any.
    QList<CommandLine> commands;
    /// For an undo: the `journalMark` of the plan that it takes back, as it was when the undo was planned.
    QString plannedAtMark;

    // Planning changes nothing, so what an operation has to put in the record waits here until the plan is applied.
    /// Before its first step, even if it has none.
    std::function<void(Store&)> recordFirst;
    /// Once all its steps have gone well, unless it falls short. Returns a note for the person.
    std::function<QString(Store&)> recordLast;
};

Plan makePlan(const QString& title, const QList<Step>& steps);
/// A new id, for a plan or a placeholder.
QString newId();

/// Adds steps whose `needs` count from their own first.
void appendSteps(QList<Step>& steps, QList<Step> more);
/// Its `warnings` or, for a step that has them only as one text, that.
QList<Warning> warningsOf(const Step& step);
/// The names of the secrets that open steps need and lack, once each.
QStringList missingSecrets(const Plan& plan);
/// The same for those that would avert a hazard, or that steps can go without.
QStringList welcomeSecrets(const Plan& plan);
/// Gives the secret to the steps that need or welcome the one of this name.
Plan withSecret(Plan plan, const QString& name, const QString& secret);
/// Accepts these harms of the steps that the preview found them in. A step with any other hazard is marked as failed
/// or, in an undo, as a conflict.
Plan withHarmsAllowed(Plan plan, const Harms& harms);
/// Without these steps, and without those that need them.
/// `kept` gets the old index of each step that stays.
Plan withoutSteps(Plan plan, QSet<qsizetype> unwanted, QList<qsizetype>* kept = nullptr);

} // namespace tw
