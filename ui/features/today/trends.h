#pragma once

#include "models/policyfile.h"
#include "models/reloader.h"
#include "models/syncdriver.h"
#include "services/audit/overview.h"
#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/kit/barchart.h"

#include <QLabel>

namespace tw {

class Banner;

/// The lower part of Today: totals and charts, each of which opens its rows.
class Trends : public QWidget {
    Q_OBJECT

public:
    Trends(OpenSite& site, Navigator& navigator, SyncDriver& sync, PolicyFile& policy);

private:
    QWidget* makeTotals();
    BarChart* makeChart(Qt::Orientation orientation, const QString& name, const QList<BarChart::Series>& series,
                        QList<Breakdown> Overview::* bars);

    void present(const Overview& overview);
    void open(Kind kind, const Filter& filter, const QString& label);

    Navigator& m_navigator;
    SyncDriver& m_sync;
    PolicyFile& m_policy;
    Overview m_overview;
    Banner* m_problem;
    QList<QLabel*> m_totals;
    QList<std::pair<BarChart*, QList<Breakdown> Overview::*>> m_charts;
    BarChart* m_findings;
    /// The totals have their own reloader, so that they show at once. The rest has to wait for the audits to run.
    Reloader m_totalsReloader;
    Reloader m_reloader;
};

} // namespace tw
