#include "services/operations/publishing/contentpremises.h"

#include "services/core/text.h"
#include "services/engine/ownwrites.h"
#include "services/operations/common/premises.h"
#include "services/operations/inventory/inventory.h"
#include "services/operations/publishing/replaced.h"
#include "services/tableau/revisions.h"

namespace tw {
namespace {

class SameFile : public Premise {
public:
    SameFile() = default;
    /// Unless `isStrict`, only a new revision counts, since a refresh of its extract also moves the time of change.
    SameFile(QString time, qint64 revision, bool isStrict)
        : m_time(std::move(time)), m_revision(revision), m_isStrict(isStrict) {}

    QString name() const override { return "same_file"; }

    void code(Codec& codec) override {
        codec("time", m_time);
        codec("revision", m_revision);
        codec("strict", m_isStrict);
    }

    Task<QString> objection(StepRun run) const override {
        const Record item = co_await run.reads().item(run.step().item);
        bool hasChanged = item[field::updatedAt] > m_time;
        if (!hasChanged && m_revision == 0) {
            co_return QString();
        }
        const Revision latest = co_await readLatestRevision(run.session(), run.step().item, run.stop());
        if (m_revision > 0 && latest.number > m_revision) {
            const QString later = co_await run.site().ask(objectionToRevision, item.id(), latest.number, m_revision);
            if (!later.isEmpty()) {
                co_return later;
            }
        } else if (m_revision == 0 && latest.publishedAt > m_time) {
            co_return joinSentences({Tr::tr("Someone has published a new version of it."), lookAgain()});
        }
        // Where Tableau gives no revisions, the time of change is all there is to go by.
        const bool goesByTime = m_isStrict || latest.number == 0;
        if (hasChanged && goesByTime) {
            // A later plan may have changed it and been undone. The other premises see whether anything of that
            // remains.
            const bool isOurs = co_await run.site().ask(wasLeftByOwnStep, item.id(), item[field::updatedAt]);
            hasChanged = !isOurs;
        }
        if (!hasChanged || !goesByTime) {
            co_return QString();
        }
        co_return m_isStrict
            ? Tr::tr("This item has been changed or refreshed since the plan published it. If you still want to remove "
                     "it, delete it yourself.")
            : joinSentences({Tr::tr("This item has been changed or refreshed in the meantime, and Tableau lists no "
                                    "revisions that would show whether a new version was published."),
                             lookAgain()});
    }

private:
    QString m_time;
    qint64 m_revision = 0;
    bool m_isStrict = false;
};

/// The undos of record format 7 have these two premises in place of `DeletionTerms::ownKeys`.
class NothingAttached : public Premise {
public:
    QString name() const override { return "nothing_attached"; }

    Task<QString> objection(StepRun run) const override {
        const Record item = co_await run.reads().item(run.step().item);
        const Inventory inventory = co_await takeInventory(run, item, Extent::Preview);
        try {
            requireNothingNew(inventory, {part::connection, part::password}, Extent::Preview);
        } catch (const Error& error) {
            co_return error.message();
        }
        co_return QString();
    }
};

class NoReaderSinceMade : public NothingAttached {
public:
    QString name() const override { return "no_reader_since_made"; }
};

} // namespace

std::shared_ptr<Premise> notRepublishedSince(const QString& time, qint64 revision) {
    return std::make_shared<SameFile>(time, revision, false);
}

std::shared_ptr<Premise> notChangedSince(const QString& time, qint64 revision) {
    return std::make_shared<SameFile>(time, revision, true);
}

void addContentPremises(StepTypes& types) {
    types.addPremise<SameFile>();
    types.addPremise<NothingAttached>();
    types.addPremise<NoReaderSinceMade>();
}

} // namespace tw
