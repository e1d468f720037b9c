#include "ui/features/jobs/failures.h"

#include "services/core/text.h"
#include "services/jobs/insight.h"
#include "ui/kit/basics.h"
#include "ui/tables/recordview.h"

namespace tw {
namespace {

Task<> fetchNotesAndItems(Site* site, std::stop_token stop) {
    co_await fetchFailureNotes(site, QString(), stop);
    co_await fetchLatestJobItems(site, stop);
}

class NotesFetcher : public QObject {
public:
    NotesFetcher(QWidget* page, OpenSite& site, Selection& selection, SyncDriver& sync)
        : QObject(page), m_page(page), m_site(site) {
        page->installEventFilter(this);
        connect(&sync, &SyncDriver::finished, this, &NotesFetcher::fetchLatest);
        connect(&selection, &Selection::changed, this, [this, &selection] { fetchOne(selection.only()); });
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Show) {
            fetchLatest();
        }
        return false;
    }

private:
    void fetchLatest() {
        if (m_page->isVisible()) {
            m_fetching.request_stop();
            m_fetching =
                start([site = &m_site](const std::stop_token& stop) { return fetchNotesAndItems(site, stop); });
        }
    }

    /// Fetches the notes of the selected job, which `fetchLatest` skips if the job is old or did not fail.
    void fetchOne(const Record& job) {
        const bool lacksNotes = !job.isNull() && job.kind() == Kind::Job && !job[field::endedAt].isEmpty() &&
                                job.value(field::notes).isNull();
        if (lacksNotes && m_page->isVisible() && std::exchange(m_lastAsked, job.id()) != job.id()) {
            start(
                [site = &m_site, id = job.id()](const std::stop_token& stop) { return fetchJobNotes(site, id, stop); });
        }
    }

    template <typename Work>
    std::stop_source start(const Work& work) {
        return m_site.launcher().start(
            this, work, [] {},
            [this](const Error& error) {
                if (error.fault() != Fault::Cancelled) {
                    m_site.report(Tone::Warning,
                                  Tr::tr("The notes of some jobs could not be read. %1").arg(error.message()));
                }
            });
    }

    QWidget* m_page;
    OpenSite& m_site;
    std::stop_source m_fetching;
    QString m_lastAsked;
};

} // namespace

QWidget* makeFailuresPage(Tables& tables) {
    ReportView* causes = tables.report(Tr::tr("Failures"));
    causes->setSource(failuresReport);
    QLabel* notes = wrappedLabel();
    notes->setObjectName("notes");
    RecordView* jobs = tables.records();
    jobs->setObjectName("failedJobs");
    jobs->setAccessibleName(Tr::tr("Failed jobs"));
    jobs->setColumns(streams({Kind::Job}), {field::name, field::ownerName, field::endedAt, field::notes});

    TableView* table = &causes->table();
    const auto showNotes = [=] {
        const QString latest = table->selectedCell("latest_notes").toString();
        const QString own = jobs->onlySelected()[field::notes];
        notes->setText(table->selectionModel()->hasSelection()
                           ? shortened(own.isEmpty() ? latest : own, 1200)
                           : Tr::tr("Select a cause to see Tableau's error message and the jobs that failed."));
    };
    QObject::connect(jobs, &RecordView::chosen, notes, showNotes);
    QObject::connect(table, &TableView::chosen, jobs, [=] {
        QStringList ids;
        for (const int row : table->selectedRowNumbers()) {
            ids << table->cell(row, "ids").toStringList();
        }
        Query query = queryOf(Kind::Job, {{{field::id}, Filter::Test::OneOf, ids}});
        query.sort = field::createdAt;
        query.descending = true;
        jobs->setQuery(query);
        showNotes();
    });
    showNotes();
    jobs->setEmptyText(Tr::tr("The jobs that failed for the selected cause are listed here."));
    causes->footer().addActionButtons({"rerun", "changePassword", "restartTask", "tellOwners"});
    TableFooter* footer = tables.footer(jobs);
    footer->addActionButtons({"rerun"});
    QVBoxLayout* lower = column(nullptr, {panel(row({notes}, {12, 8, 10, 8})), jobs, footer});
    lower->setStretch(1, 1);
    QWidget* page = tables.splitter("failures", Qt::Vertical)->withPanes(causes, panel(lower, "sheet"), {320, 300});
    return page;
}

QWidget* withJobNotes(QWidget* page, OpenSite& site, Selection& selection, SyncDriver& sync) {
    new NotesFetcher(page, site, selection, sync);
    return page;
}

} // namespace tw
