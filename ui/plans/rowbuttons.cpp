#include "ui/plans/rowbuttons.h"

#include "models/policyfile.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/fixes/fixes.h"
#include "ui/plans/operationform.h"

namespace tw {

void forRows(QAbstractButton* pressed, OpenSite& site, TableView* table,
             const std::function<void(const QList<Record>&)>& run, const QString& onlyIf) {
    pressed->setEnabled(false);
    QObject::connect(table, &TableView::chosen, pressed, [=, &site] {
        const QList<int> rows = table->selectedRowNumbers();
        const auto fits = [&](int row) { return onlyIf.isEmpty() || table->cell(row, onlyIf).toBool(); };
        pressed->setEnabled(site.isWritable() && !rows.isEmpty() && std::ranges::all_of(rows, fits));
    });
    QObject::connect(pressed, &QAbstractButton::clicked, table, [=, &site] {
        QList<Finding> rows;
        for (const int row : table->selectedRowNumbers()) {
            rows << Finding{.item = {findKind(table->cell(row, "kind").toString()), table->cell(row, "id").toString()}};
        }
        site.read(
            table, [rows](Database& database) { return itemsOf(database, rows); },
            [run](const QList<Record>& items) {
                if (!items.isEmpty()) {
                    run(items);
                }
            });
    });
}

void forNamedRow(QAbstractButton* pressed, TableView* table, const std::function<void(const QString&)>& run) {
    pressed->setEnabled(false);
    QObject::connect(table, &TableView::chosen, pressed,
                     [=] { pressed->setEnabled(table->selectedRowNumbers().size() == 1); });
    QObject::connect(pressed, &QAbstractButton::clicked, table, [=] { run(table->selectedCell("name").toString()); });
}

void openFix(OpenSite& site, QWidget* parent, const PolicyFile& policy, const QString& rule,
             const QList<Record>& items) {
    site.read(
        parent, [rule, read = policy.reader()](Database&) { return FindingReason{rule, read().limitsFor(rule)}; },
        [&site, parent, items](const FindingReason& reason) {
            const Operation operation = fixFor(catalog(), reason)->operation;
            openOperation(site, parent, operation, operation.entries.value(0), items);
        });
}

} // namespace tw
