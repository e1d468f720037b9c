#pragma once

#include "services/domain/rules.h"
#include "services/domain/values.h"

#include <variant>

// What a step does to its item, as plain values. Previews and undo work from these, and know no type of step.
namespace tw {

struct ItemEdit {
    Values before;
    Values after;

    /// It can change which project's rules govern the item.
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
    /// If not, the item's other rules stay.
    bool replacesAll = false;
    /// If not empty, they are the rules of the item's view of this name.
    QString view;

    Rules appliedTo(const Rules& current) const { return withChange(replacesAll ? Rules() : current, rules); }
};

/// Of a user.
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
    /// Those that Tableau gave the new item, once they have been read.
    std::optional<Rules> rules;
};

struct Removal {};

/// What publishing over a workbook does to who can see what.
struct Republication {
    /// Nothing if that stays as it is.
    std::optional<bool> showTabs;
    // By name.
    QStringList newViews;
    QStringList lostViews;
    /// The rules that an undo gives back to views, by their names.
    QMap<QString, Rules> viewRules;
    /// The id of each published source that it stops reading, with that of the one which it reads instead.
    QMap<QString, QString> sources;

    bool isEmpty() const { return !showTabs && newViews.isEmpty() && lostViews.isEmpty() && sources.isEmpty(); }
};

using Effect = std::variant<std::monostate, ItemEdit, TagEdit, RuleEdit, MembershipEdit, GroupSetEdit, Creation,
                            Removal, Republication>;

} // namespace tw
