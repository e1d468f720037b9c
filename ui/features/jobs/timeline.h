#pragma once

#include "models/reloader.h"
#include "services/jobs/insight.h"
#include "ui/context/navigator.h"
#include "ui/kit/barchart.h"

#include <QComboBox>

namespace tw {

/// A bar chart of the jobs of recent days. Clicking a bar lists its jobs.
class Timeline : public QWidget {
    Q_OBJECT

public:
    Timeline(Site& site, Navigator& navigator);

private:
    void present(const QList<JobBucket>& buckets, int hours);

    BarChart* m_chart;
    QComboBox* m_span;
    QList<JobBucket> m_buckets;
    int m_hours = 1;
    Reloader m_reloader;
};

} // namespace tw
