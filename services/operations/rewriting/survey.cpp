#include "services/operations/rewriting/survey.h"

#include "services/cache/status.h"
#include "services/lineage/lookup.h"
#include "services/operations/publishing/republish.h"
#include "services/transfer/serverdocument.h"

namespace tw {
namespace {

struct KnownReaders {
    QList<Record> workbooks;
    QString caveat;
};

KnownReaders knownReadersOf(Database& database, const Record& source) {
    if (!statusOf(database, stream(Kind::LineageNode)).hasBaseline &&
        !statusOf(database, stream(Kind::File)).hasBaseline) {
        throw Error(Fault::BadInput,
                    Tr::tr("Which workbooks use %1 is not known. Sync lineage, or read the site's files "
                           "(sync --only files), or name the workbooks (--workbook).")
                        .arg(inQuotes(source.name())));
    }
    const QStringList ids = database.texts(R"(
        SELECT w.luid FROM lineage_rows s JOIN lineage_edges e ON e.source = s.n
        JOIN lineage_rows t ON t.n = e.target AND t.kind = 'embedded_datasource' JOIN lineage_rows w ON w.n = t.parent
        WHERE s.luid = ?1
        UNION SELECT parent_id FROM files_rows, json_each(published_sources) j WHERE j.value = ?2)",
                                           {source.id(), source[field::contentUrl]});
    Query query = queryOf(Kind::Workbook, {{{field::id}, Filter::Test::OneOf, ids + publishedSinceLineage(database)}});
    query.sort = field::name;
    const Report known = lineageReport(database, false);
    const bool isUnknown = known.incomplete || nodesOf(database, source.ref()).isEmpty();
    return {selectRecords(database, query),
            isUnknown ? joinSentences({Tr::tr("More workbooks may use it, since lineage is incomplete or lacks it."),
                                       known.caveat})
                      : QString()};
}

Task<Record> freshSource(Site* site, Record source, std::stop_token stop) {
    const Record fresh = co_await site->refresh(source.ref(), stop);
    if (fresh.isNull() || fresh[field::contentUrl].isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("The data source %1 is no longer on the site. Sync, and choose another.")
                                         .arg(inQuotes(source.name())));
    }
    co_return fresh;
}

class Surveyor {
public:
    Surveyor(Site* site, RepointSurvey survey, OnProgress onProgress, std::stop_token stop)
        : m_site(site), m_survey(std::move(survey)), m_onProgress(std::move(onProgress)), m_stop(std::move(stop)) {}

    Task<RepointSurvey> run() {
        m_old = co_await readServerDocument(m_site, m_survey.old, m_stop);
        m_replacement = co_await readServerDocument(m_site, m_survey.replacement, m_stop);
        auto all = forEachIndex(m_survey.workbooks.size(), m_site->connection().parallel,
                                [this](qsizetype index) { return visit(&m_survey.workbooks[index]); });
        co_await all;
        co_return std::as_const(m_survey);
    }

private:
    Task<> visit(RepointSurvey::Workbook* book) {
        const std::optional<Error> error = co_await attempt(read(book));
        if (error && error->fault() != Fault::Refused && !error->isTransient()) {
            throw Error(*error);
        }
        book->problem = error ? error->message() : QString();
        if (m_onProgress) {
            m_onProgress(++m_done, m_survey.workbooks.size());
        }
    }

    Task<> read(RepointSurvey::Workbook* book) {
        const Record item = co_await m_site->refresh(book->item.ref(), m_stop);
        book->readsOld = !item.isNull();
        if (item.isNull()) {
            co_return;
        }
        book->item = item;
        book->revision = co_await atLatestRevision(m_site, item, m_stop);
        const Document document = co_await readServerDocument(m_site, item, m_stop);
        const QString url = m_survey.old[field::contentUrl];
        book->readsOld = document.contentUrls().contains(url);
        book->fit = SourceFit::of(document, url, m_old, m_replacement);
        book->embeddedLogins = co_await readEmbeddedLogins(m_site, item.ref(), m_stop);
    }

    Site* m_site;
    RepointSurvey m_survey;
    OnProgress m_onProgress;
    std::stop_token m_stop;
    Document m_old;
    Document m_replacement;
    qint64 m_done = 0;
};

} // namespace

QString RepointSurvey::Workbook::obstacle(const QString& replacementName, bool dropsPasswords) const {
    if (item[field::projectId].isEmpty()) {
        return inPersonalSpace();
    }
    return joinSentences(
        {fit.describe(replacementName), dropsPasswords ? passwordsWouldBeLost(embeddedLogins) : QString()});
}

Report RepointSurvey::report() const {
    Report report{{{"kind", "id", "name", "owner_name", "project_path", "verdict", "detail"}},
                  {"name", "owner_name", "verdict", "detail"},
                  {},
                  caveat,
                  !caveat.isEmpty()};
    int ready = 0;
    int waiting = 0;
    for (const Workbook& book : workbooks) {
        QString verdict = "ready";
        QString detail = book.obstacle(replacement.name(), true);
        if (!book.readsOld) {
            verdict = "moved";
            detail = Tr::tr("It does not read %1 any more.").arg(inQuotes(old.name()));
        } else if (!book.problem.isEmpty()) {
            verdict = "unknown";
            detail = book.problem;
        } else if (!detail.isEmpty()) {
            verdict = "blocked";
        } else {
            detail =
                Tr::tr("All that it uses is there, with the same type: %Ln field(s).", nullptr, int(book.fit.needed));
            ++ready;
        }
        waiting += book.readsOld ? 1 : 0;
        report.table.rows.append({kindName(Kind::Workbook), book.item.id(), book.item.name(),
                                  book.item[field::ownerName], book.item[field::projectPath], verdict, detail});
    }
    report.summary = Tr::tr("On %1: %Ln workbook(s).", nullptr, waiting).arg(inQuotes(old.name())) + ' ' +
                     Tr::tr("Ready to move: %L1.").arg(ready);
    return report;
}

Task<RepointSurvey> surveyRepoint(Site* site, Record old, Record replacement, QList<Record> workbooks,
                                  OnProgress onProgress, std::stop_token stop) {
    if (old.id() == replacement.id()) {
        throw Error(Fault::BadInput, Tr::tr("The replacement is the same data source. Choose another."));
    }
    RepointSurvey survey;
    survey.old = co_await freshSource(site, old, stop);
    survey.replacement = co_await freshSource(site, replacement, stop);
    if (workbooks.isEmpty()) {
        const KnownReaders readers = co_await site->ask(knownReadersOf, survey.old);
        workbooks = readers.workbooks;
        survey.caveat = readers.caveat;
    }
    for (const Record& item : std::as_const(workbooks)) {
        survey.workbooks.append({item, {.id = item.id()}});
    }
    Surveyor surveyor(site, survey, std::move(onProgress), stop);
    co_return co_await surveyor.run();
}

} // namespace tw
