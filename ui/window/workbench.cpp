#include "ui/window/workbench.h"

#include "services/cache/status.h"
#include "services/lineage/lookup.h"
#include "ui/features/documents/files.h"
#include "ui/kit/basics.h"
#include "ui/kit/manual.h"
#include "ui/tables/filterbar.h"
#include "ui/tables/itempage.h"
#include "ui/tables/relations.h"
#include "ui/window/sidebar.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QToolBar>

namespace tw {

namespace {

const Kinds kindsThatOpenAsPages{Kind::Workbook, Kind::View, Kind::Datasource, Kind::Flow,
                                 Kind::Project,  Kind::User, Kind::Group};

/// Rows of a log or of a per-item list can share an id, so an id does not lead to one of those.
bool hasOwnIds(const Stream& listed) {
    return listed.fetcher == Fetcher::List || listed.fetcher == Fetcher::Whole || hasLineage(listed);
}

bool canOpenAsPage(const Record& record) {
    return hasOwnIds(record.stream()) && !relationsOf(record).isEmpty();
}

Kinds absentKinds(Database& database) {
    Kinds absent;
    for (const Stream* each : syncedStreams()) {
        if (statusOf(database, *each).state == StreamState::Unavailable) {
            absent << each->kind;
        }
    }
    return absent;
}

} // namespace

Workbench::Workbench(OpenSite& site, Actions& actions, SettingsPages& settingsPages, QSettings& settings,
                     const Profiles& profiles, Sites sites)
    : m_site(site), m_actions(actions), m_settingsPages(settingsPages), m_settings(settings), m_sites(std::move(sites)),
      m_policy(settings, site.profile().id, QFileInfo(site.cache().path()).path()), m_sync(site, m_policy),
      m_selection(site), m_today(site, m_policy),
      m_tables(site, actions, m_navigator, m_selection, m_sync, m_policy, settings), m_sections(makeSections()),
      m_title(plainLabel({}, "title")), m_about(wrappedLabel({}, "muted")),
      m_heading(panel(row({m_title, m_about}, {12, 8, 10, 8}), "header")), m_pages(new QStackedWidget),
      m_sideBar(new SideBar(m_sections, actions)), m_absentReloader(site, [this]() -> Reloader::Read {
          return [this](Database& database) -> Reloader::Apply {
              return [this, absent = absentKinds(database)] { hideAbsentPages(absent); };
          };
      }) {
    addActions();
    addPageActions();
    addFeatureActions(profiles);
    m_tables.addActions(this);
    addQuestions();
    m_title->setObjectName("pageTitle");
    m_title->setContentsMargins(0, 0, 8, 0);
    qobject_cast<QHBoxLayout*>(m_heading->layout())->setStretch(1, 1);
    QVBoxLayout* page = column(nullptr, {m_heading, m_pages});
    page->setStretch(1, 1);
    QHBoxLayout* layout = row({m_sideBar, panel(page)});
    layout->setSpacing(0);
    setLayout(layout);
    m_absentReloader.restart();
    setAcceptDrops(site.isWritable());
    connect(&m_navigator, &Navigator::moved, this, &Workbench::showLocation);
    connect(&m_navigator, &Navigator::openRequested, this, &Workbench::openItem);
    connect(&m_navigator, &Navigator::revealRequested, this, &Workbench::revealItem);
    connect(&m_selection, &Selection::changed, &actions, &Actions::refresh);
    site.cache().watchOtherProcesses();
    connect(&m_today, &TodayModel::changed, this,
            [this] { m_sideBar->setCount("today", m_today.agenda().rows.size()); });
    m_navigator.go({.page = "today"});
}

QList<PageSpec> Workbench::pages() const {
    QList<PageSpec> all;
    for (const SectionSpec& section : m_sections) {
        all << section.pages;
    }
    return all;
}

Workbench::~Workbench() {
    // The children use the members, which would otherwise be gone before them.
    m_selection.blockSignals(true);
    while (QWidget* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
        delete child;
    }
}

void Workbench::dragEnterEvent(QDragEnterEvent* event) {
    if (const QList<QUrl> urls = event->mimeData()->urls(); urls.size() == 1 && urls.first().isLocalFile()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void Workbench::dropEvent(QDropEvent* event) {
    // As a move, the drop would make a file manager delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    QTimer::singleShot(0, this, [this, file = event->mimeData()->urls().value(0).toLocalFile()] {
        askAboutDroppedFile(m_site, this, file);
    });
}

void Workbench::addActions() {
    const auto add = [this](const ActionSpec& spec) { m_actions.add(this, spec); };
    const auto filterBar = [this]() -> QWidget* {
        const QList<QLineEdit*> fields = m_pages->findChildren<QLineEdit*>("filter");
        const auto shown = std::ranges::find_if(fields, &QWidget::isVisible);
        return shown == fields.end() ? nullptr : *shown;
    };
    add({.id = "filter",
         .menu = Menu::Go,
         .text = tr("Filter this table"),
         .shortcut = QKeySequence::Find,
         .run =
             [filterBar] {
                 if (QWidget* field = filterBar()) {
                     field->setFocus();
                 }
             },
         .isEnabled = [filterBar] { return filterBar() != nullptr; }});
    add({.id = "back",
         .menu = Menu::Go,
         .text = tr("Back"),
         .icon = "arrow-left",
         .shortcut = QKeySequence::Back,
         .run = [this] { m_navigator.back(); },
         .isEnabled = [this] { return m_navigator.canGoBack(); }});
    add({.id = "forward",
         .menu = Menu::Go,
         .text = tr("Forward"),
         .icon = "arrow-right",
         .shortcut = QKeySequence::Forward,
         .run = [this] { m_navigator.forward(); },
         .isEnabled = [this] { return m_navigator.canGoForward(); }});
    const auto hasPage = [this] { return !m_selection.only().isNull() && canOpenAsPage(m_selection.only()); };
    const auto isOpen = [this] {
        return m_navigator.current().page == itemPageId && m_selection.isOnly(m_navigator.current().item);
    };
    add({.id = "openPage",
         .menu = Menu::Open,
         .text = tr("Open"),
         .icon = "arrow-right",
         .run = [this] { m_navigator.go({.page = itemPageId, .item = m_selection.only().ref()}); },
         .isEnabled = [=] { return hasPage() && !isOpen(); },
         .contextual = true,
         .needs = kindsThatOpenAsPages});
    add({.id = "reveal",
         .menu = Menu::Show,
         .text = tr("Show in its list"),
         .run = [this] { m_navigator.reveal(m_selection.only().ref()); },
         .isEnabled = isOpen,
         .contextual = true,
         .needs = kindsThatOpenAsPages});
}

void Workbench::addPageActions() {
    // The pages that have a shortcut, in order from Ctrl+1.
    const QStringList withShortcuts{"today", "content", "lineage",     "access", "people",
                                    "jobs",  "audits",  "credentials", "history"};
    for (const SectionSpec& section : std::as_const(m_sections)) {
        for (const PageSpec& page : section.pages) {
            const int digit = int(withShortcuts.indexOf(page.id));
            m_actions.add(this,
                          {.id = "go:" + page.id,
                           .menu = digit < 0 ? Menu::None : Menu::Pages,
                           .text = page.title,
                           .icon = section.icon,
                           .shortcut = digit < 0 ? QKeySequence() : QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_1 + digit)),
                           .run =
                               [this, id = page.id] {
                                   if (m_navigator.current().page != id) {
                                       m_navigator.go({.page = id});
                                   }
                               },
                           .about = page.about,
                           .place = section.title});
            for (const PageSpec::Part& part : page.parts) {
                m_actions.add(this, {.id = "go:" + page.id + '/' + part.id,
                                     .text = part.title,
                                     .icon = section.icon,
                                     .run = [this, place = Location{page.id, part.id}] { m_navigator.go(place); },
                                     .about = part.about,
                                     .place = page.title});
            }
        }
    }
}

