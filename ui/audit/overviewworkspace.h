#pragma once

#include "models/reloader.h"
#include "services/audit/overview.h"
#include "ui/frame/workspace.h"
#include "ui/widgets/barchart.h"

#include <QLabel>

namespace tw {

class Banner;

/// The first screen: totals and charts, each of which opens its rows.
class OverviewWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit OverviewWorkspace(Shell& shell);

private:
    QWidget* makeTotals();
    BarChart* makeChart(Qt::Orientation orientation, const QString& name, const QList<BarChart::Series>& series,
                        QList<Breakdown> Overview::* bars);
    QWidget* makeRecentChanges();
    void present(const Overview& overview);
    void open(const Figure& figure);

    Shell& m_shell;
    Overview m_overview;
    Banner* m_problem;
    QList<QLabel*> m_totals;
    QList<std::pair<BarChart*, QList<Breakdown> Overview::*>> m_charts;
    BarChart* m_findings;
    /// The totals are there at once, and the rest when the audits have run.
    Reloader m_totalsReloader;
    Reloader m_reloader;
};

} // namespace tw
