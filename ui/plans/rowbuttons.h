#pragma once

#include "ui/context/opensite.h"
#include "ui/kit/tableview.h"

#include <QAbstractButton>

// Buttons for the selected rows of one report, whichever table on the page was used last.
namespace tw {

class PolicyFile;

/// Enables the button while rows are selected, and has it call `run` with their items. With `onlyIf`, that column must
/// be true in all of them.
void forRows(QAbstractButton* pressed, OpenSite& site, TableView* table,
             const std::function<void(const QList<Record>&)>& run, const QString& onlyIf = {});
/// Opens an audit rule's fix, whose plan checks that the rule still finds each item.
void openFix(OpenSite& site, QWidget* parent, const PolicyFile& policy, const QString& rule,
             const QList<Record>& items);

} // namespace tw
