#include "ui/features/lineage/lineagepage.h"

#include "services/core/text.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"
#include "services/questions/audience.h"
#include "ui/features/lineage/graphpage.h"
#include "ui/forms/itempicker.h"
#include "ui/kit/basics.h"
#include "ui/kit/splitter.h"
#include "ui/kit/tableview.h"
#include "ui/tables/reportview.h"
#include "ui/tables/tables.h"

#include <QApplication>
#include <QClipboard>
#include <QToolButton>

namespace tw {

LineagePage::LineagePage(OpenSite& site, Tables& tables, Actions& actions, Navigator& navigator, Selection& selection,
                         SyncDriver& sync)
    : m_site(site), m_tables(tables), m_actions(actions), m_navigator(navigator),
      m_tabs(tabBar("lineageTabs", tr("Lineage"))), m_pages(new QStackedWidget),
      m_picker(new ItemPicker(site, {Kind::Datasource, Kind::Flow, Kind::Workbook, Kind::View, Kind::LineageNode},
                              tr("A table, column, field, data source or workbook"))),
      m_graph(new GraphPage(site, tables, actions, navigator)), m_impact(tables.report(tr("Impact"))),
      m_upstream(tables.report(tr("Upstream"))), m_retire(tables.report(tr("Retirement"))),
      m_certify(tables.report(tr("Certification"))), m_withParts(new QCheckBox(tr("Include fields and sheets"))) {
    m_picker->setObjectName("lineageItem");
    m_picker->setFixedWidth(380);
    m_withParts->setObjectName("withParts");
    m_impact->footer().addActionButtons({"tellOwners"});
    m_retire->footer().addActionButtons({"tellOwners"});
    m_impact->addControl(m_withParts);
    QToolButton* repoint =
        m_retire->footer().addButton("moveWorkbooks", tr("Replace data source…"), "arrow-left-right");
    repoint->setEnabled(site.isWritable());

    // The action needs the data source selected, but the table's rows are the items that use it.
    connect(repoint, &QToolButton::clicked, this, [this, &selection] {
        selection.selectThen(this, m_item, [this] { m_actions.find("repoint")->trigger(); });
    });

    addPage("graph", tr("Graph"), m_graph);
    addPage("impact", tr("What breaks"), m_impact);
    addPage("upstream", tr("What feeds it"), m_upstream);
    addPage("retire", tr("Retire"), makeRetirementPage());
    addPage("certify", tr("Certify"), m_certify);
    column(this, {panel(row({m_picker, m_tabs}, {10, 4, 0, 2}), "header"), m_pages})->setStretch(1, 1);
    setFocusProxy(m_pages);

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        if (index != m_pages->currentIndex()) {
            m_navigator.go({"lineage", m_sections[index], m_item});
        }
    });
    connect(m_picker, &ItemPicker::picked, this,
            [this](const ItemRef& item) { m_navigator.go({"lineage", m_sections[m_pages->currentIndex()], item}); });
    for (const char* section : {"retire", "certify"}) {
        m_tabs->setTabVisible(int(m_sections.indexOf(section)), false);
    }
    connect(m_withParts, &QCheckBox::toggled, this, &LineagePage::setSources);
    connect(&sync, &SyncDriver::finished, this, [this] { showItem(); });
}

QList<PageSpec::Part> LineagePage::parts() {
    return {{"graph", tr("Lineage graph"), tr("A diagram of what feeds an item and what depends on it")},
            {"impact", tr("What breaks"), tr("The impact of changing a table, column, field or data source")},
            {"upstream", tr("What feeds it"), tr("The upstream tables, columns and data sources of an item")},
            {"retire", tr("Retire a data source"), tr("Who is affected if a data source is removed")},
            {"certify", tr("Certify a data source"), tr("Who benefits if a data source is certified")}};
}

std::optional<Location> LineagePage::locate(const Record& record) {
    return hasLineage(record.stream()) ? std::optional(Location{"lineage", "graph", record.ref()}) : std::nullopt;
}

void LineagePage::showLocation(const Location& location) {
    if (!location.item.isNull() && location.item != m_item) {
        setItem(location.item);
    } else if (m_item.isNull()) {
        showItem();
    }
    if (location.item.isNull()) {
        m_picker->setFocus();
    }
    if (!location.part.isEmpty()) {
        m_pages->setCurrentIndex(int(m_sections.indexOf(location.part)));
        m_tabs->setTabVisible(m_pages->currentIndex(), true);
        m_tabs->setCurrentIndex(m_pages->currentIndex());
    }
    m_navigator.amend({"lineage", m_sections[m_pages->currentIndex()], m_item});
}

void LineagePage::addPage(const QString& section, const QString& title, QWidget* page) {
    m_sections << section;
    m_tabs->addTab(title);
    m_pages->addWidget(page);
}

QWidget* LineagePage::makeRetirementPage() {
    auto* message = new QPlainTextEdit;
    message->setObjectName("message");
    message->setAccessibleName(tr("Message to the owner"));
    message->setPlaceholderText(
        tr("Select a row to see the message for its owner. Export the table to get all the messages."));
    QLabel* address = plainLabel({}, "muted");
    QPushButton* copy = button("copyMessage", tr("Copy message"));
    QVBoxLayout* side = column(nullptr, {message, panel(row({address, nullptr, copy}, {0, 8, 0, 0}))});
    side->setContentsMargins(10, 10, 10, 8);
    Splitter* splitter =
        m_tables.splitter("retire", Qt::Vertical)->withPanes(m_retire, panel(side, "sheet"), {400, 230});
    TableView* table = &m_retire->table();
    const auto showMessage = [=, shown = std::make_shared<QString>()] {
        const QModelIndex index = table->currentIndex().isValid() ? table->currentIndex() : table->model()->index(0, 0);
        // Setting the same text again would discard the user's edits to it.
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

void LineagePage::setItem(const ItemRef& item) {
    m_item = item;
    m_graph->setItem(item);
    setSources();
    showItem();
}

void LineagePage::showItem() {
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
            if (m_picker->hasFocus()) {
                m_picker->selectAll();
            }
            for (const char* section : {"retire", "certify"}) {
                m_tabs->setTabVisible(int(m_sections.indexOf(section)), record[field::kind] == "datasource");
            }
            m_withParts->setChecked(record[field::kind] == "field" || record.kind() == Kind::Formula);
        });
}

void LineagePage::setSources() {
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
         .menu = Menu::Show,
         .text = Tr::tr("Show lineage"),
         .icon = "diagram-3",
         .shortcut = Qt::CTRL | Qt::Key_L,
         .run = [&navigator, &selection] { navigator.go({"lineage", "graph", selection.only().ref()}); },
         .isEnabled = [&selection] { return !selection.only().isNull() && hasLineage(selection.only().stream()); },
         .contextual = true,
         .needs = {Kind::Workbook, Kind::Datasource, Kind::Flow, Kind::View, Kind::LineageNode}});
}

} // namespace tw
