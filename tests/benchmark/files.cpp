#include "services/core/error.h"
#include "services/documents/document.h"
#include "tests/benchmark/measures.h"

#include <QFileInfo>

#include <zip.h>

namespace tw::benchmark {
namespace {

QByteArray sampleDocument() {
    QFile file(SOURCE_DIR "/tests/fuzz/seeds/workbook-whole.txt");
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// With an extract of that many bytes, which is stored as it is.
void writeWithExtract(const QString& path, const QByteArray& document, qint64 bytes) {
    QFile extract(path + ".hyper");
    if (!extract.open(QIODevice::WriteOnly) || !extract.resize(bytes)) {
        throw Error(Fault::Storage, "Cannot write an extract.");
    }
    zip_t* archive = zip_open(path.toUtf8().constData(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    zip_source_t* data = zip_source_file(archive, extract.fileName().toUtf8().constData(), 0, bytes);
    zip_set_file_compression(archive, zip_file_add(archive, "Data/Extracts/a.hyper", data, 0), ZIP_CM_STORE, 0);
    zip_file_add(archive, path.endsWith(".tdsx") ? "a.tds" : "a.twb",
                 zip_source_buffer(archive, document.constData(), document.size(), 0), 0);
    zip_close(archive);
}

} // namespace

void measureReading(const Bench& bench, const QStringList& paths) {
    qint64 bytes = 0;
    for (const QString& path : paths) {
        bytes += QFileInfo(path).size();
    }
    const double time =
        bench.timeCall(QString("Reading %1 files, %2 MB").arg(paths.size()).arg(double(bytes) / 1e6, 0, 'f', 1),
                       [&paths] { std::ranges::for_each(paths, readDocument); });
    const double speed = double(bytes) / 1e3 / time;
    Bench::report("  XML read in a second (the target is 30 MB or more)", QString::asprintf("%.0f MB", speed));
    const QTemporaryDir folder;
    for (const qint64 megabytes : {1, 1024}) {
        const QString path = folder.filePath(QString("%1.twbx").arg(megabytes));
        writeWithExtract(path, sampleDocument(), megabytes << 20);
        Bench::report(QString("Reading a workbook with an extract of %1 MB").arg(megabytes),
                      QString::asprintf("%.2f ms", 1000 * secondsOf([&path] { readDocument(path); })));
    }
}

void measureFileStream(Bench& bench) {
    bench.run({"sync", "--only", "projects,workbooks,views,datasources,flows,lineage"});
    bench.timeOnce("First sync of files", {"sync", "--only", "files"}, 1.25);
}

void measureLargeFile(Bench& bench) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("Large.tdsx");
    writeWithExtract(path, "<datasource version='18.1'/>", 1 << 30);
    const QString id =
        bench.timeOnce("Publishing 1 GB", {"publish", path, "--project", "Tabwarden benchmark", "--yes"}).first("id");
    const QString saved =
        bench.timeOnce("Downloading it", {"download", "datasource", id, "-o", folder.path()}).first("file");
    Bench::report("Downloaded", QString("%1 MB").arg(QFileInfo(saved).size() >> 20));
    bench.run({"project", "delete", "Tabwarden benchmark", "--with-contents", "--no-backup", "--yes"});
}

void measureLargeRepoint(Bench& bench) {
    const Bench::Ran sources = bench.run({"sql", "SELECT id, content_url FROM datasources WHERE size > 0 LIMIT 2"});
    const QTemporaryDir folder;
    const QString path = folder.filePath("Large.twbx");
    const QByteArray site = qgetenv("TABWARDEN_SITE");
    QByteArray document = sampleDocument().replace("Targets_1", sources.first("content_url").toUtf8());
    document.replace("/t/test/", "/t/" + site + '/').replace("site='test'", "site='" + site + '\'');
    writeWithExtract(path, document, 1 << 30);
    const QString project = bench.run({"project", "create", "Tabwarden files benchmark", "--yes"}).first("id");
    const QString id =
        bench.run({"publish", path, "--project", project, "--skip-connection-check", "--yes"}).first("id");
    const Bench::Ran moved =
        bench.timeOnce("Repointing 1 GB", {"repoint", sources.first("id"), "--to", sources.rows[1]["id"].toString(),
                                           "--workbook", id, "--force", "--yes"});
    Bench::report("  its peak memory", QString("%1 MB").arg(moved.megabytes), double(moved.megabytes), 100);
    bench.run({"project", "delete", project, "--with-contents", "--no-backup", "--yes"});
}

} // namespace tw::benchmark
