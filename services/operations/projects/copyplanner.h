#pragma once

#include "services/access/pattern.h"
#include "services/operations/inventory/grants.h"

namespace tw {

struct CopyWish {
    QString patternId;
    QString name;
    /// Not set for the pattern's own parent. Empty for the top level.
    std::optional<QString> parentId;
    QStringList swaps;
    bool withOutsideRules = false;
    QString membersFile;
    /// Each as "NEW=USER".
    QStringList joiners;
    /// What the pattern allows to individual users is not copied. What it denies them is.
    bool withoutUsers = false;
};

/// What the server says of the pattern.
struct PatternFacts {
    ProjectTree tree;
    /// The rules and defaults of each project that governs itself or others, by its id.
    QHash<QString, Rules> rules;
    QList<GroupSwap> swaps;
    /// The rules that name the swapped groups, anywhere on the site.
    QList<SavedRules> grants;
    /// The rules that name a group set which holds a swapped group, by the id of their item.
    QHash<QString, Rules> rulesOfSets;
};

/// The steps that make the copy's groups, projects and permissions. Throws Fault::BadInput.
Plan planCopyFromFacts(Database& database, const CopyWish& wish, const PatternFacts& facts);

} // namespace tw
