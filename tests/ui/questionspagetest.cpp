#include "tests/support/cli.h"
#include "tests/support/desk.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "ui/features/sql/sqlviews.h"
#include "ui/forms/itempicker.h"
#include "ui/tables/recordview.h"
#include "ui/tables/reportview.h"

#include <QComboBox>
#include <QCompleter>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace tw::test {
namespace {

struct FilterCase {
    QString filter;
    /// The same, written by hand over `workbooks w` and its owner `u`.
    QString sql;
};

FilterCase anyFilter(const QList<Record>& books) {
    const Record& book = books[below(books.size())];
    const auto quoted = [](QString text) { return '\'' + text.replace('\'', "''") + '\''; };
    const QString order = oneOf<QString>({"<", "<=", ">", ">="});
    const QString size = QString::number(book[field::size].value_or(3));
    const QString part = book.name().mid(below(4), 1 + below(3)).trimmed().toUpper() + (below(6) == 0 ? "%" : "");
    const QString tag = book.tags().value(0, "none");
    const QString day = book[field::updatedAt].left(10);
    const QString role = oneOf<QString>({"Creator", "Unlicensed", "Viewer"});
    return oneOf<FilterCase>({{"size" + order + size, "w.size " + order + size},
                              {"size != " + size, "w.size IS NOT " + size},
                              {"size=", "w.size IS NULL"},
                              {"name=" + book.name(), "w.name = " + quoted(book.name())},
                              {"name~" + part + 'e', "instr(fold(w.name), fold(" + quoted(part + 'e') + "))"},
                              {"name !~ e" + part, "NOT instr(fold(w.name), fold(" + quoted('e' + part) + "))"},
                              {"tags=" + tag, quoted(tag) + " IN (SELECT value FROM json_each(w.tags))"},
                              {"tags!=" + tag, quoted(tag) + " NOT IN (SELECT value FROM json_each(w.tags))"},
                              {"updated_at" + order + day, "date(w.updated_at) " + order + quoted(day)},
                              {"updated_at=" + day, "date(w.updated_at) = " + quoted(day)},
                              {"show_tabs=no", "w.show_tabs = 0"},
                              {"owner.site_role=" + role, "u.site_role = " + quoted(role)},
                              {"owner.site_role!=" + role, "u.site_role IS NOT " + quoted(role)},
                              {"owner.last_login" + order + day, "date(u.last_login) " + order + quoted(day)}});
}

QStringList inOrder(QStringList texts) {
    texts.sort();
    return texts;
}

void addTypedFilter(const Desk& desk, const QString& text) {
    desk.type("filter", text);
    QTest::keyClick(desk.find("filter"), Qt::Key_Return);
}

} // namespace

