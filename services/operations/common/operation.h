#pragma once

#include "services/core/text.h"
#include "services/domain/menu.h"
#include "services/engine/steptypes.h"
#include "services/operations/common/handles.h"
#include "services/sync/freshen.h"

namespace tw {

/// Where the window offers an operation: in a menu, the context menu and the palette.
struct MenuEntry {

    /// How the entry uses the selected items.
    enum class Takes { Many, One, Suggestion };

    /// The action's id.
    QString id;
    QString text;
    /// The form's title, with %1 for the selected items if the operation needs any.
    QString title;
    Menu menu = Menu::Edit;
    QString icon;
    /// Such as "Ctrl+M".
    QString shortcut;
    /// The kinds of item that may be selected. If empty, the entry does not depend on the selection.
    Kinds selection;
    Takes takes = Takes::Many;
    /// A further condition for offering the entry when a single item is selected.
    bool (*fits)(const Record&) = nullptr;

    /// An option without a value that choosing this entry adds to `inputsFromSelection`.
    QString flag;
};

/// A way to change the site, declared once. The command, its help, the menu entries, the form and "Command line…" are
/// all made from this.
struct Operation : Declaration {
    /// One word, or a group and a word: "tag add". Empty for an operation that only an audit's fix uses.
    QString command;
    QString help;
    QList<MenuEntry> entries;
    /// Returns a predicate for the items that --items must leave out, because the planner would refuse the whole plan
    /// if one were included.
    std::function<std::function<bool(const Record&)>(Database&)> unfitListed;
    /// The operation destroys its items, so --items leaves out the rows whose `keep` column is true.
    bool sparesKeptRows = false;
    /// Its plans can change the numbers in views, so its command takes --verify.
    bool canBeVerified = false;
    /// The text shown below the form's fields.
    QString note;

    /// The cached data that the operation chooses its targets from, unless its planner asks the server itself. That
    /// data is read again before planning. If the read fails, the plan gets a note and `fallsShort`.
    std::function<Freshness(const Inputs&)> choosesFrom;
    /// The operation chooses its targets by their connections. People can edit those without Tableau marking the item
    /// as modified, so each item's are read again too.
    bool choosesByConnections = false;
    // Set one of these two planners. The first needs no server, and runs on the cache's thread pool.
    std::function<Plan(Database&, const Inputs&)> planFromCache;
    std::function<Task<Plan>(Site*, const Inputs&, const std::stop_token&)> planWithServer;
    /// Completes the plan once the server has shown what its steps would do.
    std::function<Plan(Plan, const Inputs&)> afterForesight;
    /// Turns the selection into inputs, where `withSelected` is not enough. Runs on the cache's thread pool.
    std::function<Inputs(Database&, const QList<Record>& selected)> inputsFromSelection;

    /// Adds --allow and --force, for an operation whose steps can have a `Harm`. The window asks in the preview
    /// instead.
    void takeHarms();

    /// The risks that --allow or --force accept. Throws Fault::BadInput for an unknown name.
    Harms harmsAllowedBy(const Inputs& inputs) const;
    /// Returns the inputs with the selected items in the first parameter that takes their kind, or any kind.
    Inputs withSelected(Inputs inputs, const QList<Record>& selected) const;
    /// The positional parameter for many items, which --items can fill. Null if there is none.
    const Parameter* listedItems() const;
    /// Whether a command can take only one id, because a list of texts follows and the end of several ids would be
    /// unclear.
    bool takesOneIdAtATime() const;
    /// The commands for these inputs, without --yes. Items of several kinds, or very many, take several lines.
    QList<CommandLine> commandLines(const Inputs& inputs) const;
};

inline const QString policyInput = "--policy";
/// Declares the option for the policy file, which both fronts fill in with the one in use.
Input<QString> policyParameter(Operation& operation);

inline const QString allowOption = "--allow";
/// The most ids that one line of "Command line…" holds.
constexpr qsizetype mostIdsInALine = 100;

/// All the operations and step types that the features declare.
struct Catalog {
    /// In the order of the menus and of the help.
    QList<Operation> operations;
    StepTypes types;

    /// Finds an operation by a command name that is written in the source code. An unknown name is a fatal error.
    const Operation& operator[](const QString& command) const;
};

/// Reads the operation's `choosesFrom` data again, and then runs its planner.
Task<Plan> runPlanner(Site* site, Operation operation, Inputs inputs, std::stop_token stop);
/// If some data could not be read again, adds a note to the plan and sets `fallsShort`.
void noteFreshness(Plan& plan, const Freshened& fresh);
/// Adds the premise that each typed name or path still refers to the same item. It goes on the steps that refer to the
/// item or, with `toAll`, on every step.
void addNamePremises(QList<Step>& steps, const QList<ChosenItem>& chosen, bool toAll);

/// Makes the steps on an item that has changed since it was listed into conflicts, now or when they are about to be
/// sent.
void addVersionPremises(QList<Step>& steps, const QList<ChosenItem>& chosen);

/// The text that the window asks a person to type before it destroys these items.
QString confirmationFor(const QList<Record>& items);

} // namespace tw
