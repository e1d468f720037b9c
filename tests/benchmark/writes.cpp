#include "services/access/model.h"
#include "services/cache/cache.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "tests/benchmark/measures.h"

#include <QTemporaryFile>

namespace tw::benchmark {

namespace {

/// Times a command for a tenth of the rows and for all of them.
void measureGrowth(Bench& bench, const QString& title, const QStringList& rows,
                   const std::function<QStringList(const QStringList&)>& argumentsFor) {
    QList<double> times;
    for (const qsizetype count : {rows.size() / 10, rows.size()}) {
        const QStringList arguments = argumentsFor(rows.first(count));
        times << bench.timeCall(title.arg(count), [&] { bench.run(arguments); });
    }
    Bench::report("  against a tenth of them", QString::asprintf("%.1f times", times.last() / times.first()));
}

} // namespace

void measurePreviews(Bench& bench) {
    const auto column = [&bench](const QString& query) {
        QStringList values;
        for (const QJsonValue row : bench.run({"sql", query}).rows) {
            values << row["text"].toString();
        }
        return values;
    };
    const QTemporaryDir folder;
    const QStringList paths =
        column("SELECT path AS text FROM workbooks GROUP BY lower(path) HAVING count(*) = 1 LIMIT 4000");
    measureGrowth(bench, "Preview of a file of %1 edits, named by path", paths, [&folder](const QStringList& rows) {
        QString edits = "kind,id,description\n";
        for (QString path : rows) {
            edits += "workbook,\"" + path.replace('"', "\"\"") + "\",Benchmark\n";
        }
        WholeFile file(folder.filePath("edits.csv"));
        file.write(edits.toUtf8());
        file.commit();
        return QStringList{"apply", folder.filePath("edits.csv")};
    });
    const QStringList users = column("SELECT name AS text FROM users WHERE site_role != 'Unlicensed' LIMIT 3000");
    measureGrowth(bench, "Preview of unlicensing %1 users", users,
                  [](const QStringList& rows) { return QStringList{"user", "role", "--to", "Unlicensed"} + rows; });

    // Those given, and new people up to that number, each with a role and one of fifty groups.
    const auto timeImport = [&](const QString& title, const QStringList& known) {
        QString people = "name,site_role,groups\n";
        for (int index = 0; index < 20'000; ++index) {
            people += QString("%1,Viewer,Imported %2\n")
                          .arg(known.value(index, QString("new%1@example.com").arg(index)))
                          .arg(index % 50);
        }
        WholeFile file(folder.filePath("users.csv"));
        file.write(people.toUtf8());
        file.commit();
        bench.timeCall(title, [&] { bench.run({"user", "import", folder.filePath("users.csv")}); }, 2000);
    };
    timeImport("Preview of importing 20,000 new users", {});
    timeImport("  with all of the site's among them",
               column("SELECT name AS text FROM users WHERE site_role NOT LIKE '%Administrator%'"));
}

void measureConnections(Bench& bench) {
    constexpr qsizetype updates = 1000;
    qputenv("TABWARDEN_DB_PASSWORD", "benchmark password");
    const QJsonArray hosts = bench
                                 .run({"sql", "SELECT lower(server_address) AS host, user_name, count(*) AS uses FROM "
                                              "(SELECT server_address, user_name, type "
                                              "FROM datasource_connections UNION ALL SELECT server_address, user_name, "
                                              "type FROM workbook_connections) "
                                              "WHERE type != 'sqlproxy' GROUP BY 1, 2 ORDER BY abs(uses - " +
                                                  QString::number(updates) + ')'})
                                 .rows;
    bench.timeOnce(QString("A plan of %1 connection updates").arg(hosts[0]["uses"].toInt()),
                   {"connection", "update", "--host", hosts[0]["host"].toString(), "--user",
                    hosts[0]["user_name"].toString(), "--embed", "--no-trial", "--yes"},
                   1.25);
}

void measureMoves(Bench& bench) {
    constexpr qsizetype moves = 1000;
    // Namesakes cannot share a project, so each goes to the next one.
    QHash<QString, qsizetype> namesakes;
    QList<std::pair<qsizetype, QString>> books;
    {
        Cache cache(bench.cachePath());
        forEachSource(cache.database(), [&](const AccessModel::Item& item, const AccessModel::Source& source) {
            if (item.kind == Kind::Workbook && source.holder == item.id) {
                books.emplace_back(namesakes[folded(item.name)]++, item.id);
            }
        });
    }
    std::ranges::sort(books);
    books = books.mid(0, moves);
    const QString top = bench.run({"project", "create", "Tabwarden benchmark", "--yes"}).first("id");
    QStringList projects;
    QString edits = "kind,id,project_id\n";
    for (const auto& [place, id] : books) {
        if (place == projects.size()) {
            projects << bench.run({"project", "create", QString::number(place), "--parent", top, "--yes"}).first("id");
        }
        edits += "workbook," + id + ',' + projects[place] + '\n';
    }
    QTemporaryFile file;
    if (!file.open() || file.write(edits.toUtf8()) < 0 || !file.flush()) {
        throw Error(Fault::Storage, "Cannot write the file of moves.");
    }
    const Bench::Ran moved =
        bench.timeOnce(QString("A plan of %1 moves").arg(books.size()), {"apply", file.fileName(), "--yes"}, 1.25);
    bench.run({"undo", moved.first("plan_id"), "--yes"});
}

void measureOverwrites(Bench& bench) {
    const QString readers = R"(FROM lineage_rows s JOIN lineage_links e ON e.source = s.n
        JOIN lineage_rows t ON t.n = e.target AND t.kind = 'embedded_datasource' JOIN lineage_rows w ON w.n = t.parent
        WHERE s.kind = 'datasource' AND w.luid IN (SELECT id FROM workbooks WHERE project_id NOT NULL))";
    const QString old =
        bench.run({"sql", "SELECT s.luid AS id " + readers + " GROUP BY 1 ORDER BY count(*) DESC LIMIT 1"}).first("id");
    QStringList ids;
    QStringList options;
    for (const QJsonValue row :
         bench.run({"sql", QString("SELECT DISTINCT w.luid AS id %1 AND s.luid = '%2' LIMIT 100").arg(readers, old)})
             .rows) {
        ids << row["id"].toString();
        options << "--workbook" << ids.last();
    }
    const QTemporaryDir folder;
    const QString file = bench.run({"download", "datasource", old, "-o", folder.path()}).first("file");
    const QString copy = bench.run({"publish", file, "--project", "Tabwarden benchmark", "--yes"}).first("id");
    const Bench::Ran moved =
        bench.timeOnce(QString("Repointing %1 workbooks").arg(ids.size()),
                       QStringList{"repoint", old, "--to", copy, "--force", "--yes"} + options, 1.25);
    bench.run({"undo", moved.first("plan_id"), "--force", "--yes"});
    const Bench::Ran deleted = bench.timeOnce(QString("Deleting %1 workbooks").arg(ids.size()),
                                              QStringList{"delete", "workbook", "--yes"} + ids, 1.25);
    bench.run({"undo", deleted.first("plan_id"), "--yes"});
}

} // namespace tw::benchmark
