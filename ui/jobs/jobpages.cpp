#include "ui/jobs/jobpages.h"

#include "models/reloader.h"
#include "services/core/text.h"
#include "services/jobs/insight.h"
#include "ui/widgets/barchart.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/reportview.h"

#include <QComboBox>
#include <QLocale>

namespace tw {
namespace {

class Timeline : public QWidget {
public:
    explicit Timeline(Shell& shell)
        : m_chart(new BarChart(
              Qt::Vertical, Tr::tr("Jobs over time"),
              {{Tr::tr("Succeeded"), "chartGood"}, {Tr::tr("Failed"), "chartBad"}, {Tr::tr("Other"), "faint"}})),
          m_span(new QComboBox), m_reloader(shell.site, [this]() -> Reloader::Read {
              return [this, span = m_span->currentData().toSize()](Database& database) -> Reloader::Apply {
                  return [this, span, buckets = jobTimeline(database, span.width(), span.height())] {
                      present(buckets, span.height());
                  };
              };
          }) {
        m_chart->setObjectName("timeline");
        m_span->setAccessibleName(Tr::tr("Span of the timeline"));
        m_span->addItem(Tr::tr("3 days, by hour"), QSize(72, 1));
        m_span->addItem(Tr::tr("7 days, by hour"), QSize(168, 1));
        m_span->addItem(Tr::tr("30 days, by day"), QSize(30, 24));
        QHBoxLayout* layout = row({m_chart}, {14, 10, 12, 4});
        layout->setStretch(0, 1);
        layout->addWidget(m_span, 0, Qt::AlignTop);
        column(this, {panel(column(nullptr, {panel(layout, "header")}), "sheet")});
        m_reloader.followVisibilityOf(this);
        connect(m_span, &QComboBox::currentIndexChanged, this, [this] { m_reloader.restart(); });
        connect(m_chart, &BarChart::activated, this, [this, &shell](qsizetype bar) {
            const QDateTime from = m_buckets[bar].start;
            const QDateTime to = from.addSecs(3600LL * m_hours);
            shell.navigator.go(
                {"jobs",
                 "jobs",
                 {},
                 {},
                 {{{field::createdAt}, Filter::Test::AtLeast, isoTime(from)},
                  {{field::createdAt}, Filter::Test::Before, isoTime(to)}},
                 Tr::tr("Jobs created from %1 to %2")
                     .arg(QLocale().toString(from, "d MMM, HH:mm"), QLocale().toString(to, "d MMM, HH:mm"))});
        });
    }

private:
    void present(const QList<JobBucket>& buckets, int hours) {
        m_buckets = buckets;
        m_hours = hours;
        QList<BarChart::Bar> bars;
        for (const JobBucket& bucket : buckets) {
            bars.append({QLocale().toString(bucket.start, hours == 1 ? "ddd HH:mm" : "d MMM"),
                         {bucket.succeeded, bucket.failed, bucket.other}});
        }
        m_chart->setBars(bars);
    }

    BarChart* m_chart;
    QComboBox* m_span;
    QList<JobBucket> m_buckets;
    int m_hours = 1;
    Reloader m_reloader;
};

/// The list of jobs has no notes, so they are asked for when this is looked at.
class FailuresPage : public ReportView {
public:
    explicit FailuresPage(Shell& shell) : ReportView(shell, Tr::tr("Failures")), m_shell(shell) {
        setSource(failuresReport);
    }

protected:
    void showEvent(QShowEvent* event) override {
        ReportView::showEvent(event);
        m_fetching.request_stop();
        m_fetching = m_shell.site.launcher().start(
            this, [site = &m_shell.site](const std::stop_token& stop) { return fetchFailureNotes(site, {}, stop); },
            [] {},
            [this](const Error& error) {
                if (error.fault() != Fault::Cancelled) {
                    m_shell.report(Tone::Warning,
                                   Tr::tr("The notes of some jobs could not be read. %1").arg(error.message()));
                }
            });
    }

private:
    Shell& m_shell;
    std::stop_source m_fetching;
};

} // namespace

void addJobPages(StreamsWorkspace& workspace, Shell& shell) {
    workspace.addHeader("jobs", new Timeline(shell));
    workspace.addPage(1, "failures", Tr::tr("Failures"), new FailuresPage(shell));
}

} // namespace tw
