#include "services/cache/cache.h"
#include "services/stewardship/dictionary.h"
#include "services/stewardship/duplicates.h"
#include "services/stewardship/exposure.h"
#include "tests/benchmark/measures.h"

namespace tw::benchmark {

QList<ScaledFigure> measureStewardship(const Bench& bench) {
    constexpr qsizetype mostColumns = 500;
    Cache cache(bench.cachePath());
    Database& database = cache.database();
    QStringList patterns;
    for (const KnownColumn& column : knownColumns(database)) {
        patterns << column.name.dotted();
    }
    patterns.removeDuplicates();
    const SensitiveClasses classes{{"all", patterns.mid(0, mostColumns)}};
    const qsizetype columns = traceSensitiveData(database, classes).columns.size();
    const Target target = bench.options().demoWorkbooks <= 5000 ? Target(2000) : Target();
    return {
        {"Exposure",
         bench.timeCall(
             QString("Exposure of %1 columns").arg(columns),
             [&] { exposureReport(database, traceSensitiveData(database, classes)); }, target),
         12},
        {"The dictionary",
         bench.timeCall(
             "The whole dictionary", [&] { dictionaryReport(database, usualSensitiveClasses(), {}, false); }, target),
         12},
        {"Duplicates", bench.timeCall("Duplicates", [&] { duplicatesReport(database); }, target), 12}};
}

} // namespace tw::benchmark
