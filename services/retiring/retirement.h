#pragma once

#include "services/cache/store.h"

#include <QDate>

// Where each workbook stands in the cycle of retiring: worked out from the record, the journal and the cache.
namespace tw {

/// What archiving tags a workbook with.
inline const QString archiveTag = "archived";
/// An owner keeps a workbook by removing it.
inline const QString retiringTag = "retiring";
/// The journal's name for the step that moves a workbook to the archive at the end of its wait.
inline const QString retireAction = "retire";

/// A workbook as it was when its wait began.
struct Baseline {
    QString id;
    QString name;
    QString ownerId;
    /// Its `versionOf`, with the tag.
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

/// What the workbooks of one round share.
struct Round {
    QString archiveId;
    QDate due;
    /// For how long they had not been used.
    int idleDays = 0;
};

struct Retirement {
    enum class State { Waiting, Due, Kept, Used, Archived, Gone };

    qint64 number = 0;
    Round round;
    QString startedAt;
    /// The same moment on Tableau's clock.
    QString startedOnTableau;
    Baseline start;
    /// Null if the cache lacks it.
    Record workbook;
    /// When finishing moved it to the archive; empty if it has not.
    QString archivedAt;
    /// The project that it was moved from.
    QString homeId;
    State state = State::Waiting;
    QString detail;
    /// It lies in the archive, and someone has shown since that they want it.
    bool isWanted = false;
    /// Its being kept or used is in the record, so no later change takes that back.
    bool isSettled = false;

    bool waits() const { return state == State::Waiting || state == State::Due; }
    /// The same for those that began on one day with one date and archive.
    QString roundId() const;
};

QString stateName(Retirement::State state);

/// The oldest first. A workbook can have been in several rounds.
QList<Retirement> allRetirements(Database& database);
/// The latest of each workbook.
QList<Retirement> latestRetirements(Database& database);
/// By workbook. Nothing if the tasks have not all been synced.
std::optional<QHash<QString, qint64>> refreshTaskCounts(Database& database);

/// Those of the workbooks that have had a retirement after the one with that number.
QStringList retiredAfter(Database& database, const QStringList& ids, qint64 number);

void beginWait(Store& store, const Round& round, const Baseline& workbook);
/// Ends a workbook's wait for good. `state` is Kept or Used.
void spare(Store& store, const QString& workbookId, Retirement::State state);
/// Records those that the cache shows to be kept or used.
void settleRetirements(Store& store);

} // namespace tw
