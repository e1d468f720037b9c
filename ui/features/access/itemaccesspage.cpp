#include "ui/features/access/itemaccesspage.h"

#include "services/access/capabilities.h"
#include "services/access/reports.h"
#include "ui/features/access/access.h"
#include "ui/features/access/ruledialog.h"
#include "ui/forms/itempicker.h"
#include "ui/kit/basics.h"
#include "ui/kit/splitter.h"
#include "ui/kit/tableview.h"
#include "ui/tables/reportview.h"
#include "ui/tables/tables.h"

#include <QHeaderView>

namespace tw {

ItemAccessPage::ItemAccessPage(OpenSite& site, Tables& tables, Navigator& navigator, const Record& item)
    : m_site(site), m_navigator(navigator), m_item(item),
      m_picker(new ItemPicker(site, {Kind::Project, Kind::Workbook, Kind::Datasource, Kind::Flow, Kind::View},
                              tr("A project, workbook, view, data source or flow"))),
      m_subjects(new QComboBox), m_capability(new QComboBox),
      m_everybody(new QCheckBox(tr("Include those with no access"))),
      m_inside(new QCheckBox(tr("Include the project's content"))), m_grid(tables.report(tr("Access review"))),
      m_reason(wrappedLabel()), m_rules(tables.report(tr("Permission rules"), ReportView::Size::Compact)) {
    m_picker->setObjectName("accessItem");
    m_picker->setMinimumWidth(300);

    m_capability->setObjectName("capability");
    m_capability->setAccessibleName(tr("Capability"));
    m_capability->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_capability->setMaxVisibleItems(24);
    offerCapabilities();
    connect(m_capability, &QComboBox::activated, this, &ItemAccessPage::setSources);
    m_subjects->setObjectName("subjects");
    m_subjects->setAccessibleName(tr("Rows"));
    m_subjects->addItems({tr("Users"), tr("Groups")});
    m_grid->table().setObjectName("grid");
    m_grid->table().horizontalHeader()->setStretchLastSection(false);
    m_reason->setObjectName("reason");
    m_inside->setObjectName("inside");
    QToolButton* edit = m_rules->footer().addButton("editRules", tr("Edit permissions…"), "pencil");
    const QToolButton* refresh = m_rules->footer().addButton("readRules", tr("Read permissions again"), "arrow-repeat");
    edit->setEnabled(site.isWritable());

    QVBoxLayout* upper = column(nullptr, {m_grid, panel(row({m_reason}, {12, 7, 10, 7}), "footer")});
    upper->setStretch(0, 1);
    Splitter* splitter = tables.splitter("access", Qt::Vertical)->withPanes(panel(upper), m_rules, {450, 160});
    column(this,
           {panel(row({m_picker, m_subjects, m_capability, m_everybody, m_inside, nullptr}, {10, 8, 10, 2}), "sheet"),
            splitter})
        ->setStretch(1, 1);
    m_picker->setVisible(item.isNull());
    setFocusProxy(item.isNull() ? static_cast<QWidget*>(m_picker) : m_grid);

    connect(m_picker, &ItemPicker::picked, this,
            [this](const ItemRef& picked) { m_navigator.go({.page = "access", .item = picked}); });
    connect(m_subjects, &QComboBox::currentIndexChanged, this, &ItemAccessPage::setSources);
    connect(m_everybody, &QCheckBox::toggled, this, &ItemAccessPage::setSources);
    connect(m_inside, &QCheckBox::toggled, this, &ItemAccessPage::setSources);
    // A user who is searched for by name is often one who has no access.
    connect(m_grid->findChild<QLineEdit*>("filter"), &QLineEdit::textEdited, this,
            [this] { m_everybody->setChecked(true); });
    connect(edit, &QToolButton::clicked, this, [this] { RuleDialog::edit(m_site, {m_item}, this); });
    connect(refresh, &QToolButton::clicked, this, [this] { readRulesAgain(m_site, this, m_item); });
    connect(m_grid->table().selectionModel(), &QItemSelectionModel::currentChanged, this, &ItemAccessPage::showReason);
    connect(&m_grid->table(), &TableView::chosen, this, &ItemAccessPage::showReason);
    setSources();
}

void ItemAccessPage::setItem(const Record& item) {
    if (std::exchange(m_item, item).ref() != item.ref()) {
        m_picker->setItem(item);
        offerCapabilities();
        setSources();
    }
}

void ItemAccessPage::showLocation(const Location& location) {
    const auto find = [item = location.item](Database& database) {
        // Until an item is chosen, the most viewed workbook is a place to start.
        const Query mostViewed{
            .streams = streams({Kind::Workbook}), .sort = "total_view_count", .descending = true, .limit = 1};
        return item.isNull() ? selectRecords(database, mostViewed).value(0) : findRecord(database, item);
    };
    m_site.read(this, find, [this, isChosen = !location.item.isNull()](const Record& item) {
        if (!item.isNull() && (isChosen || (m_item.isNull() && !m_picker->isModified()))) {
            setItem(item);
        }
    });
}

void ItemAccessPage::showReason() {
    const QModelIndex cell = m_grid->table().currentIndex();
    m_reason->setText(cell.data(MarkRole).isValid()
                          ? m_grid->table().cell(cell, "name").toString() + " · " + cell.data(PlainRole).toString()
                          : tr("Select a cell to see why the capability is allowed or denied."));
}

void ItemAccessPage::offerCapabilities() {
    const QVariant chosen = m_capability->currentData();
    m_capability->clear();
    m_capability->addItem(tr("All capabilities"));
    for (const Capability& each : m_item.isNull() ? QList<Capability>() : capabilitiesOf(m_item.kind())) {
        m_capability->addItem(each.label, each.name);
    }
    m_capability->setCurrentIndex(std::max(0, m_capability->findData(chosen)));
}

void ItemAccessPage::setSources() {
    m_rules->setEnabled(!m_item.isNull());
    const bool isProject = !m_item.isNull() && m_item.kind() == Kind::Project;
    const bool rollsUp = isProject && m_inside->isChecked();
    m_inside->setVisible(isProject);
    m_subjects->setDisabled(rollsUp);
    m_everybody->setDisabled(rollsUp);
    m_capability->setDisabled(rollsUp);
    m_grid->setSource([id = m_item.id(), subjects = Subjects(m_subjects->currentIndex()),
                       everybody = m_everybody->isChecked(), only = m_capability->currentData().toString(),
                       rollsUp](Database& database) {
        if (id.isEmpty()) {
            return Report{.summary = tr("Choose an item above.")};
        }
        return rollsUp ? projectAccess(database, id, "Read") : accessGrid(database, id, subjects, everybody, only);
    });
    m_rules->setSource(
        [id = m_item.id()](Database& database) { return id.isEmpty() ? Report() : rulesReport(database, id); });
}

} // namespace tw
