#include "ui/features/access/accessworkspace.h"

#include "services/access/capabilities.h"
#include "services/access/changes.h"
#include "services/access/reports.h"
#include "services/core/text.h"
#include "services/lineage/lookup.h"
#include "ui/features/access/itempage.h"
#include "ui/forms/itempicker.h"
#include "ui/kit/basics.h"
#include "ui/kit/dateedit.h"
#include "ui/tables/reportview.h"
#include "ui/tables/tables.h"

namespace tw {
namespace {

QComboBox* capabilityBox() {
    auto* box = new QComboBox;
    box->setAccessibleName(Tr::tr("Capability"));
    box->setMaxVisibleItems(24);
    for (const Kind kind : contentKinds + Kinds{Kind::Project}) {
        for (const Capability& capability : capabilitiesOf(kind)) {
            if (box->findData(capability.name) < 0) {
                box->addItem(box->findText(capability.label) < 0 ? capability.label
                                                                 : capability.label + " (" + kindName(kind) + ')',
                             capability.name);
            }
        }
    }
    return box;
}

QWidget* pageOf(const QList<QWidget*>& controls, ReportView* report) {
    QVBoxLayout* layout =
        column(nullptr, {panel(row(controls + QList<QWidget*>(1, nullptr), {10, 8, 10, 2}), "sheet"), report});
    layout->setStretch(1, 1);
    return panel(layout);
}

} // namespace

AccessWorkspace::AccessWorkspace(OpenSite& site, Tables& tables, Navigator& navigator, const ReviewMailer& mail)
    : m_site(site), m_tables(tables), m_navigator(navigator), m_tabs(tabBar("accessTabs", tr("Access"))),
      m_pages(new QStackedWidget), m_itemPage(new ItemPage(site, tables, navigator)) {
    const auto picker = [&site](const Kinds& kinds, const QString& placeholder) {
        return new ItemPicker(site, kinds, placeholder);
    };
    m_tabs->addTab(tr("By item"));
    m_pages->addWidget(m_itemPage);
    addPage("person", tr("By user or group"), {picker({Kind::Group, Kind::User}, tr("A user or group"))},
            [](Database& database, const Question& question) {
                return reachReport(database, question.items[0].id(), question.capability, question.everything);
            });
    addPage("compare", tr("Two users"),
            {picker({Kind::User}, tr("First user")), picker({Kind::User}, tr("Second user"))},
            [](Database& database, const Question& question) {
                return comparisonReport(database, question.items[0].id(), question.items[1].id(), question.capability);
            });
    addPage("data", tr("By table or column"), {picker({Kind::LineageNode}, tr("A database, table, column or field"))},
            [](Database& database, const Question& question) {
                return dataAccessReport(database, nodesOf(database, question.items[0].ref()));
            });
    addTab("changes", tr("What changed"), lazily([this] { return makeChangesPage(); }));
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
        return Location{"access", "person", item};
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
            if (ItemPicker* picker = m_firstPickers.value(section); !item.isNull() && picker != nullptr) {
                picker->setItem(item);
                emit picker->picked(item.ref());
            } else if (!item.isNull()) {
                m_itemPage->setItem(item);
            }
        });
}

void AccessWorkspace::addPage(const QString& section, const QString& title, const QList<ItemPicker*>& pickers,
                              const Answerer& answer) {
    m_firstPickers[section] = pickers.first();
    QWidget* page = lazily([=, this] { return makePage(section, pickers, answer); });
    for (ItemPicker* picker : pickers) {
        picker->setParent(page);
    }
    addTab(section, title, page);
}

void AccessWorkspace::addTab(const QString& section, const QString& title, QWidget* page) {
    m_sections << section;
    m_tabs->addTab(title);
    m_pages->addWidget(page);
}

QWidget* AccessWorkspace::makeChangesPage() {
    auto* report = m_tables.report(tr("Changes of access"));
    QDateEdit* since = dateEdit(tr("Since"), QDate::currentDate().addDays(-7));
    auto* project = new ItemPicker(m_site, {Kind::Project}, tr("The whole site, or a project"));
    QComboBox* capability = capabilityBox();
    project->setFixedWidth(360);
    const auto ask = [=] {
        report->setSource([time = since->date().startOfDay().toUTC().toString(Qt::ISODate), id = project->item().id(),
                           name = capability->currentData().toString()](Database& database) {
            Report changes = accessChangesReport(database, time, id, name);
            changes.summary = withLocalTimes(changes.summary);
            return changes;
        });
    };
    connect(since, &QDateEdit::dateChanged, report, ask);
    connect(capability, &QComboBox::currentIndexChanged, report, ask);
    connect(project, &ItemPicker::picked, report, ask);
    connect(project, &QLineEdit::textChanged, report, [ask](const QString& text) {
        if (text.isEmpty()) {
            ask();
        }
    });
    ask();
    return pageOf({plainLabel(tr("Since")), since, project, capability}, report);
}

QWidget* AccessWorkspace::makePage(const QString& section, const QList<ItemPicker*>& pickers, const Answerer& answer) {
    auto* report = m_tables.report(tr("Access review"));
    QComboBox* capability = capabilityBox();
    auto* everything = new QCheckBox(tr("Also what is denied"));
    const auto ask = [=] {
        Question question{{}, capability->currentData().toString(), everything->isChecked()};
        std::ranges::transform(pickers, std::back_inserter(question.items), &ItemPicker::item);
        report->setSource([question, answer](Database& database) {
            return std::ranges::any_of(question.items, &Record::isNull)
                       ? Report{.summary = tr("Type a name above, and choose from the list.")}
                       : answer(database, question);
        });
    };
    QList<QWidget*> controls;
    for (ItemPicker* picker : pickers) {
        picker->setObjectName(section + QString::number(controls.size()));
        picker->setFixedWidth(pickers.size() == 1 ? 400 : 280);
        connect(picker, &ItemPicker::picked, report, ask);
        controls << picker;
    }
    connect(capability, &QComboBox::currentIndexChanged, report, ask);
    connect(everything, &QCheckBox::toggled, report, ask);
    QWidget* page = pageOf(controls + QList<QWidget*>{capability, everything}, report);
    capability->setHidden(section == "data");
    everything->setHidden(section != "person");
    ask();
    return page;
}

} // namespace tw
