#pragma once

#include "services/cache/store.h"

#include <QDate>

// The waiting period between a warning and what it warns of, as the record file keeps it. Retiring a workbook and
// reclaiming a user's licence both go through one.
namespace tw {

/// A workbook or a user as they were when their waiting period began.
struct Baseline {
    QString id;
    QString name;
    QString ownerId;
    /// A workbook's `versionOf`, taken after `retiringTag` was added, or a user's site role.
    QString version;
    /// When a workbook was last changed, or when a user last signed in.
    QString updatedAt;
    /// 0 if the site keeps no revisions.
    qint64 revision = 0;
    std::optional<qint64> viewCount;
    std::optional<qint64> hits;
    std::optional<qint64> megabytes;
    std::optional<qint64> refreshTasks;
    /// The user was chosen by name, and so is taken whatever they own or receive.
    bool wasNamed = false;

    template <typename Codec>
    void code(Codec& codec) {
        codec("id", id);
        codec("name", name);
        codec("owner_id", ownerId);
        codec("version", version);
        codec("updated_at", updatedAt);
        codec("revision", revision);
        codec("view_count", viewCount);
        codec("hits", hits);
        codec("megabytes", megabytes);
        codec("refresh_tasks", refreshTasks);
        codec("named", wasNamed);
    }
};

/// A campaign: the settings that its workbooks or users share.
struct Round {
    /// The id of the archive project, or the site role that the users get.
    QString destination;
    QDate due;
    /// The number of days without use that made a workbook stale, or a user inactive.
    int idleDays = 0;
    Kind kind = Kind::Workbook;
};

struct Wait {
    qint64 number = 0;
    Round round;
    QString startedAt;
    Baseline start;
    /// The state with which `spare` ended it for good. Empty if nothing has.
    QString spared;

    bool isSettled() const { return !spared.isEmpty(); }
    bool isDue() const { return round.due <= QDate::currentDate(); }
    /// Identifies the campaign. It is shared by waits that began on the same day with the same due date and
    /// destination.
    QString roundId() const;
};

/// The oldest first. A workbook or a user can have been in several campaigns.
QList<Wait> allWaits(Database& database, Kind kind);
/// The items among `ids` that have had a wait after the one with this number.
QStringList waitingAfter(Database& database, const QStringList& ids, qint64 number);

/// Also ends any earlier wait of the item.
void beginWait(Store& store, const Round& round, const Baseline& item);
/// Ends an item's waiting period permanently. `state` is "kept" or "used".
void spare(Store& store, const QString& id, const QString& state = "kept");

/// Keeps only the latest wait of each item.
template <typename T>
QList<T> latestOf(QList<T> waits) {
    QHash<QString, qint64> latest;
    for (const Wait& each : std::as_const(waits)) {
        latest[each.start.id] = each.number;
    }
    waits.removeIf([&latest](const Wait& each) { return each.number != latest[each.start.id]; });
    return waits;
}

} // namespace tw
