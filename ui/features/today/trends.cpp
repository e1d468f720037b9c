#include "ui/features/today/trends.h"

#include "ui/kit/banner.h"
#include "ui/kit/basics.h"
#include "ui/kit/theme.h"

#include <QGridLayout>
#include <QLocale>

namespace tw {
namespace {

QWidget* card(const QString& title, QWidget* content) {
    QVBoxLayout* layout = column(nullptr, {plainLabel(title, "heading"), content});
    layout->setContentsMargins(14, 10, 14, 10);
    layout->setSpacing(6);
    layout->setStretch(1, 1);
    return panel(layout, "card");
}

QString megabytes(qint64 count) {
    return QLocale().formattedDataSize(count << 20, count < 1024 ? 0 : 1, QLocale::DataSizeTraditionalFormat);
}

} // namespace

Trends::Trends(OpenSite& site, Navigator& navigator, SyncDriver& sync, PolicyFile& policy)
    : m_navigator(navigator), m_sync(sync), m_policy(policy), m_problem(new Banner),
      m_findings(new BarChart(Qt::Horizontal, tr("Findings by audit"), {{tr("Findings"), "chartWarning"}})),
      m_totalsReloader(site,
                       [this]() -> Reloader::Read {
                           return [this](Database& database) -> Reloader::Apply {
                               return [this, totals = totalsOf(database)] {
                                   for (qsizetype index = 0; index < m_totals.size(); ++index) {
                                       m_totals[index]->setText(totals[index] < 0 ? "–"
                                                                                  : QLocale().toString(totals[index]));
                                   }
                               };
                           };
                       }),
      m_reloader(site, [this]() -> Reloader::Read {
          return [this, policy = m_policy.reader()](Database& database) -> Reloader::Apply {
              return [this, overview = overviewOf(database, policy())] { present(overview); };
          };
      }) {
    const QList<BarChart::Series> kinds{{tr("Workbooks"), "accent"}, {tr("Data sources"), "chartGood"}};
    const QList<BarChart::Series> use{
        {tr("Used"), "chartGood"}, {tr("Stale"), "chartWarning"}, {tr("Unknown"), "faint"}, {tr("Archived"), "violet"}};
    const QList<BarChart::Series> activity{
        {tr("Active"), "accent"}, {tr("Inactive"), "chartWarning"}, {tr("Unknown"), "faint"}};
    auto* grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setSpacing(10);
    grid->addWidget(makeTotals(), 0, 0, 1, 3);
    const auto add = [&](int row, int column, const QString& title, Qt::Orientation orientation,
                         const QList<BarChart::Series>& series, QList<Breakdown> Overview::* bars) {
        grid->addWidget(card(title, makeChart(orientation, title, series, bars)), row, column);
        grid->setColumnStretch(column, 10);
        grid->setRowStretch(row, 1);
    };
    add(1, 0, tr("Storage by project"), Qt::Horizontal, kinds, &Overview::storage);
    add(1, 1, tr("Workbooks used and stale"), Qt::Horizontal, use, &Overview::use);
    add(2, 0, tr("Licences by role and activity"), Qt::Horizontal, activity, &Overview::licences);
    add(2, 1, tr("Failed refreshes, last 30 days"), Qt::Vertical, {{tr("Failed"), "chartBad"}}, &Overview::failures);
    grid->addWidget(card(tr("Findings by audit"), m_findings), 1, 2, 2, 1);
    grid->setColumnStretch(2, 12);
    column(this, {m_problem, panel(grid)})->setStretch(1, 1);

    m_findings->setObjectName("findingsChart");
    m_reloader.followVisibilityOf(this);
    m_totalsReloader.followVisibilityOf(this);
    m_findings->setBars({}, tr("Auditing…"));
    connect(m_findings, &BarChart::activated, this,
            [this](qsizetype bar) { m_navigator.go({"audits", m_overview.findings[bar].rule.id}); });
    connect(&policy, &PolicyFile::changed, this, [this] { m_reloader.restart(); });
    connect(&sync, &SyncDriver::finished, this, [this] { m_reloader.restart(); });
    connect(&m_reloader, &Reloader::failed, this, [this](const QString& message) {
        m_problem->say(Tone::Bad, message, tr("Audits"), [this] { m_navigator.go({.page = "audits"}); });
    });
}

QWidget* Trends::makeTotals() {
    QList<QWidget*> tiles;
    for (const Stream* each : totalledStreams()) {
        QPushButton* tile = button("total:" + each->name, {}, "tile");
        tile->setAccessibleName(each->plural);
        tile->setCursor(Qt::PointingHandCursor);
        tile->setMinimumHeight(62);
        m_totals << plainLabel("–", "figure");
        column(tile, {m_totals.last(), plainLabel(each->plural, "muted")})->setContentsMargins(14, 7, 6, 7);
        connect(tile, &QPushButton::clicked, this, [this, each] {
            open(each->kind, {{field::kind}, Filter::Test::Equals, kindName(each->kind)}, each->plural);
        });
        tiles << tile;
    }
    QHBoxLayout* layout = row(tiles);
    layout->setSpacing(10);
    return panel(layout);
}

BarChart* Trends::makeChart(Qt::Orientation orientation, const QString& name, const QList<BarChart::Series>& series,
                            QList<Breakdown> Overview::* bars) {
    auto* chart = new BarChart(orientation, name, series);
    chart->setBars({}, tr("Reading the cache…"));
    m_charts.emplace_back(chart, bars);
    connect(chart, &BarChart::activated, this, [this, bars](qsizetype bar, qsizetype part) {
        const Breakdown& chosen = (m_overview.*bars).at(bar);
        const Figure figure =
            chosen.parts.size() == 1 ? chosen.parts.first() : chosen.parts.value(part, chosen.whole());
        open(chosen.kind, figure.filter(), figure.label);
    });
    return chart;
}

void Trends::present(const Overview& overview) {
    m_overview = overview;
    m_problem->clear();
    const QString nothing = m_sync.isRunning() ? tr("Syncing…") : tr("Nothing to show. Press F5 to sync.");
    for (const auto& [chart, member] : m_charts) {
        QList<BarChart::Bar> bars;
        for (const Breakdown& each : overview.*member) {
            BarChart::Bar& bar = bars.emplace_back(
                BarChart::Bar{each.label, {}, member == &Overview::storage ? megabytes(each.total()) : QString()});
            std::ranges::transform(each.parts, std::back_inserter(bar.values), &Figure::value);
        }
        chart->setBars(bars, nothing);
    }
    QList<BarChart::Bar> bars;
    for (const RuleCount& count : overview.findings) {
        bars.append({count.rule.title,
                     {count.findings},
                     count.findings == 0 && count.isIncomplete ? tr("unknown") : QString()});
    }
    m_findings->setBars(bars, nothing);
}

void Trends::open(Kind kind, const Filter& filter, const QString& label) {
    static const QMap<Kind, QString> homes{{Kind::Job, "jobs"}, {Kind::User, "people"}, {Kind::Group, "groups"}};
    const QString page = homes.value(kind, "content");
    m_navigator.go({page, page == "content" ? "all" : "", {}, {}, {filter}, label});
}

} // namespace tw
