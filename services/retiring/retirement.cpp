#include "services/retiring/retirement.h"

#include "services/cache/owndownloads.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/domain/values.h"

namespace tw {
namespace {

using RetirementState = Retirement::State;

/// What the journal says of a workbook's move to the archive, and of what plans did to it afterwards.
struct Move {
    QString at;
    bool isDone = false;
    QString homeId;
    /// Empty unless it got a suffix.
    QString newName;
    bool wasTagged = false;
    bool wasMovedOn = false;
};

/// By the number of the retirement: the latest that may have taken effect.
QHash<qint64, Move> movesToArchive(Database& database) {
    QHash<qint64, Move> moves;
    QHash<QString, qint64> latest;
    database.each(R"(
        SELECT id, action, status, updated_at, retirement,
            old_project_id AS source, new_project_id AS target,
            new_name
        FROM journal_facts WHERE status IN ('done', 'unknown') AND id IN (SELECT id FROM retirements) ORDER BY n)",
                  {}, [&](const Row& row) {
                      const bool isDone = row.text("status") == "done";
                      if (row.text("action") == retireAction) {
                          latest[row.text("id")] = row.number("retirement");
                          moves[row.number("retirement")] = {row.text("updated_at"), isDone, row.text("source"),
                                                             row.text("new_name")};
                      } else if (isDone && latest.contains(row.text("id"))) {
                          Move& move = moves[latest[row.text("id")]];
                          move.wasTagged = move.wasTagged || row.text("action") == "tag_add";
                          move.wasMovedOn = move.wasMovedOn || !row.text("target").isEmpty();
                      }
                  });
    return moves;
}

/// The ids of the workbooks that were published again from their backups and are still there, by their former ids.
QHash<QString, QString> restoredWorkbooks(Database& database) {
    QHash<QString, QString> ids;
    database.each(R"(
        SELECT was, id FROM journal_facts
        WHERE action = 'publish' AND status = 'done' AND id IN (SELECT id FROM workbooks_rows))",
                  {}, [&ids](const QString& former, const QString& id) { ids[former] = id; });
    return ids;
}

bool hasRisen(std::optional<qint64> before, std::optional<qint64> now) {
    return before && now && *now > *before;
}

bool wasOpened(Database& database, const Retirement& each) {
    const Record usage = findRecord(database, {Kind::Usage, each.start.id});
    return hasRisen(each.start.viewCount, each.workbook[field::totalViewCount]) ||
           hasRisen(each.start.hits, usage[field::hitsTotal]) || usage[field::lastAccessedAt] >= each.startedOnTableau;
}

bool wasRepublished(const Retirement& each) {
    return each.workbook[field::lastPublishedAt] > std::max(each.start.updatedAt, each.startedOnTableau);
}

bool wasChanged(const Retirement& each) {
    // A scheduled refresh moves the time of change too, and is nobody's doing.
    const bool isRefreshed = each.workbook[field::hasExtracts] != false && each.start.refreshTasks != 0;
    return versionOf(each.workbook) != each.start.version || wasRepublished(each) ||
           (!isRefreshed && each.workbook[field::updatedAt] > each.start.updatedAt);
}

/// Whether the workbook was changed in any way other than by archiving it.
bool wasChangedInArchive(const Retirement& each, const Move& move) {
    QStringList tags = each.workbook.tags();
    const bool hasLostTag = tags.removeAll(archiveTag) == 0 && move.wasTagged;
    Record unarchived =
        Values{{field::name, each.start.name}, {field::projectId, move.homeId}}.appliedTo(each.workbook);
    unarchived.set(field::tags, tags);
    return hasLostTag || each.workbook.name() != (move.newName.isEmpty() ? each.start.name : move.newName) ||
           versionOf(unarchived) != each.start.version || wasRepublished(each);
}

