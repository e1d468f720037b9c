#include "services/operations/content/applyfile.h"

#include "services/formats/csv.h"
#include "services/formats/editfile.h"
#include "tests/support/cli.h"
#include "tests/support/property.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QStringEncoder>

namespace tw::test {

class ApplyFileTest : public QObject {
    Q_OBJECT

private slots:
    void filesAsPeopleSaveThem_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("line");
        const QString clean = "kind,id,project_id,name\nworkbook,1,p,\"Café, \"\"new\"\"\"\n";
        const auto with = [&clean](const char* separator) {
            return QString(clean).replace(QRegularExpression(",(?! )"), separator);
        };
        QTest::newRow("clean") << clean.toUtf8() << 2;
        QTest::newRow("mark and CRLF") << utf8Mark + QString(clean).replace("\n", "\r\n").toUtf8() << 2;
        QTest::newRow("semicolons") << with(";").toUtf8() << 2;
        QTest::newRow("UTF-16 with tabs")
            << QByteArray(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(with("\t"))) << 2;
        QTest::newRow("header spelling")
            << QString(clean).replace("kind,id,project_id", " Kind ,ID,Project Id").toUtf8() << 2;
        QTest::newRow("title and blank rows")
            << ("Workbooks, May\n,,,\n" + QString(clean).replace("\nwork", "\n\n,,,\nwork") + ",,,\n").toUtf8() << 6;
    }

    void filesAsPeopleSaveThem() {
        QFETCH(QByteArray, bytes);
        QFETCH(int, line);
        const QList<EditRow> rows = parseEditFile(bytes);
        QCOMPARE(rows.size(), 1);
        QCOMPARE(rows[0].line, line);
        QCOMPARE(rows[0].cells,
                 (QMap<QString, QString>{
                     {"kind", "workbook"}, {"id", "1"}, {"project_id", "p"}, {"name", "Café, \"new\""}}));
    }

    void anyCellsComeBackOnTheirLines() {
        QVERIFY(holds(200, [] {
            QByteArray bytes = "kind,id,name\r\n";
            QList<std::pair<qsizetype, QString>> written;
            for (int count = below(5); count > 0; --count) {
                written.emplace_back(bytes.count('\n') + 1, 'x' + awkwardText());
                bytes += csvLine({"flow", "1", written.last().second}) + QByteArray(below(2), '\n');
            }
            QList<std::pair<qsizetype, QString>> read;
            for (const EditRow& row : parseEditFile(bytes)) {
                read.emplace_back(row.line, row.cells["name"]);
            }
            const bool same = read == written;
            RC_ASSERT(same);
        }));
    }

    void aBadRowStopsTheFile_data() {
        QTest::addColumn<QString>("cause");
        QTest::newRow("workbook,nowhere,x,") << "Line 3: There is no workbook “nowhere”";
        QTest::newRow("sheet,ID,x,") << "Line 3: the kind “sheet”";
        QTest::newRow("workbook,ID,,Nobody") << "Line 3: There is no user “Nobody”";
        QTest::newRow("workbook,ID,(none),") << "Line 3: A workbook needs its name";
        QTest::newRow("workbook,ID,a,b,c") << "Line 3: “c” is in no column";
        QTest::newRow("workbook,ID,\"open") << "Line 3: a quotation mark";
        QTest::newRow("workbook,FIRST,y,") << "is also on line 2";
    }

    void aBadRowStopsTheFile() {
        QFETCH(QString, cause);
        Rig rig;
        rig.sync({"workbooks", "users"});
        const QList<Record> books = rig.all("workbooks");
        const QString path = rig.folder.filePath("edits.csv");
        writeFile(path, QString("kind,id,name,owner_id\nworkbook,FIRST,Fine,\n" + QString(QTest::currentDataTag()))
                            .replace("FIRST", books[0].id())
                            .replace("ID", books[1].id())
                            .toUtf8());
        const Ran ran = Cli(rig).run({"apply", path, "--yes"});
        QCOMPARE(ran.exit, 2);
        VERIFY_HOLDS(ran.err, cause);
        QCOMPARE(rig.requests("^PUT"), QStringList());
    }

    void anOldExportRevertsNobodysWork() {
        Rig rig;
        rig.sync({"workbooks"});
        const QList<Record> books = rig.all("workbooks");
        rig.change("workbooks", books[0].id(), {{"name", "=First"}});
        rig.change("workbooks", books[1].id(), {{"name", "Second"}});
        rig.sync({"workbooks", "users", "projects"});
        Cli cli(rig);
        cli.options.last() = "csv";
        QByteArray list = cli.run({"list", "workbooks"}).out;
        const QString path = rig.folder.filePath("list.csv");
        const auto apply = [&] {
            writeFile(path, list);
            return outcome(rig.apply(runToEnd(planEditFile(rig.site.get(), path, {}))));
        };
        QCOMPARE(apply(), "");
        list.replace("'=First", "'=First, edited")
            .replace(",'=First, edited,", ",\"'=First, edited\",")
            .replace("/=First, edited", "/=First");
        rig.change("workbooks", books[1].id(), {{"name", "Someone else's"}});
        QCOMPARE(apply(), "done conflict");
        QCOMPARE(rig.truth("workbooks", books[0].id()).name(), "=First, edited");
        QCOMPARE(rig.truth("workbooks", books[1].id()).name(), "Someone else's");
    }
};

TABWARDEN_SUITE(ApplyFileTest)

} // namespace tw::test

#include "applyfiletest.moc"
