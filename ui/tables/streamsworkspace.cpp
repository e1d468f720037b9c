#include "ui/tables/streamsworkspace.h"

#include "ui/kit/basics.h"
#include "ui/tables/browser.h"

namespace tw {
namespace {

/// Logs start with the newest; other streams with the first name.
Query usualQuery(const Stream& shown) {
    Query query{.streams = {&shown}, .sort = "name"};
    if (!shown.openWhileNull.isEmpty() || shown.fetcher == Fetcher::None || shown.fetcher == Fetcher::Activity) {
        query.sort = shown.fetcher == Fetcher::Activity ? "event_time" : shown.sinceColumn;
        query.descending = true;
    }
    return query;
}

} // namespace

WorkspaceSpec StreamsWorkspace::spec(WorkspaceSpec spec, QList<ListTab> tabs, Tables& tables, Navigator& navigator,
                                     SyncDriver& sync) {
    Kinds listed;
    for (ListTab& tab : tabs) {
        tab.section = tab.section.isEmpty() ? stream(tab.kind).name : tab.section;
        tab.title = tab.title.isEmpty() ? stream(tab.kind).plural : tab.title;
        if (!tab.page) {
            listed << tab.kind;
        }
    }
    spec.make = [id = spec.id, tabs, &tables, &navigator, &sync] {
        return new StreamsWorkspace(id, tabs, tables, navigator, sync);
    };
    spec.locate = [id = spec.id, listed](const Record& record) {
        return listed.contains(record.kind()) ? std::optional(Location{id, record.stream().name, record.ref()})
                                              : std::nullopt;
    };
    return spec;
}

StreamsWorkspace::StreamsWorkspace(QString id, QList<ListTab> tabs, Tables& tables, Navigator& navigator,
                                   SyncDriver& sync)
    : m_navigator(navigator), m_sync(sync), m_id(std::move(id)), m_tabs(std::move(tabs)),
      m_tabBar(tabBar("streams", tr("Lists"))), m_browser(tables.browser()) {
    for (const ListTab& tab : std::as_const(m_tabs)) {
        m_tabBar->addTab(tab.title);
    }
    column(this, {panel(row({m_tabBar}, {8, 2, 0, 0}), "header"), m_browser})->setStretch(1, 1);
    showSection(m_tabs.first().section);

    connect(m_tabBar, &QTabBar::currentChanged, this, [this](int index) {
        if (m_tabs[index].section != m_current) {
            m_navigator.go({m_id, m_tabs[index].section});
        }
    });
    connect(&m_browser->view(), &RecordView::chosen, this, [this] {
        // Rows of a log or a per-item list can share an id, so there is no going back to one.
        if (const Record selected = m_browser->view().onlySelected();
            !selected.isNull() && selected.stream().fetcher == Fetcher::List) {
            Location here = m_navigator.current();
            here.item = selected.ref();
            if (here.workspace == m_id) {
                m_navigator.amend(here);
            }
        }
    });
}

void StreamsWorkspace::showLocation(const Location& location) {
    if (location.section.isEmpty()) {
        m_navigator.amend({m_id, m_current});
        return;
    }
    showSection(location.section);
    m_browser->setScope(location.scope, location.scopeLabel);
    m_browser->reveal(location.item);
}

void StreamsWorkspace::showSection(const QString& section) {
    if (std::exchange(m_current, section) == section) {
        return;
    }
    const auto tab = std::ranges::find(std::as_const(m_tabs), section, &ListTab::section);
    m_tabBar->setCurrentIndex(int(tab - m_tabs.cbegin()));
    if ((tab->page || tab->header) && !m_extras.contains(section)) {
        m_extras[section] = tab->page ? tab->page() : tab->header();
        qobject_cast<QVBoxLayout*>(layout())->insertWidget(1, m_extras[section], tab->page ? 1 : 0);
    }
    for (const auto& [each, extra] : m_extras.asKeyValueRange()) {
        extra->setVisible(each == section);
    }
    m_browser->setVisible(!tab->page);
    setFocusProxy(tab->page ? m_extras[section] : m_browser);
    if (tab->page) {
        return;
    }
    const Stream& shown = stream(tab->kind);
    m_browser->setStreams({&shown});
    m_browser->setButtons(tab->buttons);
    m_browser->setNothingText(tab->nothingText);
    m_browser->setQuery(usualQuery(shown));
    if (shown.onDemand) {
        m_sync.startOnly(shown);
    }
}

} // namespace tw
