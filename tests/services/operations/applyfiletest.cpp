#include "services/operations/content/applyfile.h"

#include "services/formats/csv.h"
#include "services/formats/editfile.h"
#include "services/formats/xlsx.h"
#include "services/operations/content/editcells.h"
#include "tests/support/cli.h"
#include "tests/support/property.h"
#include "tests/support/rig.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QStringEncoder>

namespace tw::test {

QList<EditRow> editRowsOf(const EditFile& file) {
    QList<EditRow> rows;
    for (qsizetype index = 0; index < file.size(); ++index) {
        rows << file.row(index);
    }
    return rows;
}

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
        QTest::newRow("spaces after commas") << with(", ").toUtf8() << 2;
        QTest::newRow("header spelling")
            << QString(clean).replace("kind,id,project_id", " Kind ,ID,Project Id").toUtf8() << 2;
        QTest::newRow("title and blank rows")
            << ("Workbooks, May\n,,,\n" + QString(clean).replace("\nwork", "\n\n,,,\nwork") + ",,,\n").toUtf8() << 6;
    }

    void filesAsPeopleSaveThem() {
        QFETCH(QByteArray, bytes);
        QFETCH(int, line);
        const QList<EditRow> rows = editRowsOf(EditFile::fromCsv(bytes));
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
                written.emplace_back(bytes.count('\n') + 1, 'x' + awkwardText() + 'x');
                bytes += csvLine({"flow", "1", written.last().second}) + QByteArray(below(2), '\n');
            }
            QList<std::pair<qsizetype, QString>> read;
            for (const EditRow& row : editRowsOf(EditFile::fromCsv(bytes))) {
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
        QTest::newRow("workbook,ID,a,b,c") << "Line 3: “c” is beyond the last column";
        QTest::newRow("workbook,ID,\"open") << "Line 3: a quotation mark";
        QTest::newRow("workbook,ID,\"Gold\" tier,\nworkbook,ID,\"x\",") << "Line 3: a quotation mark";
        QTest::newRow("workbook,ID,\"Gold\nworkbook,ID,5\",") << "Line 3: a quotation mark is out of place";
        QTest::newRow("workbook,ID,???? report,") << "Line 3: “???? report” seems to have lost letters";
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

    void whatASpreadsheetRetypedIsNoEdit() {
        const QList<std::pair<QString, QString>> retyped{{"007", "7"},
                                                         {"1.10", "1.1"},
                                                         {"1.10", "01. Okt"},
                                                         {"2024-01", "Jan-24"},
                                                         {"2024-01", "45292"},
                                                         {"2024-01-05", "1/5/2024"},
                                                         {"1e5", "1.00E+05"},
                                                         {"123456789012", "1.23457E+11"},
                                                         {"March 2024", "Mar-24"},
                                                         {"3/4", "04-Mar"},
                                                         {"50%", "0.5"},
                                                         {"true", "TRUE"},
                                                         {"-Draft", "#NAME?"},
                                                         {"売上 2024", "?? 2024"},
                                                         {"Café", "CafÃ©"},
                                                         {"Café", "Caf\uFFFD"}};
        for (const auto& [original, cell] : retyped) {
            QCOMPARE(wantedValue(cell, original), original);
            if (!cell.contains(QChar::ReplacementCharacter)) {
                QCOMPARE(wantedValue('\'' + cell, original), cell);
            }
        }
        const QList<std::pair<QString, QString>> meant{{"2024", "2025"},
                                                       {"1.9", "1.10"},
                                                       {"2024-01", "2024-02"},
                                                       {"Jan 2024", "Feb 2024"},
                                                       {"2024-01", "Marketing 2024"},
                                                       {"Café", "Cafe"},
                                                       {"Why", "Why?"},
                                                       {"売上", "利益"},
                                                       {"x", "'tis"}};
        for (const auto& [original, cell] : meant) {
            QCOMPARE(wantedValue(cell, original), cell);
        }
        QCOMPARE(wantedTags("a|b|c | new", {"a|b", "c"}), (QStringList{"a|b", "c", "new"}));
    }

    void aSpreadsheetIsReadLikeCsv() {
        const Scene s;
        const QString path = s.folder.filePath("edits.xlsx");
        const Sheet edits{
            "Edits",
            {{"Kind", "ID", "Unused", "Name"},
             {{"workbook", s.budget, QVariant(), "Bü<d>get\r_x0041_"}, {}, {"workbook", s.forecast, true, 2027LL}}}};
        writeXlsx({{"Notes", {{"title"}, {{"Not this one"}}}}, edits}, path);
        const QList<EditRow> rows = editRowsOf(EditFile::read(path));
        QCOMPARE(rows.size(), 2);
        QCOMPARE(rows[0].cells["name"].left(9), "Bü<d>get\r");
        QCOMPARE(rows[1].line, 4);
        QCOMPARE(rows[1].cells, (QMap<QString, QString>{
                                    {"kind", "workbook"}, {"id", s.forecast}, {"unused", "TRUE"}, {"name", "2027"}}));
        VERIFY_HOLDS(errorOf([&] { EditFile::read(s.file("cut.xlsx", readFile(path).chopped(40))); }).message(),
                     "cut short");
        writeXlsx({edits, {"Copy", edits.table}}, path);
        VERIFY_HOLDS(errorOf([&] { EditFile::read(path); }).message(), "Two tabs");
    }

    void theRowLimitHoldsAtItsSize() {
        const QByteArray most = "kind,id\n" + QByteArray("a,b\n").repeated(maxEditRows);
        QCOMPARE(EditFile::fromCsv(most).size(), maxEditRows);
        VERIFY_HOLDS(errorOf([&] { EditFile::fromCsv(most + "a,b"); }).message(), "limit");
    }

    void aFileWithNothingToEditIsRefused() {
        const Scene s;
        VERIFY_HOLDS(
            Cli(s).run({"apply", s.file("edits.csv", "kind,id,new name\nworkbook," + s.budget.toUtf8() + ",x")}).err,
            "no column that can be edited");
    }

    void theRowOfADeletedItemIsLeftOut() {
        Scene s;
        Cli cli(s);
        cli.options.last() = "csv";
        const QByteArray list = cli.run({"list", "workbooks"}).out.replace(",Budget,", ",Renamed,");
        s.server.edit([&](Content& content) { content.remove("workbooks", {s.forecast}); });
        s.sync({"workbooks"});
        const Ran ran = cli.run({"apply", s.file("list.csv", list), "--yes"});
        QCOMPARE(ran.exit, 0);
        VERIFY_HOLDS(ran.err, "no longer exists: line");
        QCOMPARE(s.truth("workbooks", s.budget).name(), "Renamed");
        QCOMPARE(cli.run({"apply",
                          s.file("list.csv",
                                 QByteArray(list).replace(",Forecast,", ",Lost,").replace(",Renamed,", ",Budget,"))})
                         .exit == 0,
                 false);
    }

    void anAuditsRowsRevertNobodysWork() {
        Scene s;
        const Cli cli(s);
        const QString path = s.folder.filePath("audit.csv");
        cli.run({"audit", "missing-descriptions", "-o", path});
        QVERIFY(readFile(path).contains(s.budget.toUtf8()));
        s.change("workbooks", s.budget, {{"name", "Theirs"}});
        s.sync({"workbooks"});
        cli.run({"apply", path, "--yes"});
        VERIFY_HOLDS(cli.run({"apply", s.file("old.csv", readFile(path).replace("version", "other")), "--yes"}).err,
                     "has no version");
        QCOMPARE(s.truth("workbooks", s.budget).name(), "Theirs");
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

    void whatAFileMayNotMeanIsSaid() {
        const Scene s;
        const auto planOf = [&s](const QByteArray& columns, const QByteArray& cells) {
            const QString file =
                s.file("edits.csv", "kind,id," + columns + "\nworkbook," + s.budget.toUtf8() + ',' + cells);
            return runToEnd(planEditFile(s.site.get(), file, {}));
        };
        const Plan doubtful = planOf("tags,Certified", "\"a, b\",yes");
        VERIFY_HOLDS(doubtful.steps.first().warning, "put | between them");
        VERIFY_HOLDS(doubtful.notes.join(' '), "not read: certified");
        const Plan clear = planOf("tags,created_at", "a|b,2020-01-01");
        QCOMPARE(clear.steps.first().warning + clear.notes.join(' '), QString());
    }
};

TABWARDEN_SUITE(ApplyFileTest)

} // namespace tw::test

#include "applyfiletest.moc"
