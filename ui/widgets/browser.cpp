#include "ui/widgets/browser.h"

#include "services/core/text.h"
#include "ui/details/detailspane.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/filterbar.h"

namespace tw {
namespace {

QString countRows(const QList<const Stream*>& streams, int count) {
    if (streams.size() != 1 || streams[0] == &stream(Kind::Usage)) {
        return countOf(count, Tr::tr("item"), Tr::tr("items"));
    }
    const QString plural = streams[0] == &stream(Kind::Step) ? Tr::tr("steps") : streams[0]->plural.toLower();
    return countOf(count, streams[0]->singular.toLower(), plural);
}

/// The actions that get a button below the table.
QStringList editsFor(const Stream& shown) {
    static const QHash<QString, QStringList> ids{{"workbooks", {"tag", "move", "owner"}},
                                                 {"users", {"addUser", "role", "addMember", "offboard"}},
                                                 {"groups", {"newGroup", "addMember", "deleteGroup"}},
                                                 {"group_users", {"removeMember"}},
                                                 {"custom_views", {"owner"}},
                                                 {"jobs", {"cancelJob"}},
                                                 {"started_jobs", {"cancelJob"}},
                                                 {"extract_refresh_tasks", {"run", "deleteTask"}},
                                                 {"flow_tasks", {"run"}},
                                                 {"webhooks", {"newWebhook", "testWebhook", "deleteWebhook"}},
                                                 {"journal", {"resumePlan", "undoPlan"}},
                                                 {"outbox", {"notifications"}}};
    return ids.value(shown.name);
}

QString nothingYet(const Stream* shown) {
    if (shown == &stream(Kind::Change)) {
        return Tr::tr("No changes yet. From the second sync on, what was added, changed or removed is kept here.");
    }
    return shown == &stream(Kind::Step) ? Tr::tr("Every change that you make with Tabwarden is listed here.")
                                        : Tr::tr("There is nothing here.");
}

} // namespace

Browser::Browser(Shell& shell)
    : Splitter(shell.settings, "details"), m_shell(shell), m_filters(new FilterBar(shell)), m_caveat(new Banner),
      m_scopeBanner(new Banner), m_view(new RecordView(shell)), m_count(plainLabel({}, "muted")),
      m_footer(row({m_count, shell.actions.buttonFor("exportTable")}, {12, 3, 6, 3})),
      m_hint(wrappedLabel({}, "muted")), m_side(new QStackedWidget) {
    m_view->setObjectName("records");
    m_hint->setAlignment(Qt::AlignCenter);
    m_side->setObjectName("sheet");
    m_side->setMinimumWidth(260);
    m_side->addWidget(m_hint);
    m_count->setObjectName("count");
    m_count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_footer->setStretch(0, 1);
    withPanes(panel(column(nullptr, {m_filters, m_scopeBanner, m_caveat, m_view, panel(m_footer, "footer")}), "sheet"),
              m_side, {700, 384});
    // Until there is something to say about a row, the table has the room.
    m_side->hide();
    setFocusProxy(m_view);

    connect(m_filters, &FilterBar::changed, this, &Browser::applyFilters);
    connect(&m_view->records().reloader(), &Reloader::loaded, this, &Browser::describeRows);
    connect(&shell.sync, &SyncDriver::finished, this, &Browser::describeRows);
    connect(&shell.sync, &SyncDriver::failed, this, &Browser::describeRows);
    connect(m_view, &RecordView::chosen, this, [this] {
        describeRows();
        showDetails();
    });
}

void Browser::setStreams(const QList<const Stream*>& streams, const QStringList& shownColumns) {
    m_filters->setStreams(streams);
    qDeleteAll(std::exchange(m_edits, {}));
    for (const QString& id : editsFor(*streams.first())) {
        m_edits << m_shell.actions.buttonFor(id);
        m_footer->insertWidget(int(m_edits.size()), m_edits.last());
    }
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
    if (!item.isNull() && m_view->records().rowOf(keyOf(m_shell.site.database(), item)) < 0) {
        m_filters->clear();
    }
    m_view->select(item);
}

void Browser::applyFilters() {
    Query query = m_filters->narrowed(m_query);
    query.filters << m_scope;
    const bool asksForTag =
        std::ranges::any_of(query.filters, [](const Filter& filter) { return filter.columns.contains("tags"); });
    if (query.streams.size() > 1 && query.search.isEmpty() && !asksForTag && m_scope.isEmpty()) {
        query.streams.removeIf([this](const Stream* each) { return m_unasked.contains(each); });
    }
    if (!query.search.isEmpty() && query.sort == "name") {
        query.sort.clear();
    }
    m_view->setQuery(query);
}

void Browser::describeRows() {
    const RecordModel& model = m_view->records();
    const QList<const Stream*>& streams = model.query().streams;
    const Coverage& coverage = model.coverage();
    const bool syncing = m_shell.sync.isRunning();
    QStringList parts{countRows(streams, model.rowCount())};
    if (const qsizetype selected = m_view->selectedRowNumbers().size(); selected > 1) {
        parts << tr("%L1 selected").arg(selected);
    }
    m_count->setText(parts.join(" · "));
    m_caveat->say(Tone::Warning, syncing || model.rowCount() == 0 ? QString() : coverage.caveat);
    if (m_filters->isFiltering()) {
        m_view->setEmptyText(tr("Nothing here matches. Change or clear the filters."));
    } else if (!coverage.caveat.isEmpty()) {
        m_view->setEmptyText(syncing ? tr("Syncing. Rows appear as they arrive.") : coverage.caveat);
    } else {
        m_view->setEmptyText(nothingYet(streams.value(0)));
    }
}

void Browser::showDetails() {
    const QList<RowKey> keys = m_view->selectedKeys();
    const RowKey key = keys.size() > 1 ? RowKey() : keys.value(0, keyOf(m_shell.site.database(), m_container));
    m_hint->setText(keys.size() > 1 ? tr("%L1 selected").arg(keys.size()) : tr("Select a row to see its details."));
    if (key.stream != nullptr) {
        if (m_details == nullptr) {
            m_side->addWidget(m_details = new DetailsPane(m_shell));
            m_side->show();
        }
        m_details->showRecord(key);
    }
    m_side->setCurrentIndex(key.stream != nullptr ? 1 : 0);
}

} // namespace tw
