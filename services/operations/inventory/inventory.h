#pragma once

#include "services/engine/steprun.h"
#include "services/operations/inventory/belonging.h"
#include "services/operations/permissions/setrules.h"

// An inventory lists everything that is attached to a workbook, data source, flow, group or user. Every deletion,
// overwrite, restore and undo uses it three times: to preview what is at risk, to save it, and to put it back.
namespace tw {

enum class Extent {
    Preview, ///< The parts that a preview names.
    Whole,
    /// Like `Whole`, but takes a group's permissions from the cache, which avoids reading all the site's permissions.
    WholeWithCachedRules,
};

struct Inventory {
    /// A part that Tableau would not list, or listed only in part.
    struct Doubt {
        QString part;
        QString text;

        void code(Codec& codec);
    };

    /// The values of the item's own columns.
    Values values;
    QStringList tags;
    /// The id of the locked project that governs the item, or empty if there was none.
    std::optional<QString> lockId;
    /// The ids of a workbook's views, by their names.
    QMap<QString, QString> views;
    QList<Belonging> belongings;
    QList<Doubt> doubts;

    QList<Belonging> ofPart(const QString& part) const;
    bool isSureOf(const QString& part) const;
    /// Returns an inventory with only the belongings of these views.
    Inventory ofViews(const QStringList& names) const;
    /// Replaces the saved permissions of the item and of its views.
    void setRules(const QList<SavedRules>& rules);
    /// The keys of the belongings and doubts, for `requireNothingNew` to compare a later inventory with.
    QStringList keys() const;

    void code(Codec& codec, Kind kind);
};

/// Reads the item's inventory from the server. Throws if a part that an undo would have to recreate cannot be read.
Task<Inventory> takeInventory(StepRun run, Record item, Extent extent);

/// Reads the site-wide lists that a workbook's inventory needs in parallel, so that they arrive while the workbook's
/// own requests run. Never throws: a list's error goes to whoever needs that list later.
Task<> readListsAhead(StepRun run, Kind kind);

/// The preview's warnings about belongings that are about to be deleted. `canBeUndone` is false if the item itself
/// cannot be restored.
QList<Warning> lossWarnings(const Inventory& inventory, bool canBeUndone = true);
/// Throws Fault::Conflict if the item has a belonging whose key is not in `known`, and another error if that cannot be
/// checked. A part's name in `known` stands for all its keys. With `Extent::Preview`, only the parts that a preview
/// names count.
void requireNothingNew(const Inventory& inventory, const QStringList& known, Extent extent);

/// Whether `putBackStep` can recreate the belonging.
bool canBePutBack(const Belonging& belonging);
/// Returns the step that recreates the belonging on the item, which may be a placeholder. The step refers to views by
/// their old ids.
Step putBackStep(Database& database, const ItemRef& item, const QString& name, const Belonging& belonging);
/// Returns the steps for all belongings that can be put back on an item that the plan recreates. Steps that restrict
/// access come first.
QList<Step> putBackSteps(Database& database, const ItemRef& item, const QString& name, const Inventory& inventory);

} // namespace tw
