#include "services/audit/audit.h"
#include "tests/support/desk.h"
#include "tests/support/suite.h"
#include "ui/tables/recordview.h"

#include <QApplication>
#include <QDropEvent>
#include <QHeaderView>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QTextBrowser>
#include <QTreeWidget>

namespace tw::test {
namespace {

/// What the open palette lists for a text.
QStringList offeredFor(const Desk& desk, const QString& text) {
    desk.find<QLineEdit>("paletteInput")->setText(text);
    desk.settle();
    const auto* results = desk.front()->findChild<QListWidget*>();
    QStringList offered;
    for (int row = 0; row < results->count(); ++row) {
        offered << results->item(row)->text();
    }
    return offered;
}

/// A widget that is shown before it has a parent flashes up as a window, and closes any open menu.
class StrayWindows : public QObject {
public:
    StrayWindows() { qApp->installEventFilter(this); }

    QStringList seen;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::Show && watched->isWidgetType() && watched->parent() == nullptr) {
            seen << watched->metaObject()->className();
        }
        return false;
    }
};

QStringList overlongMenus(const QWidget* menu) {
    QStringList entries;
    QStringList overlong;
    for (const QAction* action : menu->actions()) {
        if (action->isVisible() && !action->isSeparator()) {
            entries << action->text();
            overlong << (action->menu() != nullptr ? overlongMenus(action->menu()) : QStringList());
        }
    }
    return entries.size() > 12 ? overlong << entries.join(", ") : overlong;
}

} // namespace

class NavigationTest : public QObject {
    Q_OBJECT

private slots:
    void thePaletteReachesEveryPageAndAction() {
        Desk desk;
        desk.openSite();
        // Some pages bring actions of their own.
        for (const char* page : {"history", "lineage", "calculations", "graphql", "sql", "content"}) {
            desk.trigger(QString("go:") + page);
        }
        for (const PageSpec& page : desk.workbench().pages()) {
            QVERIFY2(desk.window->findChild<QAction*>("go:" + page.id) != nullptr, qPrintable(page.id));
        }
        for (const QString& rule : auditRuleIds()) {
            QVERIFY2(desk.window->findChild<QAction*>("go:audits/" + rule) != nullptr, qPrintable(rule));
        }
        QStringList missed;
        const QList<QAction*> actions = desk.window->findChild<Actions*>()->all();
        QVERIFY(actions.size() > 150);
        desk.trigger("palette");
        for (const QAction* action : actions) {
            if (action->isVisible() && action->objectName() != "palette" &&
                !offeredFor(desk, action->text()).mid(0, 4).contains(action->text())) {
                missed << action->text();
            }
        }
        QCOMPARE(missed, QStringList());
    }

