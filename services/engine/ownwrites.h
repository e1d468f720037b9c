#pragma once

#include "services/cache/database.h"

// What the journal knows of Tabwarden's own writes, so that no undo or resume takes them for a colleague's.
namespace tw {

/// An item that an undo has made again has a new id. These lead from each old id to the latest.
class Successors {
public:
    Successors() = default;
    /// With `afterPlanId`, only the work of later plans counts.
    explicit Successors(Database& database, const QString& afterPlanId = {});

    /// The id itself if the item was never made again.
    QString of(QString id) const;
    /// The ids that the item has had, its present one first.
    QStringList formerIdsOf(const QString& id) const;
    /// With each id replaced that is a whole value or ends a key. Those in paths stay.
    QString inJson(const QString& json) const;

private:
    QHash<QString, QString> m_next;
};

QString currentIdOf(Database& database, const QString& id);
/// Whether a step in the journal left the item with this time of change.
bool wasLeftByOwnStep(Database& database, const QString& id, const QString& updatedAt);

} // namespace tw
