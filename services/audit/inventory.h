#pragma once

#include "services/cache/database.h"
#include "services/domain/kind.h"

#include <array>

namespace tw {

// The few columns that audit rules need from the cache's large tables. A site has too many items to hold a whole record
// of each in memory.

/// An item that an audit rule may report. For a user or a group, only the kind and the id are filled in.
struct AuditedItem {
    Kind kind{};
    QString id;
    /// For a project, its parent. Empty for a top-level project and for content in a personal space.
    QString projectId;
    QString ownerId;
    QString createdAt;
    /// A view also has the tags of its workbook.
    QStringList tags;
    bool isDescribed = false;
    std::optional<bool> isCertified;
};

/// All the items of one kind: projects, workbooks, data sources or flows.
struct AuditedItems {
    QList<AuditedItem> items;
    QHash<QString, qsizetype> places;

    static AuditedItems of(Database& database, Kind kind);
    /// Null if there is none.
    const AuditedItem* find(const QString& id) const;
};

/// Nothing if the view is no longer in the cache.
std::optional<AuditedItem> auditedView(Database& database, const QString& id);

struct ItemUsage {
    static constexpr std::array<int, 4> windows{14, 30, 90, 365};

    QString lastUsedAt;
    bool neverUsed = false;
    /// The site reports counts of use, but no dates.
    bool isCounted = false;
    /// For each of the `windows`, whether it was used within that many days.
    std::array<std::optional<bool>, windows.size()> usedWithin;
    /// The item is a workbook, and each of its views has a view count of zero.
    bool viewsSayNever = false;
    bool hasAnyHit = false;
};

/// The usage of every item, by its id.
QHash<QString, ItemUsage> loadUsage(Database& database);

} // namespace tw