class QuestionsPageTest : public QObject {
    Q_OBJECT

private slots:
    void aLargeReportKeepsItsRowsOnlyWhileItIsTheOneBefore() {
        Desk desk;
        desk.openSite();
        const auto open = [&desk](const QString& page) {
            desk.trigger("go:" + page);
            desk.settle();
            const QList<ReportView*> views = desk.window->findChildren<ReportView*>();
            return *std::ranges::find_if(views, &QWidget::isVisible);
        };
        const auto rowsOf = [](ReportView* view) { return view->table().model()->rowCount(); };
        QList<ReportView*> views;
        for (const char* page : {"access_user", "access_group"}) {
            views.emplace_back(open(page))->setSource([](Database&) {
                return Report{{Columns().number("count", "Count"), QList<QVariantList>(20'001, {1})}};
            });
            Desk::waitFor("the rows", [&] { return rowsOf(views.last()) == 20'001; });
        }
        QCOMPARE(rowsOf(views[0]), 20'001);
        open("access_compare");
        QCOMPARE(rowsOf(views[0]), 0);
        QCOMPARE(rowsOf(views[1]), 20'001);
        open("access_user");
        Desk::waitFor("the rows", [&] { return rowsOf(views[0]) == 20'001; });
        QCOMPARE(rowsOf(views[1]), 0);
    }

    void leavingAPickerChoosesTheItemWithExactlyThatName() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:project_compare");
        auto* picker = desk.find<ItemPicker>("pattern");
        QTest::keyClicks(picker, "finance");
        desk.settle();
        QFocusEvent leaving(QEvent::FocusOut, Qt::TabFocusReason);
        QCoreApplication::sendEvent(picker, &leaving);
        QCOMPARE(picker->item().name(), "Finance");
    }

    void aFilterGivesTheSameRowsInSqlInTheCommandLineAndInTheWindow() {
        Desk desk;
        desk.openSite();
        Database& database = desk.workbench().site().cache().database();
        database.run("UPDATE workbooks_rows SET size = NULL WHERE n % 7 = 0");
        const QList<Record> books = selectRecords(database, queryOf(Kind::Workbook));
        Cli cli(desk.rig);
        cli.options = {"--cache", desk.workbench().site().cache().path(), "--format", "json"};
        desk.trigger("go:content");
        desk.find<QComboBox>("filter:streams")->setCurrentText("Workbooks");
        QVERIFY(holds(
            25,
            [&] {
                const FilterCase first = anyFilter(books);
                const FilterCase second = anyFilter(books);
                const QString sql = "SELECT w.id FROM workbooks w LEFT JOIN users u ON u.id = w.owner_id WHERE " +
                                    first.sql + " AND " + second.sql;
                const QStringList wanted = inOrder(columnOf(queryResult(database, sql, 1000), "id"));
                const QStringList where{"--where", first.filter, "--where", second.filter};
                RC_LOG() << first.filter.toStdString() << " and " << second.filter.toStdString();
                RC_ASSERT(inOrder(cli.run(QStringList{"list", "workbooks"} + where).column("id")) == wanted);
                // Rows in memory take another way than the records of a stream.
                RC_ASSERT(
                    inOrder(
                        cli.run(QStringList{"sql", "SELECT * FROM workbooks, (SELECT last_login FROM users LIMIT 1)"} +
                                where)
                            .column("id")) == wanted);
                addTypedFilter(desk, first.filter);
                addTypedFilter(desk, second.filter);
                const QStringList shown = inOrder(desk.column("records", "id"));
                desk.click("removeFilter");
                desk.click("removeFilter");
                RC_ASSERT(shown == wanted);
            },
            false));
    }

    void aListIsFilteredSavedReopenedAndActedOn() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:content");
        addTypedFilter(desk, "size>5");
        desk.click("addFilter");
        auto* column = desk.find<QComboBox>("filterColumn");
        column->setCurrentIndex(column->findData("owner.site_role"));

        auto* value = desk.find<QComboBox>("filterValue");
        Desk::waitFor("roles", [&] { return value->findText("Creator") >= 0; });
        value->setCurrentText("Creator");
        desk.picture("filter");
        desk.click("applyFilter");
        const QStringList found = inOrder(desk.column("records", "id"));
        QVERIFY(found.size() > 1 && found.size() < 30);
        desk.click("saveQuestion");
        desk.type("title", "Large & owned");
        desk.find<QComboBox>("severity")->setCurrentIndex(3);
        desk.click("main");
        desk.waitForDialogs();

        desk.restart();
        const QString action = "question:saved:large-owned";
        desk.trigger(action);
        QCOMPARE(desk.find<QTreeWidget>("sidebar")->currentItem()->text(0), "Large & owned");
        QCOMPARE(inOrder(desk.column("records", "id")), found);
        desk.picture("questions");
        desk.find<RecordView>("records")->selectAll();
        desk.trigger("describe");
        desk.type("description", "Checked.");
        desk.click("main");
        desk.type("planReason", "CHG-7");
        desk.click("main");
        desk.waitForDialogs();
        Database& database = desk.workbench().site().cache().database();
        QCOMPARE(inOrder(columnOf(
                     queryResult(database,
                                 "SELECT id FROM journal WHERE status = 'done' AND reason = 'CHG-7' AND author = '" +
                                     QString(demo::adminName) + '\'',
                                 100),
                     "id")),
                 found);

        desk.workbench().navigator().go({"audits", "large-owned"});
        desk.see("High severity.");
        desk.see(QString("%1 findings.").arg(found.size()));
    }

    void theConsoleCompletesKeepsItsTextAndItsRowsTakeActions() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:sql");
        auto* editor = desk.find<QPlainTextEdit>("sql");
        editor->clear();
        QTest::keyClicks(editor, "SELECT id, size FROM workb");
        Desk::waitFor("names", [] { return QApplication::activePopupWidget() != nullptr; });
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(editor->toPlainText(), "SELECT id, size FROM workbooks");
        desk.type("sql", "SELECT id, name, size FROM workbooks");
        desk.click("runSql");
        desk.see("30 rows in");
        addTypedFilter(desk, "size>5");
        desk.see("The filters leave");
        desk.picture("sql");
        auto* table = desk.find<TableView>("report");
        table->selectAll();
        QTRY_COMPARE(desk.workbench().selection().keys().size(), table->model()->rowCount());
        QVERIFY(desk.workbench().selection().isAll({Kind::Workbook}));

        desk.restart();
        desk.trigger("go:sql");
        QCOMPARE(desk.find<QPlainTextEdit>("sql")->toPlainText(), "SELECT id, name, size FROM workbooks");
        QMenu* history = desk.find<QPushButton>("sqlHistory")->menu();
        emit history->aboutToShow();
        QCOMPARE(history->actions().first()->text(), "SELECT id, name, size FROM workbooks");
    }

    void everyViewAndColumnHasAMeaning() {
        for (const SqlView& view : sqlViews()) {
            QVERIFY2(!view.meaning.isEmpty(), qPrintable(view.name));
            for (const auto& [name, meaning] : view.columns) {
                QVERIFY2(meaning != name, qPrintable(view.name + '.' + name));
            }
        }
    }

    void theSavedFiltersOfEarlierReleasesBecomeQuestions() {
        Desk desk;
        desk.openSite();
        const QString key = "filters/" + desk.workbench().site().profile().id + "/users";
        desk.settings.setValue(
            key, QVariantMap{{"Viewers A/B", QVariantMap{{"text", "a"},
                                                         {"filter:site_role", QVariantList{"Viewer", "Viewer"}},
                                                         {"filter:date", QVariantList{"Last 90 days", 90}}}}});
        desk.restart();
        desk.trigger("question:saved:viewers-a-b");
        const Query& query = desk.find<RecordView>("records")->records().query();
        QCOMPARE(query.conditions, Condition::parse({"last_login>=90d", "site_role=Viewer"}));
        QCOMPARE(query.search, "a");
        QVERIFY(!desk.settings.contains(key));
    }
};

TABWARDEN_SUITE(QuestionsPageTest)

} // namespace tw::test

#include "questionspagetest.moc"
