#include "services/operations/publishing/replaced.h"

#include "services/core/text.h"
#include "services/engine/ownwrites.h"
#include "services/operations/common/premises.h"
#include "services/operations/publishing/backup.h"
#include "services/tableau/revisions.h"

#include <QTemporaryDir>

namespace tw {
namespace {

QString republishedByOthers() {
    return joinSentences({Tr::tr("Someone has published another version of this item in the meantime."), lookAgain()});
}

QString undoLaterPlanFirst(const QString& planId) {
    return Tr::tr("The plan %1 has since overwritten this item. Undo that plan first.").arg(planId);
}

/// For an item that a step of Tabwarden's was the last to change. Each overwrite since that time must have been undone,
/// and must have found the item as the step before had left it.
QString objectionToLaterOverwrites(Database& database, const QString& id, const QString& time) {
    QStringList standing;
    QStringList leftTimes{time};
    bool hasGap = false;
    database.each(R"(
        SELECT plan_id, p.undoes, left_at, changed_at
        FROM journal_facts j JOIN plans p ON p.id = plan_id WHERE j.id = ?1 AND status = 'done' AND n > (
            SELECT min(n) FROM journal_facts WHERE id = ?1 AND left_at = ?2) ORDER BY n)",
                  {id, time},
                  [&](const QString& planId, const QString& undoes, const QString& leftAt, const QString& foundAt) {
                      if (!foundAt.isEmpty() && !standing.removeOne(undoes)) {
                          standing << planId;
                      }
                      hasGap = hasGap || (!foundAt.isEmpty() && !leftTimes.contains(foundAt));
                      leftTimes << leftAt;
                  });
    if (hasGap) {
        return republishedByOthers();
    }
    return standing.isEmpty() ? QString() : undoLaterPlanFirst(standing.last());
}

} // namespace

void Replaced::code(Codec& codec) {
    codec("id", id);
    codec(journalkey::changedAt, updatedAt);
    codec("revision", revision);
    codec("gist", gist);
    codec.columns(kept);
}

Task<QString> objectionToReplacing(StepRun run, Replaced replaced, Record item) {
    if (replaced.isBlank()) {
        co_return QString();
    }
    const Revision latest = co_await readLatestRevision(run.session(), item.ref(), run.stop());
    if (replaced.revision > 0 && latest.number > replaced.revision) {
        const QString objection =
            co_await run.site().ask(objectionToRevision, item.id(), latest.number, replaced.revision);
        if (!objection.isEmpty()) {
            co_return objection;
        }
    }
    if (item[field::updatedAt] == replaced.updatedAt || (replaced.updatedAt + replaced.gist).isEmpty()) {
        co_return QString();
    }
    // Not every site keeps revisions, so a later time of change is harmless only if the file is seen to be the same.
    if (!replaced.gist.isEmpty()) {
        const QString gist = co_await gistOnServer(run, item);
        co_return gist == replaced.gist ? QString() : republishedByOthers();
    }
    // A flow or a bare extract has no gist, and only the journal can vouch for it.
    const bool isOurs = co_await run.site().ask(wasLeftByOwnStep, item.id(), item[field::updatedAt]);
    if (isOurs && run.step().reverses) {
        co_return co_await run.site().ask(objectionToLaterOverwrites, item.id(), replaced.updatedAt);
    }
    co_return joinSentences({Tr::tr("Someone has changed this item in the meantime."), lookAgain()});
}

QString objectionToRevision(Database& database, const QString& id, qint64 latest, qint64 expected) {
    QHash<qint64, qint64> broughtBack;
    QHash<qint64, QString> plans;
    database.each(
        R"(SELECT landed_revision AS landed, restored_revision, plan_id
                     FROM journal_facts WHERE id = ? AND landed NOT NULL)",
        {id}, [&](qint64 landed, std::optional<qint64> restored, const QString& planId) {
            plans[landed] = planId;
            if (restored && *restored < landed) {
                broughtBack[landed] = *restored;
            }
        });
    const auto original = [&broughtBack](qint64 revision) {
        while (broughtBack.contains(revision)) {
            revision = broughtBack[revision];
        }
        return revision;
    };
    if (latest <= expected || original(latest) == original(expected)) {
        return {};
    }
    return plans.contains(original(latest)) ? undoLaterPlanFirst(plans[original(latest)]) : republishedByOthers();
}

Task<QString> gistOnServer(StepRun run, Record item) {
    const QTemporaryDir folder;
    const DownloadedFile file = co_await downloadToLookAt(run, item, folder.path());
    co_return file.outline.gist;
}

} // namespace tw
