#pragma once

#include "services/engine/steprun.h"
#include "services/operations/inventory/belonging.h"
#include "services/operations/permissions/setrules.h"

// All that hangs on a workbook, data source, flow, group or user. Every deletion, overwrite, restore and undo uses it
// three times: to preview what is at risk, to save it, and to put it back.
namespace tw {

enum class Extent {
    Preview, ///< The parts that a preview names.
    Whole,
    /// The same, but a group's rules are taken from the cache, which spares a reading of all the site's rules.
    WholeWithCachedRules,
};

struct Inventory {
    /// A part that Tableau would not list, or listed only in part.
    struct Doubt {
        QString part;
        QString text;

        void code(Codec& codec);
    };

    /// Its own columns.
    Values values;
    QStringList tags;
    /// The lock over its project, or empty if there was none.
    std::optional<QString> lockId;
    /// The ids of a workbook's views, by their names.
    QMap<QString, QString> views;
    QList<Belonging> belongings;
    QList<Doubt> doubts;

    QList<Belonging> ofPart(const QString& part) const;
    bool isSureOf(const QString& part) const;
    /// With only the belongings of these views.
    Inventory ofViews(const QStringList& names) const;
    /// Replaces its own rules and those of its views.
    void setRules(const QList<SavedRules>& rules);
    /// What a later inventory is compared with.
    QStringList keys() const;

    void code(Codec& codec, Kind kind);
};

/// Reads it from the server. Throws if a part that an undo would have to make again cannot be read.
Task<Inventory> takeInventory(StepRun run, Record item, Extent extent);

/// Begins to read the lists of the whole site that a workbook's inventory needs, so that they arrive together while its
/// own requests go on. It never throws, since whoever needs a list gets its error.
Task<> readListsAhead(StepRun run, Kind kind);

/// What a preview says of belongings that are about to go. `canBeUndone` is false if the item itself cannot come back.
QList<Warning> lossWarnings(const Inventory& inventory, bool canBeUndone = true);
/// Throws Fault::Conflict if something hangs on the item whose key is not known, and another error if that cannot be
/// told. The name of a part stands for all its keys. With `Extent::Preview`, only the parts that a preview names count.
void requireNothingNew(const Inventory& inventory, const QStringList& known, Extent extent);

/// Whether `putBackStep` takes it.
bool canBePutBack(const Belonging& belonging);
/// The step that gives it to the item, which may be a placeholder. It refers to views by the ids that they had.
Step putBackStep(Database& database, const ItemRef& item, const QString& name, const Belonging& belonging);
/// Those for all that can be put back, for an item that the plan makes again. What narrows access comes first.
QList<Step> putBackSteps(Database& database, const ItemRef& item, const QString& name, const Inventory& inventory);

} // namespace tw