void Workbench::hideAbsentPages(const Kinds& absent) {
    bool hasChanged = false;
    for (const PageSpec& page : pages()) {
        const bool isThere = page.needs.isEmpty() ||
                             std::ranges::any_of(page.needs, [&absent](Kind kind) { return !absent.contains(kind); });
        QAction* action = m_actions.find("go:" + page.id);
        hasChanged = hasChanged || action->isVisible() != isThere;
        action->setVisible(isThere);
    }
    if (hasChanged) {
        m_sideBar->fill();
    }
}

void Workbench::showLocation(const Location& location) {
    const QList<PageSpec> all = pages() << makeItemPageSpec();
    const PageSpec& spec = *std::ranges::find(all, location.page, &PageSpec::id);
    if (!m_made.contains(spec.id)) {
        m_pages->addWidget(m_made[spec.id] = spec.make());
        setManualPage(m_made[spec.id], spec.manualPage);
    }
    QWidget* shown = m_made[spec.id];
    const bool isOther = m_pages->currentWidget() != shown;
    m_title->setText(spec.title);
    m_about->setText(spec.about);
    m_heading->setVisible(!spec.title.isEmpty());
    setFocusProxy(shown);
    if (isOther) {
        // Only the page on show decides how small the window can be.
        m_pages->currentWidget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        shown->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        m_pages->setCurrentWidget(shown);
        shown->setFocus();
    }
    if (auto* page = qobject_cast<WindowPage*>(shown)) {
        page->showLocation(location);
    }
    // The side bar marks the list that an item belongs to.
    static const QMap<Kind, QString> homes{
        {Kind::User, "people"},      {Kind::Group, "groups"}, {Kind::Datasource, "datasources"},
        {Kind::Workbook, "content"}, {Kind::View, "content"}, {Kind::Flow, "content"},
        {Kind::Project, "content"}};
    m_sideBar->showLocation(spec.id == itemPageId ? Location{homes.value(location.item.kind())} : location);
    m_actions.refresh();
}

void Workbench::openItem(const ItemRef& item) {
    if (item.isNull()) {
        return;
    }
    if (item.kind() == Kind::File) {
        lookInside(m_site, m_navigator, item, this);
    } else if (kindsThatOpenAsPages.contains(item.kind())) {
        m_navigator.go({.page = itemPageId, .item = item});
    } else {
        revealItem(item);
    }
}

void Workbench::revealItem(const ItemRef& item) {
    if (item.isNull() || !hasOwnIds(*item.stream)) {
        return;
    }
    m_site.read(
        this, [item](Database& database) { return findRecord(database, item); },
        [this](const Record& record) {
            for (const PageSpec& spec : pages()) {
                if (const auto location = spec.locate && !record.isNull() ? spec.locate(record) : std::nullopt) {
                    m_navigator.go(*location);
                    return;
                }
            }
        });
}

} // namespace tw
