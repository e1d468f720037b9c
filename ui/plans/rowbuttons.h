#pragma once

#include "ui/context/opensite.h"
#include "ui/kit/tableview.h"

#include <QAbstractButton>

// Buttons that act on the selected rows of one particular report, even if another table on the page was used last.
namespace tw {

class PolicyFile;

/// Enables the button while rows are selected, and has it call `run` with their items. If `onlyIf` names a column, it
/// must be true in every selected row.
void forRows(QAbstractButton* pressed, OpenSite& site, TableView* table,
             const std::function<void(const QList<Record>&)>& run, const QString& onlyIf = {});
/// Enables the button while exactly one row is selected, and has it call `run` with that row's "name".
void forNamedRow(QAbstractButton* pressed, TableView* table, const std::function<void(const QString&)>& run);
/// Opens an audit rule's fix, whose plan checks that the rule still finds each item.
void openFix(OpenSite& site, QWidget* parent, const PolicyFile& policy, const QString& rule,
             const QList<Record>& items);

} // namespace tw
