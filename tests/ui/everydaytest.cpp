#include "services/audit/policy.h"
#include "services/core/text.h"
#include "services/core/translation.h"
#include "services/formats/ziparchive.h"
#include "services/profiles/keychain.h"
#include "services/tableau/sitecalls.h"
#include "tests/support/desk.h"
#include "tests/support/suite.h"
#include "ui/kit/tableview.h"
#include "ui/kit/theme.h"
#include "ui/tables/recordview.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QHeaderView>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QScrollBar>
#include <QSpinBox>
#include <QTextBrowser>
#include <QTranslator>
#include <QTreeWidget>

namespace tw::test {
namespace {

QByteArray zipMember(const QString& path, const QString& name) {
    const ZipArchive archive(path);
    return ZipMember(archive, *std::ranges::find(archive.entries(), name, &ZipArchive::Entry::name)).readAll();
}

/// Returns the file's path.
QString exportCurrentTable(const Desk& desk, const QString& format, const QString& style) {
    desk.trigger("exportTable");
    for (const auto& [name, value] : {std::pair("format", format), std::pair("style", style)}) {
        auto* box = desk.find<QComboBox>(name);
        box->setCurrentIndex(box->findData(value));
    }
    desk.type("folder", desk.rig.folder.path());
    desk.type("name", style);
    desk.click("main");
    QString path = desk.rig.folder.filePath(style + '.' + format);
    Desk::waitFor(path, [&path] { return QFile::exists(path); });
    return path;
}

} // namespace

class EverydayTest : public QObject {
    Q_OBJECT

private slots:
    void aSyncKeepsTheSelectionAndThePlaceInAReport() {
        Desk desk({.workbooks = 200});
        desk.openSite();
        desk.trigger("go:audits");
        auto* findings = desk.find<TableView>("findings");
        QTRY_VERIFY_WITH_TIMEOUT(findings->model()->rowCount() > 35, 30'000);
        const int rows = findings->model()->rowCount();
        findings->selectRow(12);
        findings->verticalScrollBar()->setValue(8);
        const QString chosen = findings->cell(12, "id").toString();
        const QString top = findings->cell(8, "id").toString();
        desk.rig.server.edit([&](Content& content) {
            content.remove("workbooks", {findings->cell(0, "id").toString(), findings->cell(1, "id").toString()});
        });
        desk.sync();
        QTRY_COMPARE_WITH_TIMEOUT(findings->model()->rowCount(), rows - 2, 30'000);
        QCOMPARE(findings->selectedRowNumbers(), QList<int>{10});
        QCOMPARE(findings->cell(10, "id"), chosen);
        QCOMPARE(findings->cell(findings->rowAt(0), "id"), top);
        QTRY_COMPARE(desk.workbench().selection().only().id(), chosen);
    }

    void aSyncKeepsThePlaceInAListAndEveryRowIsCopied() {
        Desk desk({.workbooks = 200});
        desk.openSite();
        desk.selectAll("workbooks");
        const QStringList ids = desk.column("records", "id");
        auto* table = desk.find<RecordView>("records");
        table->verticalScrollBar()->setValue(100);
        desk.rig.server.edit([&ids](Content& content) { content.remove("workbooks", {ids[0], ids[1], ids[2]}); });
        desk.sync();
        QTRY_COMPARE(table->model()->rowCount(), 197);
        QCOMPARE(desk.column("records", "id")[table->rowAt(0)], ids[100]);
        QApplication::clipboard()->clear();
        QTest::keySequence(table, QKeySequence::Copy);
        QTRY_COMPARE(QApplication::clipboard()->text().split('\n').filter(QRegularExpression("^\\w")).size(), 197);
    }

    void inASmallWindowNamesAndProjectsAreWholeAndKeysReachTheRows() {
        Desk desk;
        desk.window->resize(1100, 700);
        desk.openSite();
        const QStringList names = desk.column("records", "name");
        auto* table = desk.find<RecordView>("records");
        for (int row = 0; row < 15; ++row) {
            for (const int column : {0, 1}) {
                const QString text = table->model()->index(row, column).data().toString();
                QVERIFY2(table->fontMetrics().horizontalAdvance(text) + 16 < table->columnWidth(column),
                         qPrintable(text));
            }
        }
        desk.type("filter", names[5]);
        QTest::keyClick(desk.find("filter"), Qt::Key_Down);
        QTRY_COMPARE(table->onlySelected().name(), names[5]);
        QCOMPARE(desk.window->focusWidget(), table);
        desk.find("detailsTitle");
        desk.settle();
        QCOMPARE(desk.window->size(), QSize(1100, 700));
    }

    void anExportCanBeForwardedOrApplied() {
        Desk desk;
        desk.rig.server.edit(
            [](Content& content) { content["workbooks"].edit().first().fields["description"] = QString(40'000, 'x'); });
        desk.openSite();
        desk.selectAll("workbooks");
        auto* table = desk.find<RecordView>("records");
        table->setColumnHidden(1, true);
        table->setColumnHidden(int(std::ranges::find(table->records().columns(), "description", &Column::key) -
                                   table->records().columns().begin()),
                               false);

        const QByteArray shown = readFile(exportCurrentTable(desk, "csv", "shown"));
        VERIFY_HOLDS(shown.left(200), "Name,Project,Owner,Modified,Total views,Tags,Description,Link\r\n");
        QVERIFY(QString(shown).contains(QRegularExpression(",20\\d\\d-\\d\\d-\\d\\d \\d\\d:\\d\\d,")));
        const QString sheet = exportCurrentTable(desk, "xlsx", "shown");
        VERIFY_HOLDS(zipMember(sheet, "xl/worksheets/sheet1.xml"), "state=\"frozen\"");
        VERIFY_HOLDS(zipMember(sheet, "xl/worksheets/sheet1.xml"), "location=\"/site/larkspur/workbooks/");
        VERIFY_HOLDS(zipMember(sheet, "xl/styles.xml"), "yyyy-mm-dd hh:mm");
        VERIFY_HOLDS(zipMember(sheet, "xl/sharedStrings.xml"), "[Cut short: the full text has 40,000 characters.");
        VERIFY_HOLDS(
            readFile(exportCurrentTable(desk, "csv", "ids")).left(200),
            "kind,id,name,owner_name,updated_at,total_view_count,tags,description,project_id,owner_id,version");
    }

    void settingsTakeEffectAndThePolicyKeepsWhatOthersWrote() {
        Desk desk;
        const QString path = desk.rig.folder.filePath("team.json");
        writeFile(path, QJsonDocument(QJsonObject{{"days", 100}, {"exempt_tags", QJsonArray{"keep"}}}).toJson());
        desk.openSite();
        desk.trigger("settings");
        desk.find<QComboBox>("theme")->setCurrentText("Dark");
        desk.find<QComboBox>("syncInterval")->setCurrentText("Every 30 minutes");
        desk.openTab("settingsTabs", "Audit policy");
        desk.type("file", path);
        QCOMPARE(desk.find<QSpinBox>("days")->value(), 100);
        desk.find<QPlainTextEdit>("exemptTags")->appendPlainText("year end");
        auto* rules = desk.find<QTreeWidget>("policyRules");
        rules->topLevelItem(0)->setCheckState(0, Qt::Unchecked);
        rules->topLevelItem(1)->setData(1, Qt::EditRole, 45);
        addExceptions(path, {{"stale", "an-id", "Added meanwhile", QDate(2099, 1, 1)}});
        desk.click("main");
        desk.waitForDialogs();

        QVERIFY(isDarkTheme());
        QVERIFY(desk.workbench().sync().timeToNext() > std::chrono::minutes(20));
        const Policy policy = readPolicy(path);
        QCOMPARE(policy.usual.exemptTags, QStringList({"keep", "year end"}));
        QCOMPARE(policy.limitsFor("orphaned-sources").days, 45);
        QCOMPARE(policy.exceptions.size(), 1);
        desk.trigger("go:audits");
        desk.see("This audit is turned off in the audit policy.");
        desk.click("policy");
        desk.find<QTreeWidget>("exceptions")->topLevelItem(0)->setCheckState(0, Qt::Unchecked);
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(readPolicy(path).exceptions.size(), 0);
    }

    void helpOpensAtTheScreensPage() {
        Desk desk;
        desk.openSite();
        for (const PageSpec& spec : desk.workbench().pages()) {
            QVERIFY2(QFile::exists(":/manual/" + QUrl(spec.manualPage).path()), qPrintable(spec.manualPage));
        }
        desk.trigger("go:audits");
        QTest::keyClick(desk.window.get(), Qt::Key_F1);
        auto* text = desk.find<QTextBrowser>("manualText");
        QVERIFY(text->toPlainText().startsWith("Audits"));
        emit text->anchorClicked(QUrl("changing.md#undo"));
        QVERIFY(text->toPlainText().contains("Resume this plan"));
        QTRY_VERIFY(text->verticalScrollBar()->value() > 0);
        desk.click("main");
        desk.waitForDialogs();
        desk.trigger("shortcuts");
        desk.type("filter", "Search items");
        QCOMPARE(desk.find<TableView>("shortcuts")->model()->index(0, 0).data(), "Ctrl+K");
    }

    void aPastedAddressLeadsToItsItem() {
        Desk desk;
        desk.openSite();
        desk.rig.sync({"workbooks", "views"});
        const Record book = desk.rig.all("workbooks")[7];
        const Record view = desk.rig.all("views")[20];
        const auto paste = [&desk](const QString& address) {
            desk.trigger("palette");
            desk.find<QLineEdit>("paletteInput")->setText(address);
            QTest::keyClick(desk.find("paletteInput"), Qt::Key_Return);
        };
        const QString shared = desk.rig.connection.server.toString() + "/t/larkspur/views/" +
                               view[field::contentUrl].replace("/sheets/", "/") + "?:embed=y";
        const QString page = webAddress(desk.rig.connection, book).toString() + "/views?order=name";
        for (const auto& [address, item] : {std::pair(page, book), std::pair(shared, view)}) {
            paste(address);
            desk.waitForDialogs();
            QTRY_COMPARE(desk.workbench().selection().only().id(), item.id());
        }
        paste(QString(page).replace("larkspur", "other"));
        QTRY_VERIFY(desk.front()->findChild<QListWidget*>()->item(0)->text().contains("belongs to another site"));
        desk.front()->close();
    }

    void contentIsDraggedOntoAProject() {
        Desk desk;
        desk.openSite();
        desk.choose("projects", "Finance");
        desk.selectAll("workbooks");
        const QString id = desk.column("records", "id").first();
        auto* table = desk.find<RecordView>("records");
        QVERIFY(table->dragEnabled() && table->model()->index(0, 0).flags().testFlag(Qt::ItemIsDragEnabled));
        const std::unique_ptr<QMimeData> dragged(
            table->model()->mimeData({table->model()->index(0, 0), table->model()->index(0, 1)}));
        auto* tree = desk.find<QTreeView>("projects");
        const QModelIndex sales = tree->model()->match(tree->model()->index(0, 0), Qt::DisplayRole, "Sales").first();
        const QPoint spot = tree->visualRect(sales).center();
        QDragEnterEvent enter(spot, Qt::MoveAction, dragged.get(), Qt::LeftButton, {});
        QDropEvent drop(spot, Qt::MoveAction, dragged.get(), Qt::LeftButton, {});
        QApplication::sendEvent(tree->viewport(), &enter);
        QApplication::sendEvent(tree->viewport(), &drop);
        desk.see("to “Sales”");
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(desk.rig.truth("workbooks", id)["project/id"], sales.data(IdRole).toString());
    }

    void theMenuOfTheProjectTreeActsOnItsProject() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:content");
        auto* tree = desk.find<QTreeView>("projects");
        desk.settle();
        tree->setCurrentIndex(tree->model()->match(tree->model()->index(0, 0), Qt::DisplayRole, "Sales").first());
        tree->setFocus();
        desk.settle();
        emit tree->customContextMenuRequested({});
        QTRY_VERIFY(qobject_cast<QMenu*>(desk.front()) != nullptr);
        auto* menu = qobject_cast<QMenu*>(desk.front());
        const QList<QAction*> actions = menu->actions();
        const auto move = std::ranges::find(actions, QString("Move…"), &QAction::text);
        QVERIFY(move != actions.end());
        menu->close();
        QFocusEvent focus(QEvent::FocusIn, Qt::PopupFocusReason);
        QApplication::sendEvent(tree, &focus);
        (*move)->trigger();
        desk.see("Move “Sales”");
    }

    void anotherTabLeavesNothingSelected() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:people");
        desk.choose("records", demo::adminName);
        QVERIFY(desk.workbench().selection().isOne(Kind::User));
        desk.trigger("go:groups");
        desk.settle();
        QVERIFY(desk.workbench().selection().keys().isEmpty());
    }

    void comingBackFromADialogKeepsWhatIsSelected() {
        Desk desk;
        desk.openSite();
        desk.choose("projects", "Sales");
        desk.settle();
        QFocusEvent back(QEvent::FocusIn, Qt::ActiveWindowFocusReason);
        QApplication::sendEvent(desk.find("records"), &back);
        QVERIFY(desk.workbench().selection().isOne(Kind::Project));
    }

    void aKeychainThatCannotBeReachedIsExplainedInPlainWords() {
        if (qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS") != "disabled:" || QSysInfo::kernelType() != "linux") {
            QSKIP("It would reach the real keychain.");
        }
        Desk desk;
        desk.profiles = Profiles(desk.rig.folder.filePath("config"), desk.rig.folder.filePath("data"),
                                 std::make_shared<Keychain>());
        desk.profiles.save({.name = "Test site", .connection = desk.rig.connection});
        desk.restart();
        desk.see("The system keychain is locked, or none is running. Start or unlock the keychain, and try again. "
                 "Tabwarden stores");
    }

    void aTranslationChangesWordsAndNotColours() {
        QVERIFY(!installTranslation(QLocale(QLocale::Japanese), {TRANSLATIONS_DIR}));
        QVERIFY(installTranslation(QLocale(QLocale::German, QLocale::Austria), {TRANSLATIONS_DIR}));
        const auto uninstall = qScopeGuard([] {
            qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>());
            installEnglish();
        });
        Desk desk;
        desk.see("Verbinden liest nur.");
        const QDateTime now = QDateTime::currentDateTimeUtc();
        QCOMPARE(relativeTime(now.addDays(-1), now) + ", " + relativeTime(now.addDays(-3), now),
                 "vor 1 Tag, vor 3 Tagen");
        QCOMPARE(relativeTime(now.addSecs(-7200), now), "2 hours ago");
        TableModel answers(TableModel::Style::Readable);
        answers.setTable({Columns().flag("allowed", {}).text("reason", {}).tonedBy("allowed"),
                          {{QVariant(), "Unbekannt"}, {true, "Unknown group allows it"}}});
        QCOMPARE(Tone(answers.index(0, 1).data(ToneRole).toInt()), Tone::Warning);
        QCOMPARE(Tone(answers.index(1, 1).data(ToneRole).toInt()), Tone::Plain);
    }

    void closingASiteRunsNoEventsInside() {
        Desk desk;
        desk.openSite();
        desk.rig.server.setMishaps({throttling("/workbooks", "600")});
        desk.trigger("sync");
        desk.see("Tableau is limiting requests");
        bool hasRunEvents = false;
        QTimer::singleShot(0, this, [&hasRunEvents] { hasRunEvents = true; });
        desk.window->openDemo();
        QVERIFY(!hasRunEvents);
        desk.see("This is the demo site");
    }

    void everyLinkInTheManualLeadsSomewhere() {
        static const QRegularExpression link(R"(\]\((?!https?:)([^)# ]*)#?([^) ]*)\))");
        static const QRegularExpression punctuation(R"([^\w\s#-])");
        const QFileInfoList pages = QDir(SOURCE_DIR "/docs").entryInfoList({"*.md"})
                                    << QFileInfo(SOURCE_DIR "/README.md");
        QVERIFY(pages.size() > 20);
        for (const QFileInfo& page : pages) {
            for (const QRegularExpressionMatch& match :
                 link.globalMatch(QString::fromUtf8(readFile(page.filePath())))) {
                const QString target =
                    match.captured(1).isEmpty() ? page.filePath() : page.dir().filePath(match.captured(1));
                const QString headings =
                    QString::fromUtf8(readFile(target)).toLower().remove(punctuation).replace(' ', '-');
                QVERIFY2(match.captured(2).isEmpty() || headings.contains("#-" + match.captured(2) + '\n'),
                         qPrintable(page.fileName() + match.captured()));
            }
        }
    }

    void aTabOpensItsOwnPageOfTheManual() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:licences");
        desk.trigger("manual");
        const QString text = desk.find<QTextBrowser>("manualText")->toPlainText();
        QVERIFY(text.startsWith("Reclaiming licences"));
        emit desk.find<QTextBrowser>("manualText")->anchorClicked(QUrl("people.md"));
        VERIFY_HOLDS(desk.find<QTextBrowser>("manualText")->toPlainText(), "(with | between them)");
    }

    void noTwoActionsShareAKey() {
        Desk desk;
        desk.openSite();
        QMap<QKeySequence, QString> taken;
        for (const QAction* action : desk.window->findChildren<QAction*>()) {
            for (const QKeySequence& key : action->shortcuts()) {
                QVERIFY2(!taken.contains(key), qPrintable(action->text() + " and " + taken[key]));
                taken[key] = action->text();
            }
        }
        QVERIFY(taken.size() > 20);
    }
};

TABWARDEN_SUITE(EverydayTest)

} // namespace tw::test

#include "everydaytest.moc"
