#pragma once

#include "services/baselines/comparebaseline.h"
#include "ui/context/opensite.h"
#include "ui/kit/dialog.h"

#include <QProgressBar>

namespace tw {

class TableView;

/// The verdict on each view of a baseline, above the cells that differ in the selected one.
class ComparisonDialog : public Dialog {
    Q_OBJECT

public:
    ComparisonDialog(OpenSite& site, const QString& title, QWidget* parent);

    /// Makes the comparison, shows its progress, and then presents it.
    void compare(const CompareWish& wish);
    void present(const BaselineComparison& comparison);
    /// Shows the main button, which closes the dialog and calls `undo`.
    void offerUndo(const std::function<void()>& undo);

private:
    void showCells();
    void saveEvidence();

    OpenSite& m_site;
    BaselineComparison m_comparison;
    QProgressBar* m_progress;
    Banner* m_summary;
    TableView* m_views;
    QLabel* m_detail;
    TableView* m_cells;
    QPushButton* m_evidence;
};

} // namespace tw
