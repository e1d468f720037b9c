#include "ui/features/lineage/lineageworkspace.h"

#include "services/core/text.h"
#include "services/lineage/catalogue.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"
#include "services/questions/audience.h"
#include "ui/features/lineage/graphpage.h"
#include "ui/features/lineage/graphqlconsole.h"
#include "ui/forms/exportform.h"
#include "ui/forms/itempicker.h"
#include "ui/kit/basics.h"
#include "ui/kit/savefile.h"
#include "ui/kit/splitter.h"
#include "ui/kit/tableview.h"
#include "ui/tables/browser.h"
#include "ui/tables/filterbar.h"
#include "ui/tables/recordview.h"
#include "ui/tables/reportview.h"
#include "ui/tables/tables.h"

#include <QApplication>
#include <QClipboard>
#include <QToolButton>

namespace tw {

LineageWorkspace::LineageWorkspace(OpenSite& site, Tables& tables, Actions& actions, Navigator& navigator,
                                   Selection& selection, SyncDriver& sync)
    : m_site(site), m_tables(tables), m_actions(actions), m_navigator(navigator),
      m_tabs(tabBar("lineageTabs", tr("Lineage"))), m_pages(new QStackedWidget),
      m_picker(new ItemPicker(site, {Kind::Datasource, Kind::Flow, Kind::Workbook, Kind::View, Kind::LineageNode},
                              tr("A table, column, field, data source or workbook"))),
      m_graph(new GraphPage(site, tables, actions, navigator)), m_impact(tables.report(tr("Impact"))),
      m_upstream(tables.report(tr("Upstream"))), m_retire(tables.report(tr("Retirement"))),
      m_certify(tables.report(tr("Certification"))), m_withParts(new QCheckBox(tr("Fields and sheets too"))) {
    m_picker->setObjectName("lineageItem");
    m_picker->setFixedWidth(400);
    m_withParts->setObjectName("withParts");
    m_impact->addControl(actions.buttonFor("tellOwners"));
    m_retire->addControl(actions.buttonFor("tellOwners"));
    m_impact->addControl(m_withParts);
    QPushButton* repoint = button("moveWorkbooks", tr("Move its workbooks…"));
    repoint->setEnabled(site.isWritable());
    m_retire->addControl(repoint);
    // The action is about the data source, and the table's selection is of what reads it.
    connect(repoint, &QPushButton::clicked, this, [this, &selection] {
        selection.setItems(this, {m_item});
        selection.whenKnown(this, [this] {
            m_actions.refresh();
            m_actions.find("repoint")->trigger();
        });
    });
    addPage("graph", tr("Graph"), m_graph);
    addPage("impact", tr("Impact"), m_impact);
    addPage("upstream", tr("Upstream"), m_upstream);
    addPage("retire", tr("Retire"), makeRetirementPage());
    addPage("certify", tr("Certify"), m_certify);
    addPage("calculations", tr("Calculations"), lazily([this] { return makeCatalogue(); }));
    addPage("graphql", tr("GraphQL"), lazily([this] { return new GraphqlConsole(m_site, m_actions); }));
    column(this, {panel(row({m_picker, m_tabs, nullptr}, {10, 2, 0, 0}), "header"), m_pages})->setStretch(1, 1);
    setFocusProxy(m_pages);

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        if (index != m_pages->currentIndex()) {
            m_navigator.go({"lineage", m_sections[index], m_item});
        }
    });
    connect(m_picker, &ItemPicker::picked, this, [this](const ItemRef& item) {
        m_navigator.go(
            {"lineage",
             m_sections[m_pages->currentIndex() <= m_sections.indexOf("certify") ? m_pages->currentIndex() : 0], item});
    });
    for (const char* section : {"retire", "certify"}) {
        m_tabs->setTabVisible(int(m_sections.indexOf(section)), false);
    }
    connect(m_withParts, &QCheckBox::toggled, this, &LineageWorkspace::setSources);
    connect(&sync, &SyncDriver::finished, this, [this] { showItem(); });
}

std::optional<Location> LineageWorkspace::locate(const Record& record) {
    return hasLineage(record.stream()) ? std::optional(Location{"lineage", "graph", record.ref()}) : std::nullopt;
}

void LineageWorkspace::showLocation(const Location& location) {
    if (!location.item.isNull() && location.item != m_item) {
        setItem(location.item);
    } else if (m_item.isNull()) {
        showItem();
    }
    if (!location.section.isEmpty()) {
        m_pages->setCurrentIndex(int(m_sections.indexOf(location.section)));
        m_tabs->setCurrentIndex(m_pages->currentIndex());
    }
    m_navigator.amend({"lineage", m_sections[m_pages->currentIndex()], m_item});
}

void LineageWorkspace::addPage(const QString& section, const QString& title, QWidget* page) {
    m_sections << section;
    m_tabs->addTab(title);
    m_pages->addWidget(page);
}