/// For one that is not settled, and that the cache has.
void judge(Database& database, Retirement& each, const Move& move) {
    const bool isTagged = each.workbook.tags().contains(retiringTag);
    if (!move.at.isEmpty() && !move.wasMovedOn && each.workbook[field::projectId] == each.round.destination) {
        each.state = RetirementState::Archived;
        each.isWanted = wasOpened(database, each) || wasChangedInArchive(each, move);
        each.detail = each.isWanted ? Tr::tr("This archived workbook has since been opened or changed, so purging the "
                                             "archive will not delete it.")
                                    : QString();
    } else if (move.isDone || !isTagged) {
        each.state = RetirementState::Kept;
        each.detail = move.isDone ? Tr::tr("It was taken out of the archive.") : Tr::tr("Its tag was removed.");
    } else if (const bool isOpened = wasOpened(database, each); isOpened || wasChanged(each)) {
        each.state = RetirementState::Used;
        each.detail = isOpened ? Tr::tr("It was opened.") : Tr::tr("It was changed.");
    } else if (keyOf(database, {Kind::Project, each.round.destination}).stream == nullptr &&
               !statusOf(database, stream(Kind::Project)).isIncomplete()) {
        each.state = RetirementState::Kept;
        each.detail = Tr::tr("The archive project has been deleted, so the campaign is cancelled.");
    }
}

} // namespace

QString stateName(RetirementState state) {
    return QStringList{"waiting", "due", "kept", "used", "archived", "gone"}[int(state)];
}

QList<Retirement> allRetirements(Database& database) {
    QList<Retirement> all;
    for (const Wait& wait : allWaits(database, Kind::Workbook)) {
        Retirement& each = all.emplace_back(Retirement{wait});
        each.state = each.isDue() ? RetirementState::Due : RetirementState::Waiting;
        if (each.isSettled()) {
            each.state =
                each.spared == stateName(RetirementState::Kept) ? RetirementState::Kept : RetirementState::Used;
        }
    }
    const QHash<qint64, Move> moves = all.isEmpty() ? QHash<qint64, Move>() : movesToArchive(database);
    const QHash<QString, QString> restored = all.isEmpty() ? QHash<QString, QString>() : restoredWorkbooks(database);
    const StreamStatus workbooks = statusOf(database, stream(Kind::Workbook));
    const bool hasAllWorkbooks = !workbooks.isIncomplete();
    for (Retirement& each : all) {
        each.workbook = findRecord(database, {Kind::Workbook, each.start.id});
        const Move move = each.isSettled() ? Move() : moves.value(each.number);
        // Tableau may count our own exports as visits, and those must not spare a workbook.
        if (const std::optional<qint64> now = each.workbook[field::totalViewCount];
            now && each.start.viewCount == *now - ownExportsSince(database, each.start.id, each.startedAt)) {
            each.start.viewCount = now;
        }
        each.startedOnTableau = workbooks.onTableausClock(parseTime(each.startedAt));
        each.archivedAt = move.at;
        each.homeId = move.homeId;
        if (each.workbook.isNull() && restored.contains(each.start.id)) {
            each.state = RetirementState::Kept;
            each.restored = findRecord(database, {Kind::Workbook, restored[each.start.id]});
            each.detail = Tr::tr("It was restored from its backup, under a new id.");
        } else if (each.workbook.isNull() && hasAllWorkbooks) {
            each.state = RetirementState::Gone;
        } else if (each.workbook.isNull()) {
            each.state = move.isDone ? RetirementState::Archived : each.state;
            each.detail = Tr::tr("This workbook is not in the cache. Sync to find out what happened to it.");
        } else if (!each.isSettled()) {
            judge(database, each, move);
        }
    }
    return all;
}

QList<Retirement> latestRetirements(Database& database) {
    return latestOf(allRetirements(database));
}

std::optional<QHash<QString, qint64>> refreshTaskCounts(Database& database) {
    if (statusOf(database, stream(Kind::ExtractRefreshTask)).isIncomplete()) {
        return std::nullopt;
    }
    QHash<QString, qint64> counts;
    database.each("SELECT workbook_id, count(*) FROM extract_refresh_tasks_rows WHERE workbook_id NOT NULL GROUP BY 1",
                  {}, [&counts](const QString& id, qint64 count) { counts[id] = count; });
    return counts;
}

void settleRetirements(Store& store) {
    for (const Retirement& each : latestRetirements(store.database())) {
        // A restored one is not settled, since the restoring can be undone.
        if (!each.isSettled() && !each.workbook.isNull() &&
            (each.state == RetirementState::Kept || each.state == RetirementState::Used)) {
            spare(store, each.start.id, stateName(each.state));
        }
    }
}

} // namespace tw
