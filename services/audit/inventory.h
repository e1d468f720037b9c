#pragma once

#include "services/cache/database.h"
#include "services/domain/kind.h"

#include <array>

namespace tw {

// What audit rules ask of the cache's large tables. A site has too many items to hold a whole record of each.

/// An item that a rule may find. Of a user or a group, only the kind and the id are filled in.
struct AuditedItem {
    Kind kind{};
    QString id;
    /// Of a project, its parent. Empty at the top, and in a personal space.
    QString projectId;
    QString ownerId;
    QString createdAt;
    /// A view also has those of its workbook.
    QStringList tags;
    bool isDescribed = false;
    std::optional<bool> isCertified;
};

/// The projects, workbooks, data sources or flows.
struct AuditedItems {
    QList<AuditedItem> items;
    QHash<QString, qsizetype> places;

    static AuditedItems of(Database& database, Kind kind);
    /// Null if there is none.
    const AuditedItem* find(const QString& id) const;
};

/// Nothing if it is gone.
std::optional<AuditedItem> auditedView(Database& database, const QString& id);

struct ItemUsage {
    static constexpr std::array<int, 4> windows{14, 30, 90, 365};

    QString lastUsedAt;
    bool neverUsed = false;
    /// The site gives counts, and no dates.
    bool isCounted = false;
    /// For each of the `windows`, whether it was used within that many days.
    std::array<std::optional<bool>, windows.size()> usedWithin;
    /// It is a workbook, and each of its views counts no hit.
    bool viewsSayNever = false;
    bool hasAnyHit = false;
};

/// By the id of the item.
QHash<QString, ItemUsage> loadUsage(Database& database);

} // namespace tw
