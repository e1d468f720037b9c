#include "ui/features/jobs/timeline.h"

#include "services/core/text.h"
#include "ui/kit/basics.h"

namespace tw {

Timeline::Timeline(Site& site, Navigator& navigator)
    : m_chart(new BarChart(
          Qt::Vertical, Tr::tr("Jobs over time"),
          {{Tr::tr("Succeeded"), "chartGood"}, {Tr::tr("Failed"), "chartBad"}, {Tr::tr("Other"), "faint"}})),
      m_span(new QComboBox), m_reloader(site, [this]() -> Reloader::Read {
          return [this, span = m_span->currentData().toSize()](Database& database) -> Reloader::Apply {
              return [this, span, buckets = jobTimeline(database, span.width(), span.height())] {
                  present(buckets, span.height());
              };
          };
      }) {
    m_chart->setObjectName("timeline");
    m_span->setAccessibleName(Tr::tr("Period of the timeline"));
    m_span->addItem(Tr::tr("3 days, by hour"), QSize(72, 1));
    m_span->addItem(Tr::tr("7 days, by hour"), QSize(168, 1));
    m_span->addItem(Tr::tr("30 days, by day"), QSize(30, 24));
    QHBoxLayout* layout = row({m_chart}, {14, 10, 12, 4});
    layout->setStretch(0, 1);
    layout->addWidget(m_span, 0, Qt::AlignTop);
    column(this, {panel(column(nullptr, {panel(layout, "header")}), "sheet")});
    m_reloader.followVisibilityOf(this);
    connect(m_span, &QComboBox::currentIndexChanged, this, [this] { m_reloader.restart(); });
    connect(m_chart, &BarChart::activated, this, [this, &navigator](qsizetype bar) {
        const QDateTime from = m_buckets[bar].start;
        const QDateTime to = from.addSecs(3600LL * m_hours);
        navigator.go({"jobs",
                      {},
                      {},
                      {},
                      {{{field::createdAt}, Filter::Test::AtLeast, isoTime(from)},
                       {{field::createdAt}, Filter::Test::Before, isoTime(to)}},
                      Tr::tr("Jobs created from %1 to %2")
                          .arg(QLocale().toString(from, "d MMM, HH:mm"), QLocale().toString(to, "d MMM, HH:mm"))});
    });
}

void Timeline::present(const QList<JobBucket>& buckets, int hours) {
    m_buckets = buckets;
    m_hours = hours;
    QList<BarChart::Bar> bars;
    for (const JobBucket& bucket : buckets) {
        bars.append({QLocale().toString(bucket.start, hours == 1 ? "ddd HH:mm" : "d MMM"),
                     {bucket.succeeded, bucket.failed, bucket.other}});
    }
    m_chart->setBars(bars);
}

} // namespace tw
