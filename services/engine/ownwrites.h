#pragma once

#include "services/cache/database.h"

// What the journal knows of Tabwarden's own writes, so that an undo or a resume does not mistake them for someone
// else's.
namespace tw {

/// An item that an undo has recreated has a new id. This class maps each old id to the latest one.
class Successors {
public:
    Successors() = default;
    /// With `afterPlanId`, only the work of later plans counts.
    explicit Successors(Database& database, const QString& afterPlanId = {});

    /// Returns the item's latest id, which is `id` itself if the item was never recreated.
    QString of(QString id) const;
    /// The ids that the item has had, its present one first.
    QStringList formerIdsOf(const QString& id) const;
    /// Returns the JSON with the latest id in place of each id that is a whole value or ends a key. Ids inside paths
    /// are not replaced.
    QString inJson(const QString& json) const;

private:
    QHash<QString, QString> m_next;
};

QString currentIdOf(Database& database, const QString& id);
/// Whether this modification time of the item was caused by a step in the journal.
bool wasLeftByOwnStep(Database& database, const QString& id, const QString& updatedAt);

} // namespace tw