    void thePaletteKnowsOtherWordsAndForgivesATypo_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("wanted");
        for (const auto& [typed, wanted] :
             QList<std::pair<QString, QString>>{{"licenses", "Licences"},
                                                {"seats", "Licences"},
                                                {"reclaim licences", "Licences"},
                                                {"permisions", "All permission rules"},
                                                {"stale", "Stale workbooks"},
                                                {"failrues", "Failures"},
                                                {"rotate password", "Change a database password…"},
                                                {"who can download", "Who can see an item"},
                                                {"restore deleted workbook", "Deleted items"},
                                                {"smtp", "Mail settings…"},
                                                {"leaver", "Offboard…"}}) {
            QTest::newRow(qPrintable(typed)) << typed << wanted;
        }
    }

    void thePaletteKnowsOtherWordsAndForgivesATypo() {
        QFETCH(const QString, typed);
        QFETCH(const QString, wanted);
        Desk desk({.workbooks = 3, .listLag = {}});
        desk.openSite();
        desk.trigger("palette");
        const QStringList offered = offeredFor(desk, typed).mid(0, 3);
        QVERIFY2(offered.contains(wanted), qPrintable(offered.join(", ")));
    }

    void aCommandThatNeedsASelectionAsksForIt() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:today");
        desk.trigger("palette");
        QCOMPARE(offeredFor(desk, "offboard").first(), "Offboard…");
        QCOMPARE(desk.front()->findChild<QListWidget*>()->item(0)->data(Qt::AccessibleDescriptionRole),
                 "Asks for a user");
        QTest::keyClick(desk.find("paletteInput"), Qt::Key_Return);
        QCOMPARE(offeredFor(desk, "amara.adeyemi"), QStringList{"amara.adeyemi@larkspur.example"});
        QTest::keyClick(desk.find("paletteInput"), Qt::Key_Return);
        desk.find("successor");
        VERIFY_HOLDS(desk.front()->windowTitle().toLower(), "amara");
        QVERIFY2(desk.workbench().selection().keys().isEmpty(), "Nothing may stay selected out of sight.");
    }

    void noPageFlashesAWindow() {
        Desk desk;
        StrayWindows strays;
        desk.openSite();
        for (const PageSpec& page : desk.workbench().pages()) {
            desk.workbench().navigator().go({.page = page.id});
        }
        desk.settle();
        QCOMPARE(strays.seen, QStringList());
    }

    void noMenuHasMoreThanADozenEntries() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:history");
        QCOMPARE(overlongMenus(desk.window->menuBar()), QStringList());
        Database& database = desk.workbench().site().cache().database();
        for (const Kind kind :
             {Kind::Workbook, Kind::Datasource, Kind::Flow, Kind::View, Kind::Project, Kind::User, Kind::Group}) {
            desk.workbench().navigator().reveal(selectRecords(database, queryOf(kind)).last().ref());
            desk.settle();
            desk.trigger("moreActions");
            QTRY_VERIFY(qobject_cast<QMenu*>(desk.front()) != nullptr);
            QCOMPARE(overlongMenus(desk.front()), QStringList());
            desk.front()->close();
        }
    }

    void theSideBarUnfoldsTheOpenSectionAndTheShortcutsStay() {
        Desk desk;
        desk.openSite();
        desk.choose("sidebar", "People");
        desk.choose("sidebar", "Licences");
        desk.find("seatHolders");
        QVERIFY(desk.find<QTreeWidget>("sidebar")->findItems("Collections", Qt::MatchExactly).isEmpty());
        QTest::keyClick(desk.window.get(), Qt::Key_6, Qt::ControlModifier);
        QTRY_COMPARE(desk.find<QLabel>("pageTitle")->text(), "Jobs");

        desk.trigger("switch");
        desk.type("menuSearch", "all s");
        QTest::keyClick(desk.find("menuSearch"), Qt::Key_Return);
        desk.find("syncAll");
    }

    void anItemOpensAsAPageWhoseButtonsActOnIt() {
        Desk desk;
        desk.openSite();
        const Record book = selectRecords(desk.workbench().site().cache().database(), queryOf(Kind::Workbook)).first();
        desk.workbench().navigator().open(book.ref());
        QTRY_COMPARE(desk.find<QLabel>("itemTitle")->text(), book.name());
        desk.choose("related", desk.column("related", "name").first());
        QVERIFY(desk.workbench().selection().isOne(Kind::View));
        desk.click("tagOfItem");
        desk.see("Tags of “" + book.name());
        desk.click("cancel");
        desk.openTab("itemTabs", "Who can see it");
        desk.find("grid");
        desk.trigger("back");
        desk.find("projects");
    }

    void severalRowsShowASummaryAndOnlyTheirOwnButtonsActOnThem() {
        Desk desk;
        desk.openSite();
        desk.choose("projects", "Sales");
        desk.settle();
        QVERIFY2(!desk.window->findChild<QWidget*>("moveButton")->isEnabled(),
                 "The project is not a row of the table.");
        desk.choose("projects", "All content");
        desk.selectAll("workbooks");
        desk.see("Workbook (30)");
        desk.find("moveButton");
        desk.trigger("go:people");
        desk.settle();
        desk.trigger("back");
        desk.settle();
        desk.see("30 selected");
        desk.find("moveButton");
        desk.trigger("go:people");
        desk.choose("records", desk.column("records", "name").first());
        desk.find<QTableView>("records")->selectAll();
        desk.trigger("go:today");
        desk.trigger("back");
        desk.settle();
        desk.see("31 selected");
        desk.trigger("go:questions");
        desk.trigger("question:example:" + exampleQuestions().last().name);
        desk.trigger("question:example:" + exampleQuestions().first().name);
        desk.find("records");
        desk.find("exportTableButton");
    }

    void namesAreWholeAfterARestartAndAJumpToAUser() {
        Desk desk({.workbooks = 600, .listLag = {}});
        desk.openSite();
        desk.restart();
        desk.waitForSync();
        const Record last = selectRecords(desk.workbench().site().cache().database(),
                                          {.streams = streams({Kind::User}), .sort = "name"})
                                .last();
        desk.workbench().navigator().reveal(last.ref());
        desk.see("Everyone on the site");
        const auto* table = desk.find<RecordView>("records");

        QTRY_COMPARE(table->onlySelected().id(), last.id());
        desk.settle();
        QTRY_VERIFY(table->columnWidth(0) > table->fontMetrics().horizontalAdvance(last.name()) * 2 / 3);
    }

    void listAllFindsColumns() {
        Desk desk;
        desk.openSite();
        desk.trigger("palette");
        const qsizetype row =
            offeredFor(desk, "legacy_code").indexOf("List all tables and columns that match “legacy_code”");
        desk.front()->findChild<QListWidget*>()->setCurrentRow(int(row));
        QTest::keyClick(desk.find("paletteInput"), Qt::Key_Return);
        desk.see("Tables and columns");
        QVERIFY(desk.column("records", "name").contains("legacy_code"));
    }

    void aDroppedWorkbookIsNotPublishedUnasked() {
        Desk desk({.workbooks = 3});
        desk.openSite();
        const QString file = desk.rig.folder.filePath("a.twb");
        writeFile(file, readFile(SOURCE_DIR "/tests/fuzz/seeds/workbook-whole.txt"));
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(file)});
        for (const auto& [choice, shown] : {std::pair("Look inside", "partRows"), std::pair("Publish", "overwrite")}) {
            QDragEnterEvent enter(QPoint(5, 5), Qt::CopyAction, &data, Qt::LeftButton, {});
            QDropEvent drop({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
            QApplication::sendEvent(&desk.workbench(), &enter);
            QApplication::sendEvent(&desk.workbench(), &drop);
            desk.see("or publish it to Test site?");
            desk.press(choice);
            desk.find(shown);
            desk.front()->close();
            desk.waitForDialogs();
        }
    }

    void anEmptyPageSaysWhatItIsForAndCountsGetNoSpareWidth() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:reviews");
        desk.settle();
        QVERIFY(desk.find<QTableView>("reviews")->horizontalHeader()->isHidden());

        desk.window->resize(1900, 900);
        desk.selectAll("workbooks");
        auto* table = desk.find<RecordView>("records");
        const QList<Column>& columns = table->records().columns();
        QTRY_VERIFY(table->columnWidth(1) > 200);
        QVERIFY(table->columnWidth(
                    int(std::ranges::find(columns, "total_view_count", &Column::key) - columns.begin())) < 125);
    }

    void theHistoryAndTheJobsReadInWords() {
        Desk desk;
        desk.openSite();
        desk.rig.server.edit([](Content& content) {
            content["users"].edit().last().fields["siteRole"] = "SiteAdministratorCreator";
            Item& source = content["datasources"].edit().first();
            source.fields["isCertified"] = source["isCertified"] == "true" ? "false" : "true";
            source.fields["updatedAt"] = isoTime(QDateTime::currentDateTimeUtc());
            for (Item& job : content["jobs"].edit()) {
                job.fields.remove("title");
            }
        });
        desk.trigger("fullSync");
        desk.waitForSync();
        const auto cellsOf = [&desk](const char* page) {
            desk.trigger(page);
            desk.column("records", "id");
            desk.settle();
            const auto* table = desk.find<RecordView>("records");
            QStringList cells;
            for (int row = 0; row < std::min(20, table->model()->rowCount()); ++row) {
                for (int column = 0; column < table->model()->columnCount(); ++column) {
                    cells << (table->isColumnHidden(column) ? QString()
                                                            : table->model()->index(row, column).data().toString());
                }
            }
            return cells;
        };
        const QStringList changes = cellsOf("go:changes");
        QVERIFY(changes.contains("Site Administrator Creator"));
        const QRegularExpression raw(R"(^(true|false)$|\dT\d\d:|SiteAdministrator|refresh_extracts)");
        QCOMPARE(changes.filter(raw) + cellsOf("go:jobs").filter(raw), QStringList());
    }

    void theManualIsOrderedByTaskAndCanBeSearched() {
        Desk desk;
        desk.trigger("manual");
        auto* pages = desk.find<QListWidget>("manualPages");
        QStringList listed;
        for (int row = 0; row < pages->count(); ++row) {
            listed << pages->item(row)->data(IdRole).toString();
        }
        QStringList unlisted = QDir(":/manual").entryList({"*.md"});
        unlisted.removeIf([&listed](const QString& file) { return listed.contains(file); });
        QCOMPARE(unlisted, QStringList{"contents.md"});

        desk.type("manualSearch", "trial");
        QCOMPARE(pages->currentItem()->data(IdRole), "passwords.md");
        QVERIFY(pages->item(int(listed.indexOf("tagging.md")))->isHidden());
        QCOMPARE(desk.find<QTextBrowser>("manualText")->textCursor().selectedText().toLower(), "trial");
    }
};

TABWARDEN_SUITE(NavigationTest)

} // namespace tw::test

#include "navigationtest.moc"
