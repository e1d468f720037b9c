#pragma once

#include "services/retiring/wait.h"

// How far each workbook has got in being retired, worked out from the record file, the plan history and the cache.
namespace tw {

/// The tag that archiving puts on a workbook.
inline const QString archiveTag = "archived";
/// The tag of a workbook that is waiting to be archived. An owner keeps the workbook by removing it.
inline const QString retiringTag = "retiring";
/// The plan history's name for the step that moves a workbook to the archive at the end of its waiting period.
inline const QString retireAction = "retire";

struct Retirement : Wait {
    enum class State { Waiting, Due, Kept, Used, Archived, Gone };

    /// `startedAt` on Tableau's clock.
    QString startedOnTableau;

    /// The workbook as the cache has it now. Null if the cache lacks it.
    Record workbook;
    /// The workbook that was published from its backup, if it was deleted and then restored.
    Record restored;
    /// When `retire finish` moved the workbook to the archive. Empty if it has not.
    QString archivedAt;
    /// The project that it was moved from.
    QString homeId;
    State state = State::Waiting;
    QString detail;
    /// The workbook is in the archive, and someone has opened or changed it since.
    bool isWanted = false;

    bool waits() const { return state == State::Waiting || state == State::Due; }
};

QString stateName(Retirement::State state);

/// Every retirement, the oldest first. A workbook can have been in several campaigns.
QList<Retirement> allRetirements(Database& database);
/// The latest retirement of each workbook.
QList<Retirement> latestRetirements(Database& database);
/// The number of refresh tasks, by workbook id. Not set if the tasks have not all been synced.
std::optional<QHash<QString, qint64>> refreshTaskCounts(Database& database);

/// Stores in the record file each retirement that the cache shows to be Kept or Used.
void settleRetirements(Store& store);

} // namespace tw
