#include "services/access/changes.h"
#include "services/access/draftoutcome.h"
#include "services/cache/cache.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/reviews/reports.h"
#include "tests/benchmark/measures.h"

#include <QJsonValue>
#include <QThread>

namespace tw::benchmark {
namespace {

QString largestProject(const AccessModel& model) {
    return std::ranges::max(model.tree().childrenOf({}), {},
                            [&model](const QString& id) { return model.within(id).size(); });
}

} // namespace

void measureRuleEditor(const Bench& bench) {
    Cache cache(bench.cachePath());
    const AccessModel model = loadAccessModel(cache.database());
    const QString largest = largestProject(model);
    RuleDraft draft(cache.database(), {largest});
    const RuleKey cell{"workbooks", "group", model.groups.keys().first(), "Read"};
    const auto click = [&] {
        draft.cycle(cell);
        DraftOutcome outcome(draft, 0, cell.scope);
        constexpr qsizetype rowsInSight = 20;
        for (const qsizetype user : outcome.people().mid(0, rowsInSight)) {
            for (qsizetype capability = 0; capability < outcome.capabilityCount(); ++capability) {
                outcome.verdictOn(user, capability);
            }
        }
    };
    bench.timeCall("The result of a click in the rule editor", click, 50);
}

void measureFreshReads(Bench& bench) {
    bench.run({"sync", "--skip", "lineage,usage,jobs"});
    bench.keepCache();
    const QJsonValue login = bench.run({"connection", "list"}).rows.first();
    qputenv("TABWARDEN_DB_PASSWORD", "benchmark password");
    const auto changePassword = [&] {
        bench.run({"connection", "update", "--host", login["host"].toString(), "--user", login["account"].toString(),
                   "--no-trial"});
    };
    bench.timeCall("Preview of a password change, with its fresh reads", changePassword, 5000);

    const QString users = bench.folder() + "/users.csv";
    WholeFile file(users);
    file.write("name,site_role,groups\nnew@example.com,Viewer,Imported\n");
    file.commit();
    bench.timeCall(
        "Preview of a user import, with its fresh reads", [&] { bench.run({"user", "import", users}); }, 5000);

    const AccessModel model = loadAccessModel(Cache(bench.cachePath()).database());
    const QString largest = largestProject(model);
    const auto start = [&, reviews = 0]() mutable {
        return QStringList{"review", "start", QString::number(++reviews),    "--in",
                           largest,  "-o",    bench.folder() + "/review.csv"};
    };
    bench.timeCommand(QString("Starting a review of %1 items").arg(model.within(largest).size()), start, 8, 1.25);
    bench.restoreCache();
}

void measureTeams(Bench& bench) {
    bench.run({"sync", "--skip", "lineage,jobs"}, {0, 3});
    bench.keepCache();
    bench.timeOnce("Starting a review of the whole site",
                   {"review", "start", "all", "--site", "-o", bench.folder() + "/all.csv"});
    {
        Cache cache(bench.cachePath());
        const auto open = [&cache] {
            reviewsReport(cache.database());
            const Report grantees = granteesReport(cache.database(), "all");
            reviewLinesReport(cache.database(), "all",
                              {.granteeId = grantees.table.cell(0, "id").toString(), .isFolded = true});
        };
        bench.timeCall(QString("Opening that review, of %1 lines")
                           .arg(cache.database().value("SELECT count(*) FROM review_lines").toInt()),
                       open, 2000);
    }
    const QString pattern = bench.run({"project", "create", "Tabwarden pattern", "--yes"}).first("id");
    for (int index = 1; index < 50; ++index) {
        bench.run({"project", "create", QString::number(index), "--parent", pattern, "--yes"});
    }
    const QString group =
        bench.run({"sql", "SELECT grantee_id FROM permissions WHERE grantee_kind = 'group'"}).first("grantee_id");
    bench.timeCall(
        "Preview of copying 50 projects",
        [&] {
            bench.run({"project", "copy", pattern, "--name", "Tabwarden copy", "--group", group + "=Tabwarden team"});
        },
        1000);
    bench.run({"project", "delete", pattern, "--with-contents", "--no-backup", "--yes"});
    bench.restoreCache();
}

void measureAccessChanges(Bench& bench) {
    constexpr qsizetype edits = 100;
    Cache cache(bench.cachePath());
    const AccessModel model = loadAccessModel(cache.database());
    const QString group = std::ranges::max(model.groups.keys(), {}, [&model](const QString& id) {
        return model.groups[id].isAllUsers ? 0 : model.groups[id].members.count();
    });
    QStringList books;
    for (const AccessModel::Item& item : model.items) {
        if (item.kind == Kind::Workbook && model.holdsOwnRules(item) && books.size() < edits) {
            books << item.id;
        }
    }
    // The history counts in seconds.
    QThread::sleep(1);
    const QString since = isoNow();
    const Bench::Ran denied = bench.run(QStringList{"permission", "template", "workbook"} + books +
                                        QStringList{"denied", "--group", group, "--yes"});
    const auto report = [&] { return accessChangesReport(cache.database(), since, {}, "Read"); };
    bench.timeCall(
        QString("Access changes after %1 edits, %2 rows").arg(denied.rows.size()).arg(report().table.rows.size()),
        report, 2000);
    bench.run({"undo", denied.first("plan_id"), "--yes"});
}

} // namespace tw::benchmark
