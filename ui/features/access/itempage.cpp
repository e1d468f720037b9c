#include "ui/features/access/itempage.h"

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

ItemPage::ItemPage(OpenSite& site, Tables& tables, Navigator& navigator)
    : m_site(site), m_navigator(navigator),
      m_picker(new ItemPicker(site, {Kind::Project, Kind::Workbook, Kind::Datasource, Kind::Flow, Kind::View},
                              tr("A project, workbook, view, data source or flow"))),
      m_subjects(new QComboBox), m_everybody(new QCheckBox(tr("Also those with no access"))),
      m_inside(new QCheckBox(tr("With all that is inside"))), m_grid(tables.report(tr("Access review"))),
      m_reason(wrappedLabel()), m_rules(tables.report(tr("Rules"), ReportView::Size::Compact)) {
    m_picker->setObjectName("accessItem");
    m_picker->setFixedWidth(460);
    m_subjects->setObjectName("subjects");
    m_subjects->setAccessibleName(tr("Rows"));
    m_subjects->addItems({tr("Users"), tr("Groups")});
    m_grid->table().setObjectName("grid");
    m_grid->table().horizontalHeader()->setStretchLastSection(false);
    m_reason->setObjectName("reason");
    m_inside->setObjectName("inside");
    QPushButton* edit = button("editRules", tr("Edit rules…"));
    QPushButton* refresh = button("readRules", tr("Read rules again"));
    edit->setEnabled(site.isWritable());
    m_rules->addControl(edit);
    m_rules->addControl(refresh);
    QVBoxLayout* upper = column(nullptr, {m_grid, panel(row({m_reason}, {12, 7, 10, 7}), "footer")});
    upper->setStretch(0, 1);
    Splitter* splitter = tables.splitter("access", Qt::Vertical)->withPanes(panel(upper), m_rules, {450, 190});
    column(this,
           {panel(row({m_picker, m_subjects, m_everybody, m_inside, nullptr}, {10, 8, 10, 2}), "sheet"), splitter})
        ->setStretch(1, 1);
    setFocusProxy(m_picker);

    connect(m_picker, &ItemPicker::picked, this,
            [this](const ItemRef& item) { m_navigator.go({"access", "item", item}); });
    connect(m_subjects, &QComboBox::currentIndexChanged, this, &ItemPage::setSources);
    connect(m_everybody, &QCheckBox::toggled, this, &ItemPage::setSources);
    connect(m_inside, &QCheckBox::toggled, this, &ItemPage::setSources);
    // Whoever is looked for by name is often the one who has no access.
    connect(m_grid->findChild<QLineEdit*>("filter"), &QLineEdit::textEdited, this,
            [this] { m_everybody->setChecked(true); });
    connect(edit, &QPushButton::clicked, this, [this] { RuleDialog::edit(m_site, {m_item}, this); });
    connect(refresh, &QPushButton::clicked, this, [this] { readRulesAgain(m_site, this, m_item); });
    connect(m_grid->table().selectionModel(), &QItemSelectionModel::currentChanged, this, &ItemPage::showReason);
    connect(&m_grid->table(), &TableView::chosen, this, &ItemPage::showReason);
    setSources();
}

void ItemPage::setItem(const Record& item) {
    if (std::exchange(m_item, item).ref() != item.ref()) {
        m_picker->setItem(item);
        setSources();
    }
}

void ItemPage::suggestItem(const Record& item) {
    if (m_item.isNull() && !m_picker->isModified()) {
        setItem(item);
    }
}

void ItemPage::showReason() {
    const QModelIndex cell = m_grid->table().currentIndex();
    m_reason->setText(cell.data(MarkRole).isValid()
                          ? m_grid->table().cell(cell, "name").toString() + " · " + cell.data(PlainRole).toString()
                          : tr("Select a cell for its reason."));
}

void ItemPage::setSources() {
    m_rules->setEnabled(!m_item.isNull());
    const bool isProject = !m_item.isNull() && m_item.kind() == Kind::Project;
    const bool rollsUp = isProject && m_inside->isChecked();
    m_inside->setVisible(isProject);
    m_subjects->setDisabled(rollsUp);
    m_everybody->setDisabled(rollsUp);
    m_grid->setSource([id = m_item.id(), subjects = Subjects(m_subjects->currentIndex()),
                       everybody = m_everybody->isChecked(), rollsUp](Database& database) {
        if (id.isEmpty()) {
            return Report{.summary = tr("Choose an item above.")};
        }
        return rollsUp ? projectAccess(database, id, "Read") : accessGrid(database, id, subjects, everybody);
    });
    m_rules->setSource(
        [id = m_item.id()](Database& database) { return id.isEmpty() ? Report() : rulesReport(database, id); });
}

} // namespace tw
