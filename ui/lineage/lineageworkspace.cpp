#include "ui/lineage/lineageworkspace.h"

#include "services/core/text.h"
#include "services/lineage/catalogue.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"
#include "ui/dialogs/savefile.h"
#include "ui/lineage/graphpage.h"
#include "ui/lineage/graphqlconsole.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/browser.h"
#include "ui/widgets/dataview.h"
#include "ui/widgets/filterbar.h"
#include "ui/widgets/itempicker.h"
#include "ui/widgets/recordview.h"
#include "ui/widgets/reportview.h"
#include "ui/widgets/splitter.h"

#include <QApplication>
#include <QClipboard>
#include <QToolButton>

namespace tw {

LineageWorkspace::LineageWorkspace(Shell& shell)
    : m_shell(shell), m_tabs(tabBar("lineageTabs", tr("Lineage"))), m_pages(new QStackedWidget),
      m_picker(new ItemPicker(shell.site, {Kind::Datasource, Kind::Flow, Kind::Workbook, Kind::View, Kind::LineageNode},
                              tr("A table, column, field, data source or workbook"))),
      m_graph(new GraphPage(shell)), m_impact(new ReportView(shell, tr("Impact"))),
      m_upstream(new ReportView(shell, tr("Upstream"))), m_retire(new ReportView(shell, tr("Retirement"))),
      m_certify(new ReportView(shell, tr("Certification"))), m_withParts(new QCheckBox(tr("Fields and sheets too"))) {
    m_picker->setObjectName("lineageItem");
    m_picker->setFixedWidth(460);
    m_withParts->setObjectName("withParts");
    m_impact->addControl(m_withParts);
    addPage("graph", tr("Graph"), m_graph);
    addPage("impact", tr("Impact"), m_impact);
    addPage("upstream", tr("Upstream"), m_upstream);
    addPage("retire", tr("Retire"), makeRetirementPage());
    addPage("certify", tr("Certify"), m_certify);
    addPage("calculations", tr("Calculations"), lazily([this] { return makeCatalogue(); }));
    addPage("graphql", tr("GraphQL"), lazily([&shell] { return new GraphqlConsole(shell); }));
    column(this, {panel(row({m_picker, m_tabs, nullptr}, {10, 2, 0, 0}), "header"), m_pages})->setStretch(1, 1);
    setFocusProxy(m_pages);

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        if (index != m_pages->currentIndex()) {
            m_shell.navigator.go({"lineage", m_sections[index], m_item});
        }
    });
    connect(m_picker, &ItemPicker::picked, this, [this](const ItemRef& item) {
        m_shell.navigator.go(
            {"lineage",
             m_sections[m_pages->currentIndex() <= m_sections.indexOf("certify") ? m_pages->currentIndex() : 0], item});
    });
    for (const char* section : {"retire", "certify"}) {
        m_tabs->setTabVisible(int(m_sections.indexOf(section)), false);
    }
    connect(m_withParts, &QCheckBox::toggled, this, &LineageWorkspace::setSources);
    connect(&shell.sync, &SyncDriver::finished, this, [this] { setItem(m_item); });
}

std::optional<Location> LineageWorkspace::locate(const Record& record) {
    return hasLineage(record.stream()) ? std::optional(Location{"lineage", "graph", record.ref()}) : std::nullopt;
}

void LineageWorkspace::showLocation(const Location& location) {
    setItem(location.item.isNull() ? m_item : location.item);
    if (!location.section.isEmpty()) {
        m_pages->setCurrentIndex(int(m_sections.indexOf(location.section)));
        m_tabs->setCurrentIndex(m_pages->currentIndex());
    }
    m_shell.navigator.amend({"lineage", m_sections[m_pages->currentIndex()], m_item});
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
        (new Splitter(m_shell.settings, "retire", Qt::Vertical))->withPanes(m_retire, panel(side, "sheet"), {400, 230});
    TableView* table = &m_retire->table();
    const auto showMessage = [=] {
        const QModelIndex index = table->currentIndex().isValid() ? table->currentIndex() : table->model()->index(0, 0);
        message->setPlainText(table->cell(index, "message").toString());
        address->setText(table->cell(index, "owner_email").toString());
    };
    connect(table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, showMessage);
    connect(table->model(), &QAbstractItemModel::modelReset, message, showMessage);
    connect(copy, &QPushButton::clicked, this,
            [message] { QApplication::clipboard()->setText(message->toPlainText()); });
    return splitter;
}

QWidget* LineageWorkspace::makeCatalogue() {
    auto* browser = new Browser(m_shell);
    browser->setStreams(streams({Kind::Formula}));
    browser->setQuery({.streams = streams({Kind::Formula}), .sort = "name"});
    const auto save = [this, browser] {
        askWhereToSave(this, tr("Calculations"), {tr("HTML (*.html)")},
                       [this, view = &browser->view()](const QString& path) {
                           saveRows(
                               m_shell, this, path,
                               [query = view->records().query()](Database& database, const QString& file) {
                                   return exportCatalogue(database, query, file);
                               },
                               view->caveat());
                       });
    };
    m_shell.actions.add(this, {.id = "exportCatalogue",
                               .text = tr("Export as a page…"),
                               .icon = "filetype-html",
                               .run = save,
                               .isEnabled = [browser] { return browser->isVisible(); },
                               .contextual = true});
    browser->addButton(m_shell.actions.buttonFor("exportCatalogue"));
    return browser;
}

void LineageWorkspace::setItem(const ItemRef& item) {
    Database& database = m_shell.site.database();
    if (item.isNull()) {
        m_shell.read(this, busiestTable, [this](const ItemRef& table) {
            if (m_item.isNull() && !table.isNull() && !m_picker->isModified()) {
                setItem(table);
            }
        });
    }
    if (std::exchange(m_item, item) == item) {
        return;
    }
    const Record record = findRecord(database, m_item);
    m_picker->setItem(record);
    m_graph->setItem(m_item);
    for (const char* section : {"retire", "certify"}) {
        m_tabs->setTabVisible(int(m_sections.indexOf(section)), record[field::kind] == "datasource");
    }
    m_withParts->setChecked(record[field::kind] == "field" || m_item.stream == &stream(Kind::Formula));
    setSources();
}

void LineageWorkspace::setSources() {
    const auto about = [item = m_item](const std::function<Report(Database&, const QList<qint64>&)>& make) {
        return [item, make](Database& database) {
            const QList<qint64> roots = nodesOf(database, item);
            Report report = make(database, roots);
            report.summary = roots.isEmpty() ? tr("Lineage does not have this item.") : report.summary;
            return report;
        };
    };
    m_impact->setSource(about([withParts = m_withParts->isChecked()](Database& database, const QList<qint64>& roots) {
        const Report report = impactReport(database, roots, Direction::Down);
        return withParts ? report : withoutParts(report);
    }));
    m_upstream->setSource(about(
        [](Database& database, const QList<qint64>& roots) { return impactReport(database, roots, Direction::Up); }));
    m_retire->setSource(about(
        [](Database& database, const QList<qint64>& roots) { return retirementReport(database, roots.value(0)); }));
    m_certify->setSource(about(
        [](Database& database, const QList<qint64>& roots) { return certificationReport(database, roots.value(0)); }));
}

} // namespace tw
