#include "ui/widgets/reportview.h"

#include "services/lineage/lookup.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/dataview.h"

#include <QToolButton>

namespace tw {

ReportView::ReportView(Shell& shell, const QString& name, Size size, QWidget* parent)
    : QWidget(parent), m_shell(shell), m_summary(wrappedLabel()), m_controls(row({m_summary}, {12, 7, 10, 7})),
      m_caveat(new Banner), m_table(new TableView(name, TableModel::Style::Readable)),
      m_reloader(shell.site, [this]() -> Reloader::Read {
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
        m_controls->addWidget(shell.actions.buttonFor("exportTable"));
    }
    column(this, {panel(column(nullptr, {panel(m_controls), m_caveat, m_table}), "sheet")});
    setFocusProxy(m_table);
    connect(&m_reloader, &Reloader::failed, this, [this](const QString& message) { present({.caveat = message}); });
    connect(m_table, &QTableView::activated, this, [this, &shell](const QModelIndex& index) {
        const ItemRef item = itemFor(shell.site.database(), m_table->cell(index, "kind").toString(),
                                     m_table->cell(index, "id").toString());
        if (!item.isNull()) {
            shell.navigator.open(item);
        }
    });
    connect(m_table, &QWidget::customContextMenuRequested, this, [this](const QPoint& position) {
        shareSelection();
        m_shell.actions.popUpContextMenu(m_table, m_table->viewport()->mapToGlobal(position));
    });
    if (size == Size::Full) {
        connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ReportView::shareSelection);
    }
}

void ReportView::shareSelection() {
    QList<RowKey> keys;
    for (const int row : m_table->selectedRowNumbers()) {
        const QModelIndex index = m_table->model()->index(row, 0);
        keys << keyOf(m_shell.site.database(),
                      {findKind(m_table->cell(index, "kind").toString()), m_table->cell(index, "id").toString()});
    }
    keys.removeAll(RowKey());
    m_shell.selection.set(m_table, keys);
}

void ReportView::setSource(Source source) {
    // The last item's answer must not pass for this one's.
    present({.summary = tr("Working it out…")});
    m_source = std::move(source);
    m_reloader.restart();
}

void ReportView::addControl(QWidget* control) {
    m_controls->insertWidget(1, control);
}

void ReportView::hideEvent(QHideEvent* event) {

    if (m_shell.selection.source() == m_table && !event->spontaneous()) {
        m_shell.selection.set(nullptr, {});
    }
}

void ReportView::present(const Report& report) {
    m_summary->setText(report.summary);
    m_caveat->say(Tone::Warning, report.caveat);
    m_table->setCaveat(report.caveat);
    m_table->setTable(report.table, report.brief);
}

} // namespace tw
