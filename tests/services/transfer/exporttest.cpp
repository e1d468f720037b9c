#include "services/core/wholefile.h"
#include "services/exports/viewexport.h"
#include "services/formats/csv.h"
#include "services/transfer/filesink.h"
#include "tests/support/property.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QDir>

namespace tw::test {
namespace {

QList<QStringList> rowsOf(const QByteArray& bytes, qsizetype pieceSize = 100) {
    QList<QStringList> rows;
    CsvReader reader([&rows](const QStringList& cells, const QByteArray&) {
        rows << cells;
        return true;
    });
    for (qsizetype at = 0; at < bytes.size(); at += pieceSize) {
        reader.feed(bytes.mid(at, pieceSize));
    }
    reader.finish();
    return rows;
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void guardsFormulasButNotNumbers() {
        for (const QString cell : {"=1+1", "+cmd", "-2+3", "@SUM(A1)", "\tx", " =1"}) {
            QCOMPARE(guardCell(cell), '\'' + cell);
        }
        for (const QString cell : {"-9.5%", "+3", "-$1,200.50", "-1.5E-3", "a=b", "", "-"}) {
            QCOMPARE(guardCell(cell), cell);
        }
    }

    void anyCellsSurviveWritingAndReadingInAnyPieces() {
        QVERIFY(holds(300, [] {
            QList<QStringList> expected{{"a", "b"}};
            QByteArray bytes = csvLine(expected[0]);
            for (int count = below(4); count > 0; --count) {
                const QStringList cells{awkwardText(), awkwardText()};
                bytes += csvLine(cells);
                expected.append({guardCell(cells[0]), guardCell(cells[1])});
            }
            RC_ASSERT(rowsOf(bytes, 1 + below(9)) == expected);
        }));
    }

    void readsCsvAsEachLocaleWritesIt() {
        const QList<QStringList> expected{{"a", "b"}, {"1,5", "x"}};
        for (const char* bytes : {"a,b\n\"1,5\",x",
                                  "\xEF\xBB\xBF"
                                  "a;b\r\n\r\n1,5;x\r\n",
                                  "\na\tb\n1,5\tx\n"}) {
            QCOMPARE(rowsOf(bytes), expected);
        }
        COMPARE_ENUM(errorOf([] { rowsOf("a,b\n1,\"cut"); }).fault(), Fault::Malformed);
        if (const auto real = recorded("rest/populate_csv.csv")) {
            QCOMPARE(rowsOf(*real).size(), 25);
            QCOMPARE(rowsOf(*real)[2][5], "311,783.644");
        }
    }

    void exportsWithFiltersAndALimit() {
        Rig rig;
        rig.sync({"views"});
        const QString path = rig.folder.filePath("out.csv");
        ViewExport what{.view = rig.all("views").first(),
                        .filters = {{"Category", "Tents, tarps"}, {"Category", "+Size range"}, {"Region", "EMEA"}},
                        .maxAge = 5};
        const auto save = [&] { return runToEnd(exportView(rig.site.get(), what, path, {})); };
        QCOMPARE(save().rowCount, 24);
        QVERIFY(readFile(path).startsWith("\xEF\xBB\xBFMonth,Region"));
        QCOMPARE(rowsOf(readFile(path))[2][2], "'+Size range");
        QCOMPARE(rig.requests("maxAge=5&").size(), 1);

        what.maxRows = 24;
        QVERIFY(!save().truncated);
        what.maxRows = 2;
        what.raw = true;
        QVERIFY(save().truncated);
        QCOMPARE(rowsOf(readFile(path)).last()[2], "+Size range");
    }

    void aFilterThatTableauIgnoresSavesNothing() {
        Rig rig;
        rig.sync({"views"});
        const QString path = rig.folder.filePath("out");
        for (const ViewFormat format : {ViewFormat::Csv, ViewFormat::Pdf}) {
            ViewExport what{.view = rig.all("views").first(), .filters = {{"region", "EMEA"}}, .format = format};
            const auto save = [&] { runToEnd(exportView(rig.site.get(), what, path, {})); };
            VERIFY_HOLDS(errorOf(save).message(), "spells that field “Region”");
            what.filters = {{"Regoin", "EMEA"}};
            VERIFY_HOLDS(errorOf(save).message(), "the same rows without the filter");
            QVERIFY(!QFile::exists(path));
            what.checksFilters = false;
            save();
            QVERIFY(QFile::remove(path));
        }
    }

    void aHeadingMayHoldAnotherSeparator() {
        QCOMPARE(separatorOfTable("Sales (net; gross; tax),Region\r\n1,East\r\n"), ',');
        QCOMPARE(separatorOfTable("Sales, net;Region\r\n1,5;East\r\n"), ';');
    }

    void aFailedExportLeavesTheEarlierFile() {
        Rig rig;
        rig.sync({"views"});
        const QString path = rig.folder.filePath("out.csv");
        writeFile(path, "earlier");
        const auto save = [&] {
            return runToEnd(exportView(rig.site.get(), {.view = rig.all("views").first()}, path, {}));
        };
        for (const Mishap& mishap :
             {Mishap{.match = "/data", .kind = Mishap::Kind::LoseReply, .times = 9}, gatewayPage("/data", 200, 9)}) {
            rig.server.setMishaps({mishap});
            QVERIFY(errorOf(save).isTransient());
            QCOMPARE(readFile(path), "earlier");
        }
        for (const char* reply : {"a,b\r\n1,2\r\n3", "Service unavailable",
                                  "<?xml version='1.0'?><tsResponse><error code='400081'/></tsResponse>"}) {
            rig.server.setMishaps({{.match = "/data", .answer = {200, reply, "text/csv"}, .times = 9}});
            COMPARE_ENUM(errorOf(save).fault(), Fault::Malformed);
            QCOMPARE(readFile(path), "earlier");
        }
        QCOMPARE(QDir(rig.folder.path()).entryList({"out*"}), QStringList{"out.csv"});
        rig.server.setMishaps({{.match = "/data", .kind = Mishap::Kind::LoseReply}});
        QCOMPARE(save().rowCount, 144);
        QCOMPARE(rowsOf(readFile(path)).size(), 145);
    }

    void makesSafeFileNames() {
        QCOMPARE(safeFileName("../a:b\\c?. "), "_a_b_c_");
        QCOMPARE(safeFileName("NUL.txt"), "_NUL.txt");
        QCOMPARE(safeFileName(".."), "_");
    }

    void aFileThatIsOpenElsewhereIsReplacedWholeOrNotAtAll() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("open.csv");
        writeFile(path, "old");
        QFile reader(path);
        QVERIFY(reader.open(QIODevice::ReadOnly));
        const auto replace = [&path] {
            WholeFile file(path);
            file.write("new");
            file.commit();
        };
#ifdef Q_OS_WIN
        VERIFY_HOLDS(errorOf(replace).message(), "has the file open");
        QCOMPARE(readFile(path), "old");
        reader.close();
#endif
        replace();
        QCOMPARE(readFile(path), "new");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"open.csv"});
    }
};

TABWARDEN_SUITE(ExportTest)

} // namespace tw::test

#include "exporttest.moc"