QWidget* LineageWorkspace::makeRetirementPage() {
    auto* message = new QPlainTextEdit;
    message->setObjectName("message");
    message->setAccessibleName(tr("Message to the owner"));
    message->setPlaceholderText(tr("Select a row for the message to its owner. An export holds them all."));
    QLabel* address = plainLabel({}, "muted");
    QPushButton* copy = button("copyMessage", tr("Copy message"));
    QVBoxLayout* side = column(nullptr, {message, panel(row({address, nullptr, copy}, {0, 8, 0, 0}))});
    side->setContentsMargins(10, 10, 10, 8);
    Splitter* splitter =
        m_tables.splitter("retire", Qt::Vertical)->withPanes(m_retire, panel(side, "sheet"), {400, 230});
    TableView* table = &m_retire->table();
    const auto showMessage = [=, shown = std::make_shared<QString>()] {
        const QModelIndex index = table->currentIndex().isValid() ? table->currentIndex() : table->model()->index(0, 0);
        // The same text again would undo what the person has typed into it.
        if (const QString text = table->cell(index, "message").toString(); std::exchange(*shown, text) != text) {
            message->setPlainText(text);
        }
        address->setText(table->cell(index, "owner_email").toString());
    };
    connect(table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, showMessage);
    connect(table, &TableView::chosen, message, showMessage);
    connect(copy, &QPushButton::clicked, this,
            [message] { QApplication::clipboard()->setText(message->toPlainText()); });
    return splitter;
}

QWidget* LineageWorkspace::makeCatalogue() {
    auto* browser = m_tables.browser();
    browser->setStreams(streams({Kind::Formula}));
    browser->setQuery({.streams = streams({Kind::Formula}), .sort = "name"});
    const auto save = [this, browser] {
        askWhereToSave(
            this, tr("Calculations"), {tr("HTML (*.html)")}, [this, view = &browser->view()](const QString& path) {
                const auto write = [query = view->records().query()](Database& database, const ExportWish& wish) {
                    return exportCatalogue(database, query, wish.path);
                };
                saveRows(m_site, this, {.caveat = view->caveat(), .write = write}, {path});
            });
    };
    m_actions.add(this, {.id = "exportCatalogue",
                         .text = tr("Export as a page…"),
                         .icon = "filetype-html",
                         .run = save,
                         .isEnabled = [browser] { return browser->isVisible(); },
                         .contextual = true});
    browser->setButtons({"exportCatalogue"});
    return browser;
}

void LineageWorkspace::setItem(const ItemRef& item) {
    m_item = item;
    m_graph->setItem(item);
    setSources();
    showItem();
}

void LineageWorkspace::showItem() {
    if (m_item.isNull()) {
        m_site.read(this, busiestTable, [this](const ItemRef& table) {
            if (m_item.isNull() && !table.isNull() && !m_picker->isModified()) {
                setItem(table);
            }
        });
        return;
    }
    m_site.read(
        this, [item = m_item](Database& database) { return findRecord(database, item); },
        [this](const Record& record) {
            if (record.isNull() || record.ref() != m_item || std::exchange(m_shownItem, m_item) == m_item) {
                return;
            }
            m_picker->setItem(record);
            for (const char* section : {"retire", "certify"}) {
                m_tabs->setTabVisible(int(m_sections.indexOf(section)), record[field::kind] == "datasource");
            }
            m_withParts->setChecked(record[field::kind] == "field" || record.kind() == Kind::Formula);
        });
}

void LineageWorkspace::setSources() {
    const auto about = [item = m_item](const std::function<Report(Database&, const QList<qint64>&)>& make) {
        return [item, make](Database& database) {
            const QList<qint64> roots = nodesOf(database, item);
            Report report = make(database, roots);
            report.summary = roots.isEmpty() ? notInLineage() : report.summary;
            return report;
        };
    };
    m_impact->setSource(about([withParts = m_withParts->isChecked()](Database& database, const QList<qint64>& roots) {
        const Report report = impactReport(database, roots, Direction::Down);
        return withAudience(database, withParts ? report : withoutParts(report));
    }));
    m_upstream->setSource(about(
        [](Database& database, const QList<qint64>& roots) { return impactReport(database, roots, Direction::Up); }));
    m_retire->setSource(about([](Database& database, const QList<qint64>& roots) {
        return withAudience(database, retirementReport(database, roots.value(0)));
    }));
    m_certify->setSource(about([](Database& database, const QList<qint64>& roots) {
        return withAudience(database, certificationReport(database, roots.value(0)));
    }));
}

void addLineageActions(Actions& actions, Navigator& navigator, Selection& selection, QWidget* owner) {
    actions.add(
        owner,
        {.id = "showLineage",
         .menu = Menu::Go,
         .text = Tr::tr("Show lineage"),
         .icon = "diagram-3",
         .shortcut = Qt::CTRL | Qt::Key_L,
         .run = [&navigator, &selection] { navigator.go({"lineage", "graph", selection.only().ref()}); },
         .isEnabled = [&selection] { return !selection.only().isNull() && hasLineage(selection.only().stream()); },
         .contextual = true});
}

} // namespace tw
