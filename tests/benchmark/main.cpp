// Measures syncs, answers from the cache, the window and, if asked, writes. See docs/performance.md.
#include "services/core/error.h"
#include "services/core/translation.h"
#include "tests/benchmark/measures.h"

#include <QApplication>
#include <QCommandLineParser>

using namespace tw;
using namespace tw::benchmark;

namespace {

void compareSizes(Bench::Options options, const QStringList& sizes) {
    QList<ScaledFigure> first;
    for (const QString& size : qEnvironmentVariableIsSet("TABWARDEN_SERVER") ? QStringList{"the site's"} : sizes) {
        Bench::report("Workbooks", size);
        options.demoWorkbooks = size.toInt();
        options.demoLatency = 10;
        Bench bench(options);
        const QList<ScaledFigure> figures = measureScale(bench);
        const bool isTenfold = size.toInt() == 10 * sizes.first().toInt();
        for (qsizetype index = 0; index < first.size(); ++index) {
            const double growth = figures[index].value / first[index].value;
            Bench::report(first[index].title + ", against the first size", QString::asprintf("%.2f times", growth),
                          growth, isTenfold ? first[index].growth : Target());
        }
        first = first.isEmpty() ? figures : first;
    }
}

void measureParts(const Bench::Options& options, bool writes) {
    Bench bench(options);
    measureLists(bench);
    measureLineage(bench);
    measureAccess(bench);
    measureAudits(bench);
    measureDrafts(bench);
    measureRuleEditor(bench);
    measureFreshReads(bench);
    measurePreviews(bench);
    if (writes) {
        measureAccessChanges(bench);
        bench.run({"project", "create", "Tabwarden benchmark", "--yes"});
        measureConnections(bench);
        measureLargeFile(bench);
    }
}

void measurePlans(const Bench::Options& options) {
    Bench bench(options);
    bench.run({"sync", "--only",
               "users,groups,projects,workbooks,views,datasources,flows,group_users,group_sets,permissions,lineage"});
    measureMoves(bench);
    measureOverwrites(bench);
}

void measureFiles(const Bench::Options& options, const QStringList& paths, bool writes) {
    Bench bench(options);
    if (!paths.isEmpty()) {
        measureReading(bench, paths);
    }
    measureFileStream(bench);
    if (writes) {
        measureLargeRepoint(bench);
    }
}

} // namespace

int main(int argc, char* argv[]) {
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("QT_QPA_PLATFORM", "offscreen").toUtf8());
    const QApplication application(argc, argv);
    tw::installEnglish();
    QCommandLineParser parser;
    parser.setApplicationDescription("Measures the site in the TABWARDEN_* variables, or else the demo site.");
    parser.addHelpOption();
    QCommandLineOption window("window", {}, "MODE");
    window.setFlags(QCommandLineOption::HiddenFromHelp);
    parser.addOptions(
        {{"runs", "Timed runs of each measurement.", "N", "5"},
         {"workbooks", "The sizes of the demo site.", "N,N", "5000,50000"},
         {"short", "Under five minutes: 1,000 and 10,000 workbooks, three runs."},
         {"parts", "Instead of comparing sizes: each kind of sync and of answer, at the first size."},
         {"files", "Instead: the stream of files, and reading the .twb and .tds files that are named."},
         {"teams",
          "Instead: a review of the whole site, copying 50 projects, and large previews. It writes to the site."},
         {"fresh", "Instead: only what a password change, a user import and a review read first."},
         {"lineage", "Instead: sensitive data, the dictionary, duplicates and a schema check, at the first size."},
         {"views", "Instead: comparing and sorting view data, and exporting 200 views."},
         {"sites", "Instead: syncing and searching the 30 sites of a demo Server."},
         {"plans",
          "Instead: moving 1,000 workbooks, and repointing and deleting 100. Never on a site that people use."},
         {"writes", "With --parts or --files: also edit rules, change passwords and publish 1 GB. Never "
                    "on a site that people use."},
         {"cost-log", "Where the server says what each request cost it.", "URL"},
         window});
    parser.process(application);
    const bool isShort = parser.isSet("short");
    const auto valueOf = [&](const char* option, const char* whenShort) {
        return isShort && !parser.isSet(option) ? whenShort : parser.value(option);
    };
    const QStringList sizes = valueOf("workbooks", "1000,10000").split(',');
    const Bench::Options options{.runs = std::max(1, valueOf("runs", "3").toInt()),
                                 .demoWorkbooks = sizes.first().toInt(),
                                 .costLog = parser.value("cost-log"),
                                 .isShort = isShort};
    try {
        if (parser.isSet(window)) {
            driveWindow(parser.positionalArguments().value(0), parser.value(window), options);
        } else if (parser.isSet("sites")) {
            measureSites(options);
        } else if (parser.isSet("views")) {
            Bench bench(options);
            measureViewData(bench);
        } else if (parser.isSet("lineage")) {
            const Bench bench(options);
            bench.run({"sync"}, {0, 3});
            measureStewardship(bench);
            measureSchemaCheck(bench);
        } else if (parser.isSet("teams")) {
            Bench bench(options);
            measureTeams(bench);
            measurePreviews(bench);
        } else if (parser.isSet("fresh")) {
            Bench bench(options);
            measureFreshReads(bench);
        } else if (parser.isSet("files")) {
            measureFiles(options, parser.positionalArguments(), parser.isSet("writes"));
        } else if (parser.isSet("plans")) {
            measurePlans(options);
        } else if (parser.isSet("parts")) {
            measureParts(options, parser.isSet("writes"));
        } else {
            compareSizes(options, sizes);
        }
    } catch (const Error& error) {
        qCritical("%s", error.what());
        return 1;
    }
    return 0;
}
