#include "ui/tables/browser.h"

#include "services/core/text.h"
#include "services/domain/counting.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"
#include "ui/tables/detailspane.h"
#include "ui/tables/filterbar.h"
#include "ui/tables/savequestion.h"
#include "ui/tables/selectionsummary.h"

namespace tw {

Browser::Browser(OpenSite& site, Tables& tables, Actions& actions, Selection& selection, SyncDriver& sync,
                 PolicyFile& policy)
    : m_site(site), m_tables(tables), m_sync(sync),
      m_filters(new FilterBar([this](const QString& key, QObject* context, const auto& offer) {
          m_site.read(
              context, [streams = m_query.streams, key](Database& database) { return textsIn(database, streams, key); },
              offer);
      })),
      m_caveat(new Banner), m_scopeBanner(new Banner), m_view(tables.records()),
      m_footer(new TableFooter(actions, selection, m_view)), m_summary(new SelectionSummary(site)),
      m_side(new QStackedWidget) {
    m_view->setObjectName("records");

    m_side->setObjectName("sheet");
    m_side->setMinimumWidth(260);
    m_side->addWidget(m_summary);
    m_filters->setContentsMargins(10, 8, 10, 6);
    // The filter bar's contents must not widen the window.
    m_filters->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_footer->addUsualButtons();
    Splitter* panes = tables.splitter("details")->withPanes(
        panel(column(nullptr, {m_filters, m_filters->chips(), m_scopeBanner, m_caveat, m_view}), "sheet"), m_side,
        {700, 290});
    column(this, {panes, panel(column(nullptr, {m_footer}), "sheet")})->setStretch(0, 1);
    // The table has the full width until there are details to show.
    m_side->hide();
    setFocusProxy(m_view);

    connect(m_filters, &FilterBar::changed, this, &Browser::applyFilters);
    connect(m_filters, &FilterBar::saveWanted, this, [this, &policy] { save(policy); });
    connect(m_filters, &FilterBar::rowsWanted, m_view, &RecordView::enterRows);
    connect(&m_view->records().reloader(), &Reloader::loaded, this, &Browser::describeRows);
    connect(&sync, &SyncDriver::finished, this, &Browser::describeRows);
    connect(&sync, &SyncDriver::failed, this, &Browser::describeRows);
    connect(m_view, &RecordView::chosen, this, [this] {
        describeRows();
        showDetails();
    });
}

void Browser::setStreams(const QList<const Stream*>& streams, const QStringList& shownColumns) {
    m_filters->setStreams(streams);
    m_filters->saveButton().show();
    m_view->setColumns(streams, shownColumns);
    m_view->setAccessibleName(streams.size() == 1 ? streams.first()->plural : tr("Content"));
}

void Browser::setQuery(const Query& query, const QList<const Stream*>& unasked) {
    m_query = query;
    m_unasked = unasked;
    applyFilters();
}

void Browser::setScope(const QList<Filter>& scope, const QString& label) {
    m_scopeBanner->say(Tone::Plain, label, tr("Show all"), [this] { setScope({}, {}); });
    if (std::exchange(m_scope, scope) != scope) {
        applyFilters();
    }
}

void Browser::setContainer(const ItemRef& item) {
    m_container = item;
    showDetails();
}

void Browser::reveal(const ItemRef& item) {
    m_revealed = item;
    if (item.isNull()) {
        m_view->select({});
        return;
    }
    m_site.read(
        this, [item](Database& database) { return keyOf(database, item); },
        [this, item](const RowKey& key) {
            if (item != m_revealed) {
                return;
            }
            if (m_view->records().rowOf(key) < 0) {
                m_filters->clear();
            }
            m_view->select(key);
        });
}

void Browser::applyFilters() {
    Query query = m_filters->narrowed(m_query);
    query.filters << m_scope;
    // A filter on tags, or on a column that only the unasked streams have, brings those streams in too.
    QList<const Stream*> usual = query.streams;
    usual.removeIf([this](const Stream* each) { return m_unasked.contains(each); });
    const bool asksForAll = std::ranges::any_of(query.conditions, [columns = columnsOf(usual)](const Condition& each) {
        return each.column == field::tags || !ColumnPath::find(columns, each.column);
    });
    if (query.streams.size() > 1 && query.search.isEmpty() && !asksForAll && m_scope.isEmpty()) {
        query.streams = usual;
    }
    if (!query.search.isEmpty() && query.sort == "name") {
        query.sort.clear();
    }
    QStringList tested;
    std::ranges::transform(query.conditions, std::back_inserter(tested), &Condition::column);
    m_view->showAlso(tested);
    m_view->setQuery(query);
}

void Browser::save(PolicyFile& policy) {
    if (!m_scope.isEmpty()) {
        m_site.report(Tone::Warning, tr("The list is showing only some of its rows, and that selection cannot be saved "
                                        "as a question. Choose “Show all”, and add filters instead."));
        return;
    }
    const Query& query = m_view->records().query();
    SavedQuestion question = m_savedAs;
    question.lists.clear();
    std::ranges::transform(query.streams, std::back_inserter(question.lists), &Stream::name);
    question.where << query.conditions;
    question.search = query.search;
    askToSaveQuestion(m_site, policy, this, question, true);
}

void Browser::describeRows() {
    const RecordModel& model = m_view->records();
    const QList<const Stream*>& streams = model.query().streams;
    const Coverage& coverage = model.coverage();
    const bool syncing = m_sync.isRunning();
    QStringList parts{countOfKind(streams.size() == 1 ? kindName(streams.first()->kind) : QString(), model.rowCount())};
    if (const qsizetype selected = m_view->selectedRowNumbers().size(); selected > 1) {
        parts << tr("%L1 selected").arg(selected);
    }
    m_footer->setCount(parts.join(" · "));
    // An empty list shows the caveat in place of its rows, unless a filter has emptied it.
    const bool isSaidInList = model.rowCount() == 0 && !m_filters->isFiltering();
    m_caveat->say(Tone::Warning,
                  joinSentences({syncing || isSaidInList ? QString() : coverage.caveat, model.doubts()}));
    m_view->setFiltered(m_filters->isFiltering());
    if (!coverage.caveat.isEmpty()) {
        m_view->setEmptyText(syncing ? tr("Syncing. Rows appear as they arrive.") : coverage.caveat);
    } else {
        m_view->setEmptyText(m_nothingText.isEmpty() ? tr("There are no items to show.") : m_nothingText);
    }
}

void Browser::showDetails() {
    if (!m_hasDetails) {
        return;
    }
    const QList<RowKey> keys = m_view->selectedKeys();
    m_summary->setRows(keys.size() > 1 ? keys : QList<RowKey>());
    if (keys.size() > 1) {
        m_side->show();
    }
    const bool hasSubject = keys.size() == 1 || (keys.isEmpty() && !m_container.isNull());
    if (hasSubject) {
        if (m_details == nullptr) {
            m_side->addWidget(m_details = m_tables.details());
        }
        m_side->show();
        m_details->showSubject(keys.isEmpty() ? DetailsPane::Subject(m_container) : keys.first());
    }
    m_side->setCurrentIndex(hasSubject ? 1 : 0);
}

} // namespace tw
