#pragma once

#include "services/cache/store.h"

#include <QDate>

// How far each workbook has got in being retired, worked out from the record file, the plan history and the cache.
namespace tw {

/// The tag that archiving puts on a workbook.
inline const QString archiveTag = "archived";
/// The tag of a workbook that is waiting to be archived. An owner keeps the workbook by removing it.
inline const QString retiringTag = "retiring";
/// The plan history's name for the step that moves a workbook to the archive at the end of its waiting period.
inline const QString retireAction = "retire";

/// A workbook as it was when its waiting period began.
struct Baseline {
    QString id;
    QString name;
    QString ownerId;
    /// The workbook's `versionOf`, taken after `retiringTag` was added.
    QString version;
    QString updatedAt;
    /// 0 if the site keeps no revisions.
    qint64 revision = 0;
    std::optional<qint64> viewCount;
    std::optional<qint64> hits;
    std::optional<qint64> megabytes;
    std::optional<qint64> refreshTasks;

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
    }
};

/// A retiring campaign: the settings that its workbooks share.
struct Round {
    QString archiveId;
    QDate due;
    /// The number of days without use that made a workbook stale.
    int idleDays = 0;
};

struct Retirement {
    enum class State { Waiting, Due, Kept, Used, Archived, Gone };

    qint64 number = 0;
    Round round;
    QString startedAt;
    /// `startedAt` on Tableau's clock.
    QString startedOnTableau;
    Baseline start;
    /// The workbook as the cache has it now. Null if the cache lacks it.
    Record workbook;
    /// When `retire finish` moved the workbook to the archive. Empty if it has not.
    QString archivedAt;
    /// The project that it was moved from.
    QString homeId;
    State state = State::Waiting;
    QString detail;
    /// The workbook is in the archive, and someone has opened or changed it since.
    bool isWanted = false;
    /// The state Kept or Used is stored in the record file, so no later change can reverse it.
    bool isSettled = false;

    bool waits() const { return state == State::Waiting || state == State::Due; }
    /// Identifies the campaign. It is shared by retirements that began on the same day with the same due date and
    /// archive.
    QString roundId() const;
};

QString stateName(Retirement::State state);

/// Every retirement, the oldest first. A workbook can have been in several campaigns.
QList<Retirement> allRetirements(Database& database);
/// The latest retirement of each workbook.
QList<Retirement> latestRetirements(Database& database);
/// The number of refresh tasks, by workbook id. Not set if the tasks have not all been synced.
std::optional<QHash<QString, qint64>> refreshTaskCounts(Database& database);

/// The workbooks among `ids` that have had a retirement after the one with this number.
QStringList retiredAfter(Database& database, const QStringList& ids, qint64 number);

void beginWait(Store& store, const Round& round, const Baseline& workbook);
/// Ends a workbook's waiting period permanently. `state` is Kept or Used.
void spare(Store& store, const QString& workbookId, Retirement::State state);
/// Stores in the record file each retirement that the cache shows to be Kept or Used.
void settleRetirements(Store& store);

} // namespace tw
