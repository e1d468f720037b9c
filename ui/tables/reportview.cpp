#include "ui/tables/reportview.h"

#include "services/cache/narrowing.h"
#include "services/core/memory.h"
#include "services/lineage/lookup.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"
#include "ui/tables/filterbar.h"

#include <QScopedValueRollback>
#include <QToolButton>
#include <QtConcurrentRun>

namespace tw {

ReportView::ReportView(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection,
                       const QString& name, Size size)
    : m_selection(selection), m_summary(wrappedLabel()), m_controls(row({}, {10, 8, 10, 6})), m_caveat(new Banner),
      m_table(new TableView(name, size == Size::Exact ? TableModel::Style::Exact : TableModel::Style::Readable)),
      m_filters(new FilterBar([this, &site](const QString& key, QObject* context, const auto& offer) {
          site.read(
              context,
              [table = m_table->rows().table(), key](Database& database) { return textsIn(database, table, key); },
              offer);
      })),
      m_footer(new TableFooter(actions, selection, m_table)), m_reloader(site, [this] { return prepare(); }) {
    m_reloader.followVisibilityOf(this);
    m_summary->setObjectName("summary");
    m_table->setObjectName("report");
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    QVBoxLayout* layout = column(nullptr, {panel(m_controls), m_filters->chips(), m_caveat, m_table, m_footer});
    layout->setStretch(3, 1);
    column(this, {panel(layout, "sheet")});
    m_controls->addWidget(m_filters);
    m_controls->addWidget(m_summary, 1);
    m_controls->setSpacing(10);
    m_filters->setFixedWidth(300);
    if (size == Size::Compact) {
        m_filters->hide();
        m_footer->hide();
    } else {
        m_footer->addUsualButtons();
    }
    setFocusProxy(m_table);
    connect(&m_reloader, &Reloader::failed, this,
            [this](const QString& message) { present({.caveat = message}, Tone::Bad); });
    connect(&m_reloader, &Reloader::loaded, this, &ReportView::answered);
    connect(m_filters, &FilterBar::rowsWanted, this, [this] { focusRows(m_table); });
    connect(m_filters, &FilterBar::changed, this, [this] {
        m_table->setSearch(m_filters->search());
        showSummary();
        if (m_filters->conditions() != m_conditions) {
            m_reloader.restart();
        }
    });
    connect(m_table, &QTableView::activated, this, [this, &site, &navigator](const QModelIndex& index) {
        const auto find = [kind = m_table->cell(index, field::kind).toString(),
                           item = m_table->selectedItems().value(0)](Database& database) {
            const ItemRef listed = itemWithId(database, item.id);
            return listed.isNull() ? itemFor(database, kind, item.id) : listed;
        };
        site.read(this, find, [&navigator](const ItemRef& item) { navigator.open(item); });
    });
    connect(m_table, &QWidget::customContextMenuRequested, this, [this, &actions](const QPoint& position) {
        shareSelection();
        m_selection.whenKnown(this, [this, &actions, position] {
            actions.popUpContextMenu(m_table, m_table->viewport()->mapToGlobal(position));
        });
    });
    if (size != Size::Compact) {
        // A click on the selected row changes nothing in the table, but another one may have been used meanwhile.
        connect(m_table, &QTableView::clicked, this, &ReportView::shareSelection);
    }
    connect(m_table, &TableView::chosen, this, [this, size] {
        showSummary();
        // A reload must not take the selection from another table.
        const bool isInUse =
            m_selection.source() == m_table || (!m_isPresenting && m_table->selectionModel()->hasSelection());
        if (size != Size::Compact && isInUse && isVisible()) {
            shareSelection();
        }
    });
}

void ReportView::shareSelection() {
    const QList<ItemRef> items = m_table->selectedItems();
    if (std::exchange(m_shared, items) != items || m_selection.source() != m_table) {
        m_selection.setItems(m_table, items);
    }
}

void ReportView::setSource(Source source) {
    // Clear the table, so that the previous item's answer is not mistaken for this item's.
    present({.summary = tr("Loading…")});
    replaceSource(std::move(source));
}

void ReportView::replaceSource(Source source) {
    m_source = std::move(source);
    m_reloader.restart();
}

void ReportView::addControl(QWidget* control) {
    m_controls->addWidget(control);
}

void ReportView::showEvent(QShowEvent* event) {
    if (!event->spontaneous()) {
        dropOthersRows();
    }
    if (!event->spontaneous() && m_selection.source() == nullptr && m_table->selectionModel()->hasSelection()) {
        shareSelection();
    }
}

void ReportView::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) {
        m_selection.clearFrom(m_table);
        m_hidden.start();
    }
}

Reloader::Read ReportView::prepare() {
    m_conditions = m_filters->conditions();
    return [this, source = m_source, conditions = m_conditions](Database& database) -> Reloader::Apply {
        if (!source) {
            return [] {};
        }
        Report report = source(database);
        if (report.query) {
            report.table = tableOf(database, report);
            report.query.reset();
        }
        // Another subject can have other columns, and the chips that do not fit those are dropped.
        QList<Condition> fitting = conditions;
        fitting.removeIf(
            [&report](const Condition& each) { return !problemWith(report.table.columns, each).isEmpty(); });
        return [this, left = narrowed(database, report, {fitting})] { present(left); };
    };
}

void ReportView::present(const Report& report, Tone tone) {
    if (!report.table.columns.isEmpty()) {
        m_filters->setColumns(report.table.columns, report.brief);
    }
    const QScopedValueRollback presenting(m_isPresenting, true);
    m_summaryText = forTheWindow(report.summary);
    m_caveat->say(tone, report.caveat);
    m_table->setCaveat(report.caveat);
    m_table->setTable(report.table, report.brief);
    showSummary();
}

void ReportView::dropOthersRows() {
    constexpr qsizetype manyRows = 10'000;
    QList<ReportView*> others = window()->findChildren<ReportView*>();
    others.removeIf(
        [this](const ReportView* other) { return other == this || other->isVisible() || !other->m_hidden.isValid(); });
    std::ranges::sort(others, std::less(), &ReportView::m_hidden);
    for (ReportView* other : others.first(std::max<qsizetype>(0, others.size() - 1))) {
        if (other->m_table->rows().table().rows.size() > manyRows) {
            other->dropRows();
        }
    }
}

void ReportView::dropRows() {
    auto doomed = std::make_shared<Table>(m_table->rows().table());
    setSource(m_source);
    // Freeing so many rows would stall the GUI thread.
    std::ignore = QtConcurrent::run([last = std::move(doomed)] {
        *last = {};
        returnFreeMemory();
    });
}

void ReportView::showSummary() {
    // With no rows, the summary stands in their place.
    const bool isEmpty = m_table->model()->rowCount() == 0 && !m_filters->isFiltering();
    m_summary->setText(isEmpty ? QString() : m_summaryText);
    m_table->setEmptyText(m_summaryText);
    const qsizetype selected = m_table->selectedRowNumbers().size();
    const QString rows = Tr::tr("%Ln row(s)", nullptr, m_table->model()->rowCount());
    m_footer->setCount(m_table->rows().table().columns.isEmpty() ? QString()
                       : selected > 1                            ? tr("%1 · %L2 selected").arg(rows).arg(selected)
                                                                 : rows);
    m_table->setFiltered(m_filters->isFiltering());
}

} // namespace tw
