#include "services/exports/downloadall.h"
#include "services/exports/viewbatch.h"
#include "services/lineage/graph.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"
#include "services/transfer/catalog.h"
#include "services/transfer/download.h"
#include "tests/support/cli.h"
#include "tests/support/receiver.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>

namespace tw::test {
namespace {

Inputs intoSales(const Rig& rig, const QString& fileName) {
    return Inputs()
        .setTexts("FILE", {rig.folder.filePath(fileName)})
        .setItems("--project", QList{rig.named("projects", "Sales")});
}

} // namespace

class FileTest : public QObject {
    Q_OBJECT

private slots:
    void publishesOverwritesAndFetchesOldRevisions() {
        Rig rig({.workbooks = 1, .jobTime = Milliseconds(50)});
        rig.sync({"projects"});
        const auto publish = [&](const QByteArray& bytes, bool overwrite) {
            writeFile(rig.folder.filePath("P&L, été.twb"), bytes);
            return rig.apply(rig.plan("publish", intoSales(rig, "P&L, été.twb").setFlag("--overwrite", overwrite)));
        };
        const QString id = publish("<workbook a='1'/>", false).steps[0].item.id;
        VERIFY_HOLDS(errorOf([&] { publish("<workbook/>", false); }).message(), "--overwrite");
        VERIFY_HOLDS(errorOf([&] { publish("<datasource/>", true); }).message(), "not the XML of a workbook");
        QCOMPARE(publish("<workbook a='2'/>", true).steps[0].item.id, id);
        const auto download = [&](int revision) {
            return readFile(runToEnd(downloadItem(&rig.site->session(), rig.named("workbooks", "P&L, été"),
                                                  rig.folder.path(), {.revision = revision}, {}))
                                .path);
        };
        QCOMPARE(download(1), "<workbook a='1'/>");
        QCOMPARE(download(2), "<workbook a='2'/>");
        COMPARE_ENUM(errorOf([&] { download(3); }).fault(), Fault::BadInput);
    }

    void aLargeFileGoesInChunksAndIsPublishedOnce() {
        Rig rig({.workbooks = 1, .jobTime = Milliseconds(50)});
        rig.sync({"projects"});
        QByteArray bytes(66'000'000, 'x');
        for (qsizetype at = 0; at < bytes.size(); at += 999'983) {
            bytes[at] = char(at);
        }
        writeFile(rig.folder.filePath("big.hyper"), bytes);
        rig.server.setMishaps({{.match = "^PUT.*fileUploads", .kind = Mishap::Kind::LoseReply, .after = 1},
                               {.match = "^POST.*/datasources", .kind = Mishap::Kind::LoseReply}});
        const Plan plan = rig.apply(rig.plan("publish", intoSales(rig, "big.hyper")));
        QCOMPARE(outcome(plan), "done");
        QCOMPARE(rig.requests("^POST.*/datasources").size(), 1);
        QVERIFY(rig.truth("datasources", plan.steps[0].item.id).revisions == QByteArrayList{bytes});
    }

    void aBackupStaysInItsFolderAndOutlastsAFailure() {
        Rig rig({.workbooks = 30});
        rig.sync({"projects", "workbooks", "datasources", "flows"});
        const Record sales = rig.named("projects", "Sales");
        QList<Record> books = rig.all("workbooks");
        books.removeIf([](const Record& book) { return !book[field::path].startsWith("Sales/"); });
        rig.change("workbooks", books[0].id(), {{"name", "../../up"}});
        rig.sync({"workbooks"});
        rig.server.setMishaps({{.match = books[1].id() + "/content",
                                .answer = {200, "PK\x03\x04 and then nothing more", "application/zip"}}});
        const Report report = runToEnd(downloadAll(rig.site.get(), {sales}, rig.folder.filePath("backup"), {}, {}));
        QCOMPARE(columnOf(report, "id", {{"status", "failed"}}), QStringList{books[1].id()});
        for (const QString& file : columnOf(report, "file", {{"status", "done"}})) {
            QVERIFY(QFileInfo(file).canonicalFilePath().startsWith(
                QFileInfo(rig.folder.filePath("backup/Sales")).canonicalFilePath()));
        }
        VERIFY_HOLDS(readFile(rig.folder.filePath("backup/manifest.csv")), "cut short");
    }

    void manyViewsAreExportedPastAFailure() {
        Rig rig;
        rig.sync({"workbooks", "views"});
        const QList<Record> views = rig.all("views").first(5);
        for (const ViewFormat format : {ViewFormat::Pdf, ViewFormat::Png, ViewFormat::Xlsx}) {
            rig.server.setMishaps({refusing(views[1].id() + "/(pdf|image|crosstab)", 400080)});
            const Report report = runToEnd(exportViews(
                rig.site.get(), {{.filters = {{"Region", "EMEA"}}, .format = format}, rig.folder.filePath("out")},
                views, {}, {}));
            QCOMPARE(columnOf(report, "status").join(' '), "done failed done done done");
            QCOMPARE(rig.requests("(pdf|image|excel).*vf_Region=EMEA").size(), 5);
        }
        QCOMPARE(QDir(rig.folder.filePath("out")).entryList(QDir::Files).size(), 12);
    }

    void theCatalogIsWrittenAndUploaded() {
        const Rig rig;
        rig.sync();
        Receiver receiver;
        Cli cli(rig);
        const QStringList command{"export",   "catalog",
                                  "-o",       rig.folder.filePath("out"),
                                  "--upload", receiver.address("/visualization-1/").toString()};
        QCOMPARE(cli.run(command).exit, 2);
        cli.environment.insert("TABWARDEN_UPLOAD_TOKEN", "hush");
        const Ran ran = cli.run(command);
        const QList<Call> calls = receiver.take();
        QCOMPARE(calls.size(), 14);
        const QString columns = ran.column("file").first();
        QCOMPARE(calls[0].path, "/visualization-1/" + QFileInfo(columns).fileName());
        QCOMPARE(calls[0].headers["authorization"], "Token hush");
        QVERIFY(calls[0].body.endsWith(readFile(columns)));
        for (const QJsonValue column : QJsonDocument::fromJson(readFile(columns)).array()) {
            const Report impact = impactReport(
                rig.database(), findNodes(rig.database(), "column", column["id"].toString()), Direction::Down);
            QCOMPARE(column["downstreamWorkbooks"].toArray().size(),
                     columnOf(impact, "id", {{"kind", "workbook"}, {"certainty", "used"}}).size());
        }
    }

    void halfAWorkbookReplacesNoFile() {
        Rig rig({.workbooks = 1});
        rig.sync({"workbooks"});
        const QString path = rig.folder.filePath("book.twb");
        writeFile(path, "earlier");
        rig.server.setMishaps({{.match = "/content", .answer = {200, "<workbook><datasources>", "application/xml"}}});
        const auto save = [&] {
            runToEnd(downloadItem(&rig.site->session(), rig.all("workbooks").first(), path, {}, {}));
        };
        VERIFY_HOLDS(errorOf(save).message(), "was not saved");
        QCOMPARE(readFile(path), "earlier");
        QCOMPARE(QDir(rig.folder.path()).entryList({".tabwarden*"}, QDir::Files | QDir::Hidden), QStringList());
    }
};

TABWARDEN_SUITE(FileTest)

} // namespace tw::test

#include "filetest.moc"
