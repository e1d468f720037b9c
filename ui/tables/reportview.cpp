#include "ui/tables/reportview.h"

#include "services/lineage/lookup.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"

#include <QScopedValueRollback>
#include <QToolButton>

namespace tw {

ReportView::ReportView(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection,
                       const QString& name, Size size)
    : m_selection(selection), m_summary(wrappedLabel()), m_controls(row({m_summary}, {12, 7, 10, 7})),
      m_caveat(new Banner), m_table(new TableView(name, TableModel::Style::Readable)),
      m_reloader(site, [this]() -> Reloader::Read {
          return [this, source = m_source](Database& database) -> Reloader::Apply {
              if (!source) {
                  return [] {};
              }
              return [this, report = source(database)] { present(report); };
          };
      }) {
    m_reloader.followVisibilityOf(this);
    m_summary->setObjectName("summary");
    m_table->setObjectName("report");
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    m_controls->setStretch(0, 1);
    if (size == Size::Full) {
        m_controls->addWidget(m_table->makeFilter());
        m_controls->addWidget(actions.buttonFor("exportTable"));
    }
    column(this, {panel(column(nullptr, {panel(m_controls), m_caveat, m_table}), "sheet")});
    setFocusProxy(m_table);
    connect(&m_reloader, &Reloader::failed, this, [this](const QString& message) { present({.caveat = message}); });
    connect(m_table, &QTableView::activated, this, [this, &site, &navigator](const QModelIndex& index) {
        const auto find = [kind = m_table->cell(index, "kind").toString(), id = m_table->cell(index, "id").toString()](
                              Database& database) { return itemFor(database, kind, id); };
        site.read(this, find, [&navigator](const ItemRef& item) { navigator.open(item); });
    });
    connect(m_table, &QWidget::customContextMenuRequested, this, [this, &actions](const QPoint& position) {
        shareSelection();
        m_selection.whenKnown(this, [this, &actions, position] {
            actions.popUpContextMenu(m_table, m_table->viewport()->mapToGlobal(position));
        });
    });
    if (size == Size::Full) {
        // A click on the selected row changes nothing in the table, but another one may have been used meanwhile.
        connect(m_table, &QTableView::clicked, this, &ReportView::shareSelection);
    }
    connect(m_table, &TableView::chosen, this, [this, size] {
        // A reload must not take the selection from another table.
        const bool isInUse =
            m_selection.source() == m_table || (!m_isPresenting && m_table->selectionModel()->hasSelection());
        if (size == Size::Full && isInUse && isVisible()) {
            shareSelection();
        }
    });
}

void ReportView::shareSelection() {
    QList<ItemRef> items;
    for (const int row : m_table->selectedRowNumbers()) {
        const QVariant several = m_table->cell(row, "ids");
        for (const QString& id : (several.isNull() ? m_table->cell(row, "id") : several).toStringList()) {
            items.append({findKind(m_table->cell(row, "kind").toString()), id});
        }
    }
    if (std::exchange(m_shared, items) != items || m_selection.source() != m_table) {
        m_selection.setItems(m_table, items);
    }
}

void ReportView::setSource(Source source) {
    // The last item's answer must not pass for this one's.
    present({.summary = tr("Working it out…")});
    replaceSource(std::move(source));
}

void ReportView::replaceSource(Source source) {
    m_source = std::move(source);
    m_reloader.restart();
}

void ReportView::addControl(QWidget* control) {
    m_controls->insertWidget(1, control);
}

void ReportView::showEvent(QShowEvent* event) {
    if (!event->spontaneous() && m_selection.source() == nullptr && m_table->selectionModel()->hasSelection()) {
        shareSelection();
    }
}

void ReportView::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) {
        m_selection.clearFrom(m_table);
    }
}

void ReportView::present(const Report& report) {
    const QScopedValueRollback presenting(m_isPresenting, true);
    m_summary->setText(report.summary);
    m_caveat->say(Tone::Warning, report.caveat);
    m_table->setCaveat(report.caveat);
    m_table->setTable(report.table, report.brief);
}

} // namespace tw
