#include "services/baselines/sheetdifference.h"
#include "services/cache/cache.h"
#include "services/core/wholefile.h"
#include "services/exports/browsedsheet.h"
#include "services/transfer/batch.h"
#include "tests/benchmark/measures.h"

#include <QCoreApplication>

namespace tw::benchmark {
namespace {

/// The later file has its rows in the opposite order, and every `changeEvery`th amount is a cent more.
void writeSales(const QString& path, int rows, int changeEvery) {
    WholeFile file(path);
    file.write("Order,Region,Customer,Sales,Margin\r\n");
    for (int place = 0; place < rows; ++place) {
        const int row = changeEvery > 0 ? rows - 1 - place : place;
        const int cents = row % 90 + (changeEvery > 0 && row % changeEvery == 0 ? 1 : 0);
        file.write(QString::asprintf("SO-%d,Region %d,Customer %d,\"$%d,%03d.%02d\",%d.5%%\r\n", row, row % 9,
                                     row % 5003, 1 + row % 700, row % 1000, cents, row % 40)
                       .toUtf8());
    }
    file.commit();
}

} // namespace

void measureViewData(Bench& bench) {
    const QString before = bench.folder() + "/before.csv";
    const QString after = bench.folder() + "/after.csv";
    double smaller = 0;
    for (const int rows : {100'000, 1'000'000}) {
        writeSales(before, rows, 0);
        writeSales(after, rows, 1000);
        const double time = bench.timeCall(
            QString("Comparing %L1 rows, one in 1,000 changed").arg(rows),
            [&] { compareSheets(before, after, {}, {}); }, 10'000);
        if (const double earlier = std::exchange(smaller, time); earlier > 0) {
            Bench::report("  against a tenth of the rows", QString::asprintf("%.1f times", time / earlier));
        }
    }
    writeSales(after, 1'000'000, 1);
    bench.timeCall(
        "  with every row changed, and a tolerance",
        [&] { compareSheets(before, after, {Tolerance::parse("1%")}, {}); }, 10'000);
    const SheetFile sheet(before, {});
    QList<qint64> sorted;
    bench.timeCall("Sorting a million rows by a number", [&] { sorted = chooseRows(sheet, {.sortColumn = 3}, {}); });
    bench.timeCall(
        "Reading the next screen of them",
        [&, at = qsizetype(0)]() mutable { sheet.rowsAt(sorted.mid(at += 9973, 64)); }, 50);
    const qint64 peak = megabytesOf(QCoreApplication::applicationPid(), "VmHWM");
    Bench::report("Peak memory of all that", QString("%1 MB").arg(peak), double(peak), 300);

    bench.run({"sync", "--only", "projects,workbooks,views"});
    const QStringList ids =
        Cache(bench.cachePath()).database().texts("SELECT id FROM views_rows WHERE sheet_type = 'view' LIMIT 200");
    // Once each, since repeating them would use up an hour's budget on Cloud. A few views are broken, as on any site.
    bench.timeOnce("Exporting 200 views", QStringList{"export", "views", "-o", bench.folder() + "/views"} + ids, 1.25,
                   filesAtOnce, {0, 3});
    bench.timeOnce("A baseline of them", QStringList{"baseline", "take", "benchmark"} + ids, 1.25, filesAtOnce, {0, 3});
}

} // namespace tw::benchmark
