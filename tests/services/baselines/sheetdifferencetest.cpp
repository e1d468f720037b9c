#include "services/baselines/sheetdifference.h"

#include "services/documents/clock.h"
#include "services/exports/browsedsheet.h"
#include "services/formats/multipart.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <QLocale>
#include <QTemporaryDir>

namespace tw::test {
namespace {

struct Sale {
    QString name;
    int cents = 0;
    int permille = 0;
};

template <typename T>
QList<T> inAnyOrder(QList<T> items) {
    for (qsizetype index = 1; index < items.size(); ++index) {
        items.swapItemsAt(index, below(index + 1));
    }
    return items;
}

/// With its rows and columns in any order, and its numbers as any locale shows them.
QByteArray csvOfSales(const QList<Sale>& sales) {
    const QLocale locale(oneOf<QString>({"en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "sv_SE"}));
    const QString money = oneOf<QString>({"%1", "$%1", "%1 €"});
    const bool hasBrackets = below(2) == 0;
    const bool showsPercent = below(2) == 0;
    const QList<int> order = inAnyOrder<int>({0, 1, 2});
    QList<QStringList> rows{{"Name", "Sales", "Margin"}};
    for (const Sale& sale : inAnyOrder(sales)) {
        const QString amount = money.arg(locale.toString(std::abs(sale.cents) / 100.0, 'f', 2));
        rows.append({sale.name, sale.cents >= 0 ? amount : (hasBrackets ? '(' + amount + ')' : '-' + amount),
                     showsPercent ? locale.toString(sale.permille / 10.0, 'f', 1) + '%'
                                  : locale.toString(sale.permille / 1000.0, 'f', 4)});
    }
    QByteArray csv;
    for (const QStringList& row : std::as_const(rows)) {
        for (const int column : order) {
            csv +=
                '"' + QString(row[column]).replace('"', "\"\"").toUtf8() + (column == order.last() ? "\"\r\n" : "\",");
        }
    }
    return csv;
}

SheetDifference differenceOfSheets(const QByteArray& before, const QByteArray& after, const CompareRules& rules = {}) {
    const QTemporaryDir folder;
    writeFile(folder.filePath("before"), before);
    writeFile(folder.filePath("after"), after);
    return compareSheets(folder.filePath("before"), folder.filePath("after"), rules, {});
}

QByteArrayList multipartsOf(const QByteArray& body, qsizetype pieceSize) {
    QByteArrayList parts;
    MultipartReader reader([&parts](const MultipartReader::Headers&) { parts << ""; },
                           [&parts](const QByteArray& bytes) { parts.last() += bytes; });
    for (qsizetype at = 0; at < body.size(); at += pieceSize) {
        reader.feed(body.mid(at, pieceSize));
    }
    reader.finish();
    return parts;
}

} // namespace

class SheetDifferenceTest : public QObject {
    Q_OBJECT

private slots:
    void numbersAreReadAsEachLocaleShowsThem_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<double>("value");
        const QList<std::pair<QString, double>> cases{{"$1,234,567.50", 1234567.5},
                                                      {"1.234.567,5 €", 1234567.5},
                                                      {"(£1,200.25)", -1200.25},
                                                      {"−1 200,25", -1200.25},
                                                      {"12,5 %", 0.125},
                                                      {"1,234", 1234},
                                                      {"1.234", 1.234},
                                                      {"0,123", 0.123},
                                                      {"12,34,567", 1234567},
                                                      {"1'200.5", 1200.5},
                                                      {"$1.2K", 1200},
                                                      {"1.5E-3", 0.0015},
                                                      {"-0.00", 0},
                                                      {"1,200 €", 1200},
                                                      {"1.200 €", 1200},
                                                      {"R$1,200.50", 1200.5},
                                                      {"CHF 1'200.50", 1200.5},
                                                      {"1 200,50 Kč", 1200.5},
                                                      {".5", 0.5}};
        for (const auto& [text, value] : cases) {
            QTest::newRow(qPrintable(text)) << text << value;
        }
    }

    void numbersAreReadAsEachLocaleShowsThem() {
        QFETCH(const QString, text);
        QFETCH(const double, value);
        QCOMPARE(parseShownNumber(text, {}).value_or(ShownNumber{"9"}).value(), value);
    }

    void codesAndDatesStayText() {
        for (const QString text :
             {"007", "1.2.2024", "2024-01", "12:30", "1 2", "Q1", "5 kg", "-", "", "(5", "1,2,3", "--1"}) {
            QVERIFY2(!parseShownNumber(text, u'.'), qPrintable(text));
        }
    }

    void shufflingAndReformattingAreNeverADifferenceAndAnyChangedCellIs() {
        QVERIFY(holds(300, [] {
            QList<Sale> sales;
            for (int count = 1 + below(12); count > 0; --count) {
                sales.append({'x' + awkwardText(), below(4'000'000) - 2'000'000, below(2000) - 1000});
            }
            const QByteArray before = csvOfSales(sales);
            RC_ASSERT(differenceOfSheets(before, csvOfSales(sales)).isEmpty());
            Sale& changed = sales[below(sales.size())];
            const int which = below(3);
            changed.name += which == 0 ? "y" : "";
            changed.cents += which == 1 ? oneOf<int>({1, -1, 100'000}) : 0;
            changed.permille += which == 2 ? 1 : 0;
            const SheetDifference difference = differenceOfSheets(before, csvOfSales(sales));
            RC_ASSERT(difference.changedRows == (which == 0 ? 0 : 1));
            RC_ASSERT(difference.addedRows == (which == 0 ? 1 : 0));
            RC_ASSERT(difference.cells.size() == (which == 0 ? 2 : 1));
        }));
    }

    void aToleranceIsInTheUnitsThatTheCellShows() {
        const QByteArray before = "Region,Sales,Margin\nWest,10.10,12.5%\nWest,500,1%\n";
        const CompareRules half{Tolerance::parse("0.5")};
        QVERIFY(differenceOfSheets(before, "Region,Sales,Margin\nWest,500,1%\nWest,10.60,13%\n", half).isEmpty());
        const CellDifference cell =
            differenceOfSheets(before, "Region,Sales,Margin\nWest,10.2,13.5%\nWest,500,1%\n", half).cells.value(0);
        QCOMPARE(QStringList({cell.key, cell.column, cell.before, cell.after}),
                 QStringList({"West", "Margin", "12.5%", "13.5%"}));
        QVERIFY(!differenceOfSheets("Id\n9007199254740993\n", "Id\n9007199254740992\n").isEmpty());
        QCOMPARE(differenceOfSheets("Year,Sales\n2023,100\n2024,900\n", "Year,Sales\n2023,900\n2024,100\n",
                                    {Tolerance::parse("1%")})
                     .cells.value(0)
                     .key,
                 "2023");
        COMPARE_ENUM(errorOf([] { Tolerance::parse("a lot"); }).fault(), Fault::BadInput);
    }

    void aSheetThatShowsNoDecimalMarkTakesTheOthers() {
        const QByteArray german = "Region,Sales\nWest,1.234\nEast,\"12,5\"\n";
        const QByteArray unclear = "Region,Sales\nWest,1.234\nEast,13\n";
        QVERIFY(differenceOfSheets(german, unclear, {Tolerance::parse("1")}).isEmpty());
        QVERIFY(differenceOfSheets(unclear, german, {Tolerance::parse("1")}).isEmpty());
    }

    void moreDifferencesThanAreListedAreStillCounted() {
        QByteArray before = "Order,Sales\n";
        QByteArray after = before;
        for (int row = 0; row < 10'500; ++row) {
            before += "o" + QByteArray::number(row) + ",100\n";
            after += "o" + QByteArray::number(row) + (row == 7 ? ",150\n" : ",101\n");
        }
        const SheetDifference all = differenceOfSheets(before, after);
        QCOMPARE(std::pair(all.changedRows, all.cells.size()),
                 std::pair(qint64(10'500), SheetDifference::mostRowsListed));
        QCOMPARE(differenceOfSheets(before, after, {Tolerance::parse("1%")}).cells.value(0).key, "o7");
    }

    void partsSurviveAnyPiecesAndACutReplyIsRefused() {
        QVERIFY(holds(300, [] {
            QByteArrayList contents;
            QByteArray body = "preamble\r\n";
            for (int count = 1 + below(3); count > 0; --count) {
                contents << awkwardText().toUtf8() + oneOf<QByteArray>({"", "\r\n", "\r\n--a=b, but longer\r\n"});
                body += "--a=b\r\nName: " + QByteArray::number(count) + "\r\n\r\n" + contents.last() + "\r\n";
            }
            body += "--a=b--";
            RC_ASSERT(multipartsOf(body, 1 + below(20)) == contents);
            RC_ASSERT_THROWS_AS(multipartsOf(body.chopped(1 + below(body.size())), 7), Error);
        }));
    }

    void rowsSortAsNumbersAndAreFoundAndFiltered() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("a.csv"), "Region;Sales\nWest;1.200 €\neast;90 €\nWest;(5 €)\nNorth;\n");
        const SheetFile sheet(folder.filePath("a.csv"), {});
        QVERIFY(sheet.holdsNumbers(1) && !sheet.holdsNumbers(0));
        QCOMPARE(chooseRows(sheet, {.sortColumn = 1}, {}), QList<qint64>({2, 1, 0, 3}));
        QCOMPARE(chooseRows(sheet, {.sortColumn = 0, .descending = true}, {}), QList<qint64>({0, 2, 3, 1}));
        QCOMPARE(sheet.rowsAt(chooseRows(sheet, {"5", {{"Region", "West"}, {"Absent", "x"}}}, {})),
                 QList<QStringList>({{"West", "(5 €)"}}));
    }

    void sheetsThatReadTheClockAreFoundWithWhatShowsThem() {
        const QTemporaryDir folder;
        writeFile(
            folder.filePath("a.twb"),
            R"x(<workbook><datasources><datasource name='recent'><filter class='relative-date'/></datasource></datasources>
            <worksheets><worksheet name='Age'><column><calculation formula='today() - [Born]'/></column></worksheet>
            <worksheet name='Recent'><view><datasource name='recent'/></view></worksheet>
            <worksheet name='Fixed'><column><calculation formula='[Known Now]'/></column></worksheet></worksheets>
            <dashboards><dashboard name='Board'><zones><zone name='Age'/></zones></dashboard></dashboards></workbook>)x");
        QCOMPARE(sheetsThatReadTheClock(folder.filePath("a.twb")), QSet<QString>({"Age", "Recent", "Board"}));
    }
};

TABWARDEN_SUITE(SheetDifferenceTest)

} // namespace tw::test

#include "sheetdifferencetest.moc"
