#include "services/cache/cache.h"
#include "services/core/wholefile.h"
#include "services/stewardship/sensitive.h"
#include "tests/benchmark/measures.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace tw::benchmark {
namespace {

/// A build that has each table of the site as a model, and made-up ones up to `models`. The second build lacks a column
/// of every tenth.
void writeBuild(const QString& folder, const QMap<QStringList, QStringList>& tables, int models, bool isSecond) {
    QJsonObject nodes;
    QJsonObject built;
    auto table = tables.begin();
    for (int index = 0; index < models; ++index) {
        const bool isKnown = table != tables.end();
        const QStringList name = isKnown ? table.key() : QStringList{"lake", "staging", QString("model_%1").arg(index)};
        QStringList names = isKnown ? *table++ : QStringList();
        while (names.size() < 30) {
            names << QString("column_%1").arg(names.size());
        }
        QJsonObject columns;
        for (const QString& column : names.mid(isSecond && index % 10 == 0 ? 1 : 0)) {
            columns[column] =
                QJsonObject{{"name", column}, {"type", "TEXT"}, {"description", "What it holds. " + column}};
        }
        const QString id = QString("model.bench.m%1").arg(index, 6, 10, QChar('0'));
        const QString code = QString("select a, b from {{ ref('x') }}\n").repeated(100);
        nodes[id] = QJsonObject{{"resource_type", "model"}, {"database", name[0]},  {"schema", name[1]},
                                {"alias", name[2]},         {"name", name[2]},      {"columns", columns},
                                {"raw_code", code},         {"compiled_code", code}};
        built[id] = QJsonObject{{"columns", columns}};
    }
    QDir().mkpath(folder);
    for (const auto& [file, content] : {std::pair("/manifest.json", nodes), {"/catalog.json", built}}) {
        WholeFile out(folder + file);
        out.write(QJsonDocument(QJsonObject{{"nodes", content}}).toJson(QJsonDocument::Compact));
        out.commit();
    }
}

} // namespace

ScaledFigure measureSchemaCheck(const Bench& bench) {
    QMap<QStringList, QStringList> tables;
    for (const KnownColumn& column : knownColumns(Cache(bench.cachePath()).database())) {
        if (!column.luid.isEmpty()) {
            tables[{column.name.database, column.name.schema, column.name.table}] << column.name.column;
        }
    }
    const int models = std::min(bench.options().demoWorkbooks, 20'000);
    const QString before = bench.folder() + "/before";
    const QString after = bench.folder() + "/after";
    writeBuild(before, tables, models, false);
    writeBuild(after, tables, models, true);
    Bench::Ran ran;
    const bool hasTarget = models <= 5000;
    const double time = bench.timeCall(
        QString("Schema check of two builds of %1 models, %2 MB each")
            .arg(models)
            .arg(QFileInfo(before + "/manifest.json").size() >> 20),
        [&] { ran = bench.run({"schema", "check", "--dbt-before", before, "--dbt-after", after}, {0, 3, 4}); },
        hasTarget ? Target(5000) : Target());
    Bench::report(QString("  its peak memory, for %1 rows").arg(ran.rows.size()), QString("%1 MB").arg(ran.megabytes),
                  double(ran.megabytes), hasTarget ? Target(600) : Target());
    return {"Schema check", time, 12};
}

} // namespace tw::benchmark
