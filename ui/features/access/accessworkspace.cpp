#include "ui/features/access/accessworkspace.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "ui/features/access/itempage.h"
#include "ui/kit/basics.h"
#include "ui/tables/questionpage.h"
#include "ui/tables/reportview.h"
#include "ui/tables/tables.h"

namespace tw {

AccessWorkspace::AccessWorkspace(OpenSite& site, Tables& tables, Navigator& navigator, const ReviewMailer& mail)
    : m_site(site), m_tables(tables), m_navigator(navigator), m_tabs(tabBar("accessTabs", tr("Access"))),
      m_pages(new QStackedWidget), m_itemPage(new ItemPage(site, tables, navigator)) {
    m_tabs->addTab(tr("By item"));
    m_pages->addWidget(m_itemPage);
    addPage("person", tr("By user"), question("access user"));
    addPage("group", tr("By group"), question("access group"));
    addPage("compare", tr("Two users"), question("access compare"));
    addPage("data", tr("By table or column"), question("access data"));
    addPage("changes", tr("What changed"), question("access changes"));
    addTab("reviews", tr("Reviews"), lazily([this, mail] { return new ReviewsPage(m_site, m_tables, mail); }));
    column(this, {panel(row({m_tabs, nullptr}, {8, 2, 0, 0}), "header"), m_pages})->setStretch(1, 1);
    setFocusProxy(m_pages);
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        if (index != m_pages->currentIndex()) {
            m_navigator.go({"access", m_sections[index]});
        }
    });
    // The most viewed workbook, as a place to start.
    site.read(
        this,
        [](Database& database) {
            return selectRecords(database, {.streams = streams({Kind::Workbook}),
                                            .sort = "total_view_count",
                                            .descending = true,
                                            .limit = 1})
                .value(0);
        },
        [this](const Record& book) { m_itemPage->suggestItem(book); });
}

std::optional<Location> AccessWorkspace::placeFor(const ItemRef& item) {
    const Kind kind = item.kind();
    if (securedKinds().contains(kind)) {
        return Location{"access", "item", item};
    }
    if (kind == Kind::User || kind == Kind::Group) {
        return Location{"access", kind == Kind::User ? "person" : "group", item};
    }
    return item.stream->fetcher == Fetcher::Lineage ? std::optional(Location{"access", "data", item}) : std::nullopt;
}

void AccessWorkspace::showLocation(const Location& location) {
    if (!location.section.isEmpty()) {
        m_pages->setCurrentIndex(int(m_sections.indexOf(location.section)));
        m_tabs->setCurrentIndex(m_pages->currentIndex());
    }
    m_site.read(
        this, [item = location.item](Database& database) { return findRecord(database, item); },
        [this, section = location.section](const Record& item) {
            if (auto* page = m_pages->widget(std::max(0, int(m_sections.indexOf(section))))->findChild<QuestionPage*>();
                !item.isNull() && page != nullptr) {
                page->setItem(item);
            } else if (!item.isNull()) {
                m_itemPage->setItem(item);
            }
        });
}

void AccessWorkspace::addPage(const QString& section, const QString& title, const Question& question) {
    addTab(section, title, lazily([this, &question] { return m_tables.page(question); }));
}

void AccessWorkspace::addTab(const QString& section, const QString& title, QWidget* page) {
    m_sections << section;
    m_tabs->addTab(title);
    m_pages->addWidget(page);
}

} // namespace tw
