#include "ui/features/exports/viewdatatab.h"

#include "services/baselines/baselinestore.h"
#include "services/core/text.h"
#include "ui/features/exports/exportdialog.h"
#include "ui/features/exports/sheetview.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"

#include <QHeaderView>
#include <QtConcurrentRun>

namespace tw {

ViewDataTab::ViewDataTab(OpenSite& site, const Record& item)
    : m_site(site), m_item(item), m_view(new QComboBox), m_find(lineEdit("findInData", tr("Find in the rows"))),
      m_filterMenu(new QMenu(this)), m_filters(wrappedLabel({}, "muted")), m_sheets(tabBar("sheetTabs", tr("Sheets"))),
      m_note(new Banner), m_table(new SheetView), m_count(plainLabel({}, "muted")) {
    QToolButton* filter = toolButton("filterData", tr("Filter"), "funnel");
    QToolButton* reload = toolButton("reloadData", tr("Read again"), "arrow-repeat");
    QToolButton* save = toolButton("exportThisData", tr("Export…"), "download");
    m_view->setObjectName("viewOfData");
    m_view->setAccessibleName(tr("View"));
    m_view->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_view->setMinimumContentsLength(22);
    m_find->setAccessibleName(tr("Find in the rows"));
    m_filters->setContentsMargins(12, 0, 12, 6);
    m_filterMenu->setObjectName("dataFilters");
    QVBoxLayout* layout = column(nullptr, {panel(row({m_view, m_find, filter}, {10, 8, 8, 6})), m_filters,
                                           panel(row({m_sheets}, {8, 0, 0, 0})), m_note, m_table,
                                           panel(row({m_count, nullptr, reload, save}, {12, 4, 8, 4}))});
    layout->setStretch(4, 1);
    column(this, {panel(layout, "sheet")});
    m_view->setVisible(item.kind() == Kind::Workbook);
    m_filters->hide();
    m_sheets->hide();
    setFocusProxy(m_table);

    connect(m_view, &QComboBox::currentIndexChanged, this, &ViewDataTab::readView);
    connect(reload, &QToolButton::clicked, this, &ViewDataTab::readView);
    connect(m_sheets, &QTabBar::currentChanged, this, &ViewDataTab::showSheet);
    connect(m_find, &QLineEdit::textChanged, this, &ViewDataTab::showRows);
    connect(m_table->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &ViewDataTab::showRows);
    connect(m_filterMenu, &QMenu::aboutToShow, this, &ViewDataTab::fillFilterMenu);
    connect(filter, &QToolButton::clicked, this,
            [this, filter] { m_filterMenu->popup(filter->mapToGlobal(filter->rect().bottomLeft())); });
    connect(save, &QToolButton::clicked, this, &ViewDataTab::exportView);
    save->setEnabled(false);
    m_table->setEmptyText(tr("Waiting for Tableau…"));
    site.launcher().start(
        this, [&site, item](const std::stop_token& stop) { return readViewsAmong(&site, {item}, stop); },
        [this, save](const QList<Record>& views) {
            m_views = views;
            save->setEnabled(true);
            m_table->setEmptyText(tr("This workbook has no views that you have permission to see."));
            for (const Record& view : views) {
                m_view->addItem(view.name());
            }
        },
        [this](const Error& error) { fail(error); });
}

void ViewDataTab::exportView() {
    auto* dialog = new ExportDialog(m_site, {m_item}, m_views, this);
    dialog->startFrom(m_view->currentIndex(), m_choice.filters, m_choice.search);
    dialog->open();
}

void ViewDataTab::readView() {
    if (m_views.isEmpty()) {
        return;
    }
    m_browsed = {};
    m_folder = BaselineStore(m_site.cache().path()).makeScratch();
    while (m_sheets->count() > 0) {
        m_sheets->removeTab(0);
    }
    showSheet();
    m_table->setEmptyText(tr("Waiting for Tableau to run the view…"));
    m_reading = std::make_unique<QObject>();
    m_site.launcher().start(
        m_reading.get(),
        [site = &m_site, view = m_views[m_view->currentIndex()], folder = m_folder](const std::stop_token& stop) {
            return browseView(site, view, folder->filePath("sheet-"), stop);
        },
        [this](const BrowsedView& browsed) {
            m_browsed = browsed;
            for (const BrowsedSheet& sheet : browsed.sheets) {
                m_sheets->addTab(withoutMnemonics(shortened(sheet.name, 30)));
            }
        },
        [this](const Error& error) { fail(error); });
}

void ViewDataTab::showSheet() {
    const BrowsedSheet sheet = currentSheet();
    m_sheets->setVisible(m_browsed.sheets.size() > 1);
    m_note->say(sheet.failure.isEmpty() ? Tone::Warning : Tone::Bad,
                sheet.failure.isEmpty() ? m_browsed.note : sheet.failure);
    m_table->setRows({}, {});
    m_table->setEmptyText({});
    m_table->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    showRows();
}

void ViewDataTab::fillFilterMenu() {
    qDeleteAll(m_filterMenu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    m_filterMenu->clear();
    const BrowsedSheet sheet = currentSheet();
    for (qsizetype column = 0; column < sheet.values.size(); ++column) {
        const QString field = sheet.file.header()[column];
        QMenu* values = m_filterMenu->addMenu(withoutMnemonics(shortened(field, 40)));
        for (const QString& value : sheet.values[column].mid(0, BrowsedSheet::mostValues)) {
            QAction* choice =
                values->addAction(value.isEmpty() ? tr("(empty)") : withoutMnemonics(shortened(value, 50)));
            choice->setCheckable(true);
            choice->setChecked(m_choice.filters.contains(ViewFilter{field, value}));
            connect(choice, &QAction::toggled, this,
                    [this, filter = ViewFilter{field, value}](bool isOn) { setFilter(filter, isOn); });
        }
        if (sheet.values[column].size() > BrowsedSheet::mostValues) {
            values->addAction(tr("For other values, use Find"))->setEnabled(false);
        }
    }
    m_filterMenu->addSeparator();
    m_filterMenu
        ->addAction(tr("Clear the filters"), this,
                    [this] {
                        m_choice.filters.clear();
                        showRows();
                    })
        ->setEnabled(!m_choice.filters.isEmpty());
}

void ViewDataTab::setFilter(const ViewFilter& filter, bool isOn) {
    m_choice.filters.removeAll(filter);
    if (isOn) {
        m_choice.filters << filter;
    }
    showRows();
}

void ViewDataTab::showRows() {
    const BrowsedSheet sheet = currentSheet();
    const QHeaderView* header = m_table->horizontalHeader();
    m_choice.search = m_find->text().trimmed();
    m_choice.sortColumn =
        header->sortIndicatorSection() < sheet.file.header().size() ? header->sortIndicatorSection() : -1;
    m_choice.descending = header->sortIndicatorOrder() == Qt::DescendingOrder;
    QStringList words;
    for (const ViewFilter& filter : std::as_const(m_choice.filters)) {
        const bool applies = sheet.file.rowCount() == 0 || sheet.file.header().contains(filter.field);
        words << (applies ? tr("%1 is %2") : tr("%1 is %2 (not applied, since this sheet has no such column)"))
                     .arg(filter.field, inQuotes(filter.value));
    }
    m_filters->setText(words.join(" · "));
    m_filters->setVisible(!words.isEmpty());
    m_choosing = std::make_unique<QObject>();
    m_count->clear();
    m_table->setFiltered(false);
    if (m_browsed.sheets.isEmpty() || !sheet.failure.isEmpty()) {
        return;
    }
    m_count->setText(tr("Working…"));
    m_site.launcher().start(
        m_choosing.get(),
        [file = sheet.file, choice = m_choice, folder = m_folder](const std::stop_token& stop) {
            return awaited(QtConcurrent::run(chooseRows, file, choice, stop));
        },
        [this, file = sheet.file](const QList<qint64>& rows) {
            m_table->setRows(file, rows);
            m_table->setEmptyText(tr("Tableau sent no rows for this sheet."));
            m_table->setFiltered(file.rowCount() > 0);
            m_count->setText(rows.size() == file.rowCount()
                                 ? Tr::tr("%Ln row(s)", nullptr, int(rows.size()))
                                 : tr("%L1 of %L2 rows").arg(rows.size()).arg(file.rowCount()));
        },
        [this](const Error& error) { fail(error); });
}

void ViewDataTab::fail(const Error& error) {
    m_table->setEmptyText({});
    m_count->clear();
    m_note->say(Tone::Bad, error.message());
}

} // namespace tw
