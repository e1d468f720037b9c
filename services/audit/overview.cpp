#include "services/audit/overview.h"

#include "services/access/capabilities.h"
#include "services/audit/inspection.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/domain/projecttree.h"
#include "services/retiring/retirement.h"

#include <QLocale>

namespace tw {
namespace {

constexpr qsizetype mostBars = 8;
constexpr int daysOfFailures = 30;

/// Sums rows into bars and series.
class Tally {
public:
    Tally(Kind kind, QStringList seriesNames) : m_kind(kind), m_series(std::move(seriesNames)) {}

    void add(const QString& bar, qsizetype series, const QString& id, qint64 amount = 1) {
        QList<Figure>& figures = m_figures[bar];
        figures.resize(m_series.size());
        figures[series].add({amount, id.toUtf8() + ','});
    }

    Breakdown bar(const QString& label) const {
        Breakdown bar{label, m_kind, m_figures.value(label, QList<Figure>(m_series.size()))};
        for (qsizetype series = 0; series < m_series.size(); ++series) {
            bar.parts[series].label = label + ": " + m_series[series];
        }
        return bar;
    }

    /// Past a few, the smallest share one bar.
    QList<Breakdown> largestFirst() {
        QList<Breakdown> bars;
        for (const QString& label : m_figures.keys()) {
            bars << bar(label);
        }
        std::ranges::stable_sort(bars, std::greater(), &Breakdown::total);
        if (bars.size() <= mostBars) {
            return bars;
        }
        Breakdown others = bar(Tr::tr("%L1 others").arg(bars.size() - mostBars + 1));
        while (bars.size() >= mostBars) {
            const Breakdown minor = bars.takeLast();
            for (qsizetype series = 0; series < m_series.size(); ++series) {
                others.parts[series].add(minor.parts[series]);
            }
        }
        return bars << others;
    }

private:
    Kind m_kind;
    QStringList m_series;
    QMap<QString, QList<Figure>> m_figures;
};

/// By item: 1 for a finding, accepted or not, and 2 for no verdict. Exemptions do not make a thing used, so they are
/// left out.
QHash<QString, int> verdictsOf(Inspection& inspection, const QString& rule, int days) {
    Policy plain;
    plain.setDays(days);
    QHash<QString, int> verdicts;
    inspection.run({auditRule(rule)}, plain, [&verdicts](qsizetype /*index*/, const AuditResult& result) {
        for (const auto& [list, verdict] : {std::pair(&result.findings, 1), std::pair(&result.unknown, 2)}) {
            for (const Finding& finding : *list) {
                verdicts[finding.item.id] = verdict;
            }
        }
    });
    return verdicts;
}

void addContent(Inspection& inspection, Overview& overview) {
    Database& database = inspection.database();
    const ProjectTree tree = projectTree(database);
    QHash<QString, int> stale = verdictsOf(inspection, "stale", overview.days);
    // The audit passes over archived workbooks, which does not mean that they are used.
    for (const AuditedItem* book : inspection.items({Kind::Workbook})) {
        if (book->tags.contains(archiveTag) && !stale.contains(book->id)) {
            stale[book->id] = 3;
        }
    }
    Tally storage(Kind::Workbook, {Tr::tr("workbooks"), Tr::tr("data sources")});
    Tally use(Kind::Workbook, {Tr::tr("used workbooks"), Tr::tr("stale workbooks"),
                               Tr::tr("workbooks whose use is unknown"), Tr::tr("archived workbooks")});
    QHash<QString, QString> tops{{QString(), Tr::tr("Personal spaces")}};
    database.each("SELECT id, project_id, size, 0 FROM workbooks_rows UNION ALL SELECT id, project_id, size, 1 FROM "
                  "datasources_rows",
                  {}, [&](const QString& id, const QString& project, qint64 size, qint64 series) {
                      QString& top = tops[project];
                      if (top.isEmpty()) {
                          top = tree.lineOf(project).isEmpty() ? Tr::tr("Unknown project")
                                                               : tree.project(tree.lineOf(project).last()).name();
                      }
                      storage.add(top, series, id, size);
                      if (series == 0) {
                          use.add(top, stale.value(id), id);
                      }
                  });
    overview.storage = storage.largestFirst();
    overview.use = use.largestFirst();
}

} // namespace

void Figure::add(const Figure& other) {
    value += other.value;
    ids += other.ids;
}

Filter Figure::filter() const {
    return {{field::id}, Filter::Test::OneOf, QString::fromUtf8(ids).split(',', Qt::SkipEmptyParts)};
}

qint64 Breakdown::total() const {
    qint64 sum = 0;
    for (const Figure& part : parts) {
        sum += part.value;
    }
    return sum;
}

Figure Breakdown::whole() const {
    Figure all{.label = label};
    std::ranges::for_each(parts, [&all](const Figure& part) { all.add(part); });
    return all;
}

Overview overviewOf(Database& database, const Policy& policy) {
    Inspection inspection(database);
    Overview overview{.findings = countFindings(inspection, policy), .days = policy.limitsFor("stale").days};
    addContent(inspection, overview);

    const QHash<QString, int> inactive =
        verdictsOf(inspection, "inactive-users", policy.limitsFor("inactive-users").days);
    Tally licences(Kind::User,
                   {Tr::tr("active users"), Tr::tr("inactive users"), Tr::tr("users whose activity is unknown")});
    database.each(
        "SELECT id, site_role FROM users_rows WHERE site_role NOT IN ('Unlicensed', 'Guest')", {},
        [&](const QString& id, const QString& role) { licences.add(roleLabel(role), inactive.value(id), id); });
    overview.licences = licences.largestFirst();

    Tally failures(Kind::Job, {Tr::tr("failed refreshes")});
    const auto labelOf = [](const QDate& day) { return QLocale().toString(day, "d MMM"); };
    const QDate first = QDate::currentDate().addDays(1 - daysOfFailures);
    database.each("SELECT id, created_at FROM jobs_rows WHERE status = 'Failed' AND (job_type LIKE '%extract%' OR "
                  "job_type LIKE '%flow%') AND created_at >= ?",
                  {isoTime(first.startOfDay())}, [&](const QString& id, const QString& createdAt) {
                      failures.add(labelOf(parseTime(createdAt).toLocalTime().date()), 0, id);
                  });
    for (int day = 0; day < daysOfFailures && !statusOf(database, stream(Kind::Job)).syncedAt.isEmpty(); ++day) {
        overview.failures << failures.bar(labelOf(first.addDays(day)));
    }
    return overview;
}

QList<const Stream*> totalledStreams() {
    return streams({Kind::Project, Kind::Workbook, Kind::View, Kind::Datasource, Kind::Flow, Kind::User, Kind::Group});
}

QList<qint64> totalsOf(Database& database) {
    QList<qint64> totals;
    for (const Stream* each : totalledStreams()) {
        totals << (statusOf(database, *each).state == StreamState::Never ? -1 : rowCount(database, *each));
    }
    return totals;
}

} // namespace tw
