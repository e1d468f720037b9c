#pragma once

#include "services/access/accesschange.h"
#include "services/core/async.h"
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

/// A callback that receives each id that a step, change or premise refers to, and may replace it.
using IdVisitor = std::function<void(QString& id)>;

enum class StepStatus {
    Planned,
    Done,
    Skipped,  ///< No change was needed.
    Conflict, ///< Someone else changed the item, or a premise no longer holds. The item was left alone.
    Failed,
    Unknown, ///< It was sent, and whether it took effect is not known.
};

/// The status as the CLI prints it and the journal stores it.
QString statusName(StepStatus status);
StepStatus statusNamed(const QString& name);

/// One part of a step's warning.
struct Warning {
    /// From the least serious to the most.
    enum class Risk {
        Information,
        Caution,
        Loss,    ///< Something is lost, or stops working.
        Refusal, ///< Tableau will refuse the step.
    };

    QString text;
    /// A text shared by all steps with this kind of warning, for use where `text` differs from item to item.
    QString topic;
    Risk risk = Risk::Caution;
};

/// One change to one item. Copies of a step share the same change and premises. Only the executor modifies those, and
/// it works on its own copies.
struct Step {
    /// If the step creates its item, the id is empty until the item exists.
    ItemRef item;
    QString name;
    std::shared_ptr<Change> change;
    /// What the step does, in a sentence.
    QString summary;
    /// Side effects that the person should consider.
    QString warning;
    /// The conditions that the step was planned under. Each is checked against the server before the step is sent.
    Premises premises;
    /// The indexes of the earlier steps of the plan that must have succeeded.
    QList<qsizetype> needs;
    /// The id by which later steps refer to the item that this one creates.
    QString placeholder;
    /// The passwords needed to send the step, keyed by `Change::secretNames`. They are never journalled or shown.
    QMap<QString, QString> secrets;
    /// If this step only sets up an item that the plan creates, that item's id. Undoing the creation undoes this step
    /// too.
    QString partOf;
    /// Why the step's item was chosen. Only the preview uses this.
    QString evidence;

    StepStatus status = StepStatus::Planned;
    /// Why the step has its status, if that needs explaining.
    QString reason;
    /// Part of the step took effect, whatever its status, so an undo has something to reverse.
    bool partlyDone = false;
    /// The item's modification time after this step, if Tableau gave one.
    QString leftAt;
    /// In an undo: the index of the original plan's step that this one reverses.
    std::optional<qsizetype> reverses;
    /// If the step has recreated a workbook: the id of each new view, keyed by the id that the view had before.
    QMap<QString, QString> madeIds;

    // From the preview.
    QList<Hazard> hazards;
    /// The risks in `hazards` that the person has accepted.
    Harms allowed;
    /// Why the step cannot be sent, whichever risks are accepted.
    QString obstacle;
    /// The status is due only to a hazard or an obstacle, either of this step or of a step that it needs.
    bool isHeldBack = false;
    /// The credentials whose passwords the step uses if given, but does not require. Keyed by the secret's name.
    QMap<QString, Login> optionalSecrets;
    std::optional<AccessChange> access;
    /// The change in access to a workbook's views, where it differs from `access`.
    std::optional<AccessChange> viewAccess;
    /// The parts of `warning`.
    QList<Warning> warnings;

    /// Checks that what the preview showed is still true. It is not journalled, since every run has a preview of its
    /// own.
    std::shared_ptr<Premise> previewHolds;

    QString action() const;
    Effect effect() const;
    /// The id of the step's item or, until that item exists, its placeholder.
    QString subjectId() const { return item.id.isEmpty() ? placeholder : item.id; }
    /// Visits the ids in the step's item, its change and its premises.
    void visitIds(const IdVisitor& visit);
    QSet<QString> ids() const;

    /// Says why the step may not be sent with these hazards, and how to accept them. Empty if it may be sent.
    QString refusalFor(const QList<Hazard>& found) const;
    bool averts(const Hazard& hazard) const {
        return !hazard.avertedBy.isEmpty() && secrets.contains(hazard.avertedBy);
    }

    /// The step's reason, accepted risks, summary, warning and changes in access, as one text.
    QString detail() const;
    bool isFine() const { return status == StepStatus::Planned || wentWell(); }
    bool wentWell() const { return status == StepStatus::Done || status == StepStatus::Skipped; }
    /// Whether applying or resuming the plan would try this step.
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
    /// The change in access that all steps cause together, as found by the preview.
    std::optional<AccessChange> access;
    /// Remarks for the person that are not about any one step.
    QStringList notes;
    /// The plan cannot do all that was asked. Its notes say why.
    bool fallsShort = false;
    /// The one of its `notes` that says what could not be read from Tableau when the steps were chosen. It is
    /// journalled.
    QString unread;
    /// The reason that the person gave for applying the plan, if any.
    QString reason;
    /// The id of the plan that this one undoes, if any.
    QString undoes;
    /// For a plan that destroys something: the text that the window asks the person to type.
    QString confirmation;
    /// The commands that make exactly this plan, if there are any.
    QList<CommandLine> commands;
    /// For an undo: the `journalMark` of the original plan at the time when the undo was planned.
    QString plannedAtMark;
    /// Set if the plan is provisional: it was made quickly, for a preview, and cannot be applied. This function reads
    /// the rest from Tableau, and returns the final plan.
    std::function<Task<Plan>(const std::stop_token&)> makeFinal;

    // Planning changes nothing, so an operation's writes to the record file wait here until the plan is applied.
    /// Runs before the first step, even if the plan has no steps.
    std::function<void(Store&)> recordFirst;
    /// Runs once all steps have succeeded, unless `fallsShort` is set. Returns a note for the person.
    std::function<QString(Store&)> recordLast;
};

Plan makePlan(const QString& title, const QList<Step>& steps);
/// A new id, for a plan or a placeholder.
QString newId();

/// Appends `more`, whose `needs` are indexes into `more`, and adjusts those indexes.
void appendSteps(QList<Step>& steps, QList<Step> more);
/// Returns the step's `warnings`. If it has only the combined text `warning`, returns that as a single entry.
QList<Warning> warningsOf(const Step& step);
/// The names of the secrets that open steps need and lack, once each.
QStringList missingSecrets(const Plan& plan);
/// Like `missingSecrets`, for the secrets that are optional or would avert a hazard.
QStringList welcomeSecrets(const Plan& plan);
/// Gives the secret to each step that needs, or can use, the secret of this name.
Plan withSecret(Plan plan, const QString& name, const QString& secret);
/// Accepts these risks for the steps in which the preview found them. A step with any other hazard is marked as failed
/// or, in an undo, as a conflict.
Plan withHarmsAllowed(Plan plan, const Harms& harms);
/// Returns the plan without the unwanted steps, and without the steps that need them. `kept` receives the old index of
/// each step that stays.
Plan withoutSteps(Plan plan, QSet<qsizetype> unwanted, QList<qsizetype>* kept = nullptr);

} // namespace tw
