#include "ui/window/help.h"

#include "services/core/text.h"
#include "ui/kit/basics.h"
#include "ui/kit/dialog.h"
#include "ui/kit/tableview.h"

namespace tw {

void showShortcuts(QWidget* parent, const Actions& actions) {
    const auto keys = [](const QKeySequence& sequence) { return sequence.toString(QKeySequence::NativeText); };
    Table table{{Tr::tr("Keys"), Tr::tr("What they do")}};
    for (const QAction* action : actions.all()) {
        if (!action->shortcut().isEmpty()) {
            table.rows.append({keys(action->shortcut()), action->text().remove(QChar(0x2026))});
        }
    }
    table.rows.append({keys(QKeySequence::Copy), Tr::tr("Copy the selected rows")});
    table.rows.append({Tr::tr("Down or Enter"), Tr::tr("Move from a filter box to its table")});
    table.rows.append({Tr::tr("Space"), Tr::tr("In a preview, tick or untick the selected steps")});
    table.rows.append({"+  -  0", Tr::tr("In the lineage graph, zoom in, zoom out and fit to the window")});
    auto* dialog = new Dialog(Tr::tr("Keyboard shortcuts"), Tr::tr("Close"), parent);
    auto* list = new TableView(Tr::tr("Keyboard shortcuts"), TableModel::Style::Exact);
    list->setObjectName("shortcuts");
    list->setTable(table);
    dialog->hideCancel();
    dialog->body().addLayout(row({nullptr, list->makeFilter()}));
    dialog->body().addWidget(list);
    dialog->enlarge({560, 700});
    dialog->openToAccept([] {});
}

void showAbout(QWidget* parent) {
    auto* dialog = new Dialog("Tabwarden " TABWARDEN_VERSION, Tr::tr("Close"), parent);
    dialog->hideCancel();
    dialog->body().addWidget(wrappedLabel(Tr::tr(
        "For administrators of Tableau Server and Tableau Cloud. Not affiliated with Tableau or Salesforce.\n\nMade "
        "with Qt, QtKeychain, QCoro, SQLite, Graphviz, cpp-httplib, libcurl, libzip, yaml-cpp, libcsv, libxlsxwriter, "
        "CLI11 and Bootstrap Icons. "
        "Their licences are in the file NOTICES, which is installed with Tabwarden.")));
    dialog->openToAccept([] {});
}

} // namespace tw
