#include "ui/streams/streamsworkspace.h"

#include "ui/widgets/basics.h"
#include "ui/widgets/browser.h"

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

WorkspaceSpec StreamsWorkspace::spec(const QString& id, const QString& title, const QString& icon,
                                     const QStringList& streamNames) {
    return {id, title, icon, [id, streamNames](Shell& shell) { return new StreamsWorkspace(shell, id, streamNames); },
            [id, streamNames](const Record& record) {
                return streamNames.contains(record.stream().name)
                           ? std::optional(Location{id, record.stream().name, record.ref()})
                           : std::nullopt;
            }};
}

StreamsWorkspace::StreamsWorkspace(Shell& shell, QString id, QStringList streamNames)
    : m_shell(shell), m_id(std::move(id)), m_names(std::move(streamNames)), m_tabs(tabBar("streams", tr("Lists"))),
      m_browser(new Browser(shell)) {
    for (const Stream* each : streams(m_names)) {
        m_tabs->addTab(each->plural);
    }
    column(this, {panel(row({m_tabs}, {8, 2, 0, 0}), "header"), m_browser})->setStretch(1, 1);
    setFocusProxy(m_browser);
    showStream(m_names.first());
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        if (m_names[index] != m_current) {
            m_shell.navigator.go({m_id, m_names[index]});
        }
    });
    connect(&m_browser->view(), &RecordView::chosen, this, [this] {
        // Rows of a log or a per-item list can share an id, so there is no going back to one.
        if (const Record selected = m_browser->view().onlySelected();
            !selected.isNull() && selected.stream().fetcher == Fetcher::List) {
            m_shell.navigator.amend({m_id, m_current, selected.ref()});
        }
    });
}

void StreamsWorkspace::showLocation(const Location& location) {
    if (location.section.isEmpty()) {
        m_shell.navigator.amend({m_id, m_current});
        return;
    }
    showStream(location.section);
    m_browser->reveal(location.item);
}

void StreamsWorkspace::showStream(const QString& name) {
    if (std::exchange(m_current, name) != name) {
        m_tabs->setCurrentIndex(int(m_names.indexOf(name)));
        m_browser->setStreams({&stream(name)});
        m_browser->setQuery(usualQuery(stream(name)));
    }
}

} // namespace tw
