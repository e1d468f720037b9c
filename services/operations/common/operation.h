#pragma once

#include "services/core/text.h"
#include "services/engine/steptypes.h"
#include "services/operations/common/handles.h"
#include "services/sync/freshen.h"

namespace tw {

/// Where the window offers an operation: in a menu, the context menu and the palette.
struct MenuEntry {
    enum class Place { Edit, Access, Operate };
    /// How it treats the selected items.
    enum class Takes { Many, One, Suggestion };

    /// The action's id.
    QString id;
    QString text;
    /// Of the form, with %1 for the selected items if it needs any.
    QString title;
    Place place = Place::Edit;
    QString icon;
    /// Such as "Ctrl+M".
    QString shortcut;
    /// The kinds that may be selected. With none, it does not depend on the selection.
    Kinds selection;
    Takes takes = Takes::Many;
    /// A further test, for a single selected item.
    bool (*fits)(const Record&) = nullptr;
    bool startsGroup = false;
    /// An option without a value that choosing this entry adds to `inputsFromSelection`.
    QString flag;
};

/// A way to change the site, declared once. The command, its help, the menu entries, the form and "Command line…" are
/// all made from this.
struct Operation : Declaration {
    /// One word, or a group and a word: "tag add". Empty for one that only an audit's fix uses.
    QString command;
    QString help;
    QList<MenuEntry> entries;
    /// Gives the test for an item that --items leaves out, since the planner would refuse the whole plan for it.
    std::function<std::function<bool(const Record&)>(Database&)> unfitListed;
    /// It destroys its items, so --items leaves out the rows that an answer says to keep.
    bool sparesKeptRows = false;
    /// Under the form's fields.
    QString note;

    /// What it chooses its targets from, unless its planner asks the server itself. That is read again first, and a
    /// plan for which that fails says so and falls short.
    std::function<Freshness(const Inputs&)> choosesFrom;
    // One of these two. The first needs no server, and runs on the cache's pool.
    std::function<Plan(Database&, const Inputs&)> planFromCache;
    std::function<Task<Plan>(Site*, const Inputs&, const std::stop_token&)> planWithServer;
    /// Completes the plan once the server has shown what its steps would do.
    std::function<Plan(Plan, const Inputs&)> afterForesight;
    /// Where `withSelected` will not do. It runs on the cache's pool.
    std::function<Inputs(Database&, const QList<Record>& selected)> inputsFromSelection;

    /// Adds --allow and --force, for one whose steps can do a `Harm`. The window asks in the preview.
    void takeHarms();

    /// Throws Fault::BadInput for a name that is no harm's.
    Harms harmsAllowedBy(const Inputs& inputs) const;
    /// With the selected items in the first parameter that takes their kind, or any kind.
    Inputs withSelected(Inputs inputs, const QList<Record>& selected) const;
    /// The positional parameter for many items, which --items can fill. Null if there is none.
    const Parameter* listedItems() const;
    /// A list of texts follows the ids, so the command line could not tell where several would end.
    bool takesOneIdAtATime() const;
    /// Without --yes. Items of several kinds, or very many, take several lines.
    QList<CommandLine> commandLines(const Inputs& inputs) const;
};

inline const QString allowOption = "--allow";
/// The most ids that one line of "Command line…" holds.
constexpr qsizetype mostIdsInALine = 100;

/// All that the features declare.
struct Catalog {
    /// In the order of the menus and of the help.
    QList<Operation> operations;
    StepTypes types;

    /// For a command written in the source.
    const Operation& operator[](const QString& command) const;
};

/// Reads what it chooses from, and runs its planner.
Task<Plan> runPlanner(Site* site, Operation operation, Inputs inputs, std::stop_token stop);
/// A plan whose targets could not all be read again says so, and falls short.
void noteFreshness(Plan& plan, const Freshened& fresh);
/// Adds the premise that each name or path still names the item that it was taken for: to the steps that refer to the
/// item, or with `toAll` to every step.
void addNamePremises(QList<Step>& steps, const QList<ChosenItem>& chosen, bool toAll);

/// The steps on an item that has changed since it was listed become conflicts, now or when they are about to be sent.
void addVersionPremises(QList<Step>& steps, const QList<ChosenItem>& chosen);

/// What the window asks a person to type before it destroys these.
QString confirmationFor(const QList<Record>& items);

} // namespace tw
