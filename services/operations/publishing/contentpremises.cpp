#include "services/operations/publishing/contentpremises.h"

#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/tableau/revisions.h"
#include "services/transfer/serverdocument.h"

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
        const bool hasChanged = item[field::updatedAt] > m_time;
        if (!hasChanged && m_revision == 0) {
            co_return QString();
        }
        const Revision latest = co_await readLatestRevision(run.session(), run.step().item, run.stop());
        if (m_revision > 0 ? latest.number > m_revision : latest.publishedAt > m_time) {
            co_return joinSentences({Tr::tr("Someone has published a new version of it."), lookAgain()});
        }
        co_return hasChanged&& m_isStrict
            ? Tr::tr("It has been changed or refreshed since. If it is to go all the same, delete it.")
            : QString();
    }

private:
    QString m_time;
    qint64 m_revision = 0;
    bool m_isStrict = false;
};

class NothingAttached : public Premise {
public:
    QString name() const override { return "nothing_attached"; }

    Task<QString> objection(StepRun run) const override {
        const ItemRef item = run.step().item;
        QStringList ids{item.id};
        Kinds attachable{item.kind() == Kind::Flow ? Kind::FlowTask : Kind::ExtractRefreshTask};
        if (item.kind() == Kind::Workbook) {
            const QList<Record> views = co_await run.readAll(Kind::View, item);
            ids << idsOf(views);
            attachable << Kind::Subscription << Kind::CustomView;
        }
        for (const Kind kind : std::as_const(attachable)) {
            // Tableau often counts more subscriptions than it has, so the list is taken as it comes.
            const std::shared_ptr<const Listing> listing = co_await run.reads().list(kind);
            for (const Record& each : listing->byId()) {
                for (const Field<QString> key :
                     {field::contentId, field::workbookId, field::datasourceId, field::flowId}) {
                    if (ids.contains(each[key])) {
                        co_return Tr::tr("Someone has given it a %1, which would be deleted with it.")
                            .arg(stream(kind).singular.toLower());
                    }
                }
            }
        }
        co_return QString();
    }
};

/// Lineage lags, and may be off. But whatever reads a new data source was published after it, so those files are read.
class NoReaderSinceMade : public Premise {
public:
    QString name() const override { return "no_reader_since_made"; }

    Task<QString> objection(StepRun run) const override {
        const Record source = co_await run.reads().item(run.step().item);
        const QString since = source[field::createdAt];
        const ListRequest request{
            .stream = &stream(Kind::Workbook), .filter = "updatedAt:gte:" + since, .stop = run.stop()};
        const WholeList listed = co_await readWholeList(run.session(), request);
        // The list may not show yet what was published from here.
        QStringList ids = co_await run.site().ask(workbooksChangedSince, since);
        ids << idsOf(listed.records);
        ids.removeDuplicates();
        for (const QString& id : std::as_const(ids)) {
            const Record workbook = co_await run.reads().freshItem(ItemRef(Kind::Workbook, id));
            if (workbook.isNull()) {
                continue;
            }
            auto reading = run.reads().get<QStringList>("sources " + id + versionOf(workbook),
                                                        [run, workbook] { return sourcesOf(run, workbook); });
            const QStringList urls = co_await reading;
            if (urls.contains(source[field::contentUrl])) {
                co_return Tr::tr("The workbook %1 reads it. If it is to go all the same, delete it.")
                    .arg(inQuotes(workbook.name()));
            }
        }
        co_return QString();
    }

private:
    static QStringList workbooksChangedSince(Database& database, const QString& time) {
        return database.texts("SELECT id FROM workbooks_rows WHERE updated_at >= ?", {time});
    }

    static Task<QStringList> sourcesOf(StepRun run, Record workbook) {
        const Document document = co_await readServerDocument(&run.site(), workbook, run.stop());
        co_return document.contentUrls();
    }
};

} // namespace

std::shared_ptr<Premise> notRepublishedSince(const QString& time, qint64 revision) {
    return std::make_shared<SameFile>(time, revision, false);
}

std::shared_ptr<Premise> notChangedSince(const QString& time, qint64 revision) {
    return std::make_shared<SameFile>(time, revision, true);
}

std::shared_ptr<Premise> nothingAttached() {
    return std::make_shared<NothingAttached>();
}

std::shared_ptr<Premise> noReaderSinceMade() {
    return std::make_shared<NoReaderSinceMade>();
}

void addContentPremises(StepTypes& types) {
    types.addPremise<SameFile>();
    types.addPremise<NothingAttached>();
    types.addPremise<NoReaderSinceMade>();
}

} // namespace tw
