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

WorkspaceSpec StreamsWorkspace::spec(const QString& id, const QString& title, const QString& icon, const Kinds& kinds,
                                     const std::function<void(StreamsWorkspace&, Shell&)>& extend) {
    return {id, title, icon,
            [id, kinds, extend](Shell& shell) {
                auto* made = new StreamsWorkspace(shell, id, kinds);
                if (extend) {
                    extend(*made, shell);
                }
                return made;
            },
            [id, kinds](const Record& record) {
                return kinds.contains(record.kind()) ? std::optional(Location{id, record.stream().name, record.ref()})
                                                     : std::nullopt;
            }};
}

StreamsWorkspace::StreamsWorkspace(Shell& shell, QString id, const Kinds& kinds)
    : m_shell(shell), m_id(std::move(id)), m_tabs(tabBar("streams", tr("Lists"))), m_browser(new Browser(shell)) {
    for (const Stream* each : streams(kinds)) {
        m_names << each->name;
        m_tabs->addTab(each->plural);
    }
    column(this, {panel(row({m_tabs}, {8, 2, 0, 0}), "header"), m_browser})->setStretch(1, 1);
    setFocusProxy(m_browser);
    showSection(m_names.first());
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        if (m_names[index] != m_current) {
            m_shell.navigator.go({m_id, m_names[index]});
        }
    });
    connect(&m_browser->view(), &RecordView::chosen, this, [this] {
        // Rows of a log or a per-item list can share an id, so there is no going back to one.
        if (const Record selected = m_browser->view().onlySelected();
            !selected.isNull() && selected.stream().fetcher == Fetcher::List) {
            Location here = m_shell.navigator.current();
            here.item = selected.ref();
            m_shell.navigator.amend(here);
        }
    });
}

void StreamsWorkspace::showLocation(const Location& location) {
    if (location.section.isEmpty()) {
        m_shell.navigator.amend({m_id, m_current});
        return;
    }
    showSection(location.section);
    m_browser->setScope(location.scope, location.scopeLabel);
    m_browser->reveal(location.item);
}

void StreamsWorkspace::addPage(int position, const QString& section, const QString& title, QWidget* page) {
    const QSignalBlocker quiet(m_tabs);
    m_names.insert(position, section);
    m_tabs->insertTab(position, title);
    addHeader(section, page);
    qobject_cast<QVBoxLayout*>(layout())->setStretchFactor(page, 1);
}

void StreamsWorkspace::addHeader(const QString& streamName, QWidget* header) {
    m_extras[streamName] = header;
    qobject_cast<QVBoxLayout*>(layout())->insertWidget(1, header);
    header->setVisible(streamName == m_current);
}

void StreamsWorkspace::showSection(const QString& name) {
    if (std::exchange(m_current, name) == name) {
        return;
    }
    m_tabs->setCurrentIndex(int(m_names.indexOf(name)));
    for (const auto& [section, extra] : m_extras.asKeyValueRange()) {
        extra->setVisible(section == name);
    }
    const Stream* shown = findStream(name);
    m_browser->setVisible(shown != nullptr);
    if (shown != nullptr) {
        m_browser->setStreams({shown});
        m_browser->setQuery(usualQuery(*shown));
    }
    if (shown != nullptr && shown->onDemand) {
        m_shell.sync.startOnly(*shown);
    }
}

} // namespace tw
