#pragma once

#include "services/domain/rules.h"
#include "services/domain/values.h"

#include <variant>

// Describes what a step does to its item, as plain values. Previews and undo use these, so they need not know the types
// of step.
namespace tw {

struct ItemEdit {
    Values before;
    Values after;

    /// Whether the edit can change which project's permissions govern the item.
    bool relocates() const {
        return after.has(field::projectId) || after.has(field::parentProjectId) || after.has(field::contentPermissions);
    }
};

struct TagEdit {
    QStringList added;
    QStringList removed;
};

struct RuleEdit {
    Rules rules;
    /// If false, the item's other permission rules are kept.
    bool replacesAll = false;
    /// If not empty, the permissions belong to the workbook's view of this name.
    QString view;

    Rules appliedTo(const Rules& current) const { return withChange(replacesAll ? Rules() : current, rules); }
};

/// Adds a user to a group, or removes them from it.
struct MembershipEdit {
    QString groupId;
    bool isMember = false;
};

struct GroupSetEdit {
    /// All the groups that the set is to have or, with `onlyAdds`, those that it gains.
    QStringList groupIds;
    bool onlyAdds = false;
};

struct Creation {
    Values values;
    /// The permissions that the new item starts with. Usually Tableau chooses them, and they are not set until they
    /// have been read.
    std::optional<Rules> rules;
};

struct Removal {};

/// How publishing over a workbook changes who can see what.
struct Republication {
    /// Empty if the setting does not change.
    std::optional<bool> showTabs;
    // The names of the views that are added and lost.
    QStringList newViews;
    QStringList lostViews;
    /// The permissions that an undo restores, by view name.
    QMap<QString, Rules> viewRules;
    /// Maps the id of each published data source that the workbook stops using to the id of its replacement.
    QMap<QString, QString> sources;

    bool isEmpty() const { return !showTabs && newViews.isEmpty() && lostViews.isEmpty() && sources.isEmpty(); }
};

using Effect = std::variant<std::monostate, ItemEdit, TagEdit, RuleEdit, MembershipEdit, GroupSetEdit, Creation,
                            Removal, Republication>;

} // namespace tw
