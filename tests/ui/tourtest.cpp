#include "app/demo/company.h"
#include "tests/support/desk.h"
#include "tests/support/suite.h"
#include "ui/kit/splitter.h"
#include "ui/plans/attentionlist.h"
#include "ui/tables/recordview.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QHeaderView>
#include <QLabel>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTabBar>

namespace tw::test {
namespace {

void choose(const QString& text) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    menu->close();
    for (QAction* action : menu->actions()) {
        if (action->text() == text) {
            action->trigger();
        }
    }
}

bool hasName(const QWidget* field) {
    return !field->accessibleName().isEmpty() ||
           std::ranges::any_of(field->window()->findChildren<QLabel*>(),
                               [field](const QLabel* label) { return label->buddy() == field; });
}

/// What is wrong with the window or dialog in front, once it has loaded.
QStringList inspect(const Desk& desk, const QString& name) {
    QFETCH(QSize, screenSize);
    desk.settle();
    if (qEnvironmentVariableIsSet("TABWARDEN_SCREENSHOTS")) {
        QTest::qWait(450);
        desk.settle();
    }
    QWidget* front = desk.front();
    if (const QString folder = qEnvironmentVariable("TABWARDEN_SCREENSHOTS"); !folder.isEmpty()) {
        front->grab().save(QString("%1/%2-%3.png").arg(folder, QTest::currentDataTag(), name));
    }
    QStringList faults;
    if (front->width() > screenSize.width() || front->height() > screenSize.height()) {
        faults << QString("%1 is %2 by %3").arg(name).arg(front->width()).arg(front->height());
    }
    for (const QWidget* each : front->findChildren<QWidget*>()) {
        const bool isField = each->inherits("QLineEdit") || each->inherits("QComboBox") ||
                             each->inherits("QAbstractSpinBox") || each->inherits("QPlainTextEdit") ||
                             (each->inherits("QAbstractItemView") && !each->inherits("QHeaderView"));
        if (each->isVisible() && isField && !hasName(each) && !each->parentWidget()->inherits("QComboBox") &&
            !each->parentWidget()->inherits("QAbstractSpinBox")) {
            faults << name + ": no accessible name on " + each->objectName();
        }
        if (const auto* tabs = qobject_cast<const QTabBar*>(each);
            tabs != nullptr && tabs->isVisible() && tabs->width() < tabs->sizeHint().width()) {
            faults << name + ": its tabs overflow in " + each->objectName();
        }
        if (const auto* label = qobject_cast<const QLabel*>(each);
            label != nullptr && label->text().contains("<img") && label->textFormat() != Qt::PlainText) {
            faults << name + ": a name is taken for markup";
        }
    }
    // Layouts take a few rounds of events to settle. Only a preview with a list of steps may be short of room.
    const auto isCut = [&name](const QWidget* each) {
        const auto* lines = qobject_cast<const AttentionList*>(each);
        return each->isVisible() &&
               (lines != nullptr ? !name.startsWith("plan-") && lines->verticalScrollBar()->isVisible()
                                 : each->objectName() == "count" && each->width() < each->sizeHint().width());
    };
    if (!QTest::qWaitFor([&] { return std::ranges::none_of(front->findChildren<QWidget*>(), isCut); })) {
        faults << name + ": its warnings or its count of rows are cut off";
    }
    return faults;
}

/// Selecting a row brings in the details, which need room of their own.
void selectFirstRows(const Desk& desk) {
    desk.settle();
    for (DataView* table : desk.window->findChildren<DataView*>(QRegularExpression("records|report"))) {
        if (table->isVisible()) {
            table->selectRow(0);
        }
    }
}

/// Previews two large plans, and applies one so that the journal has something to show.
QStringList inspectPlans(const Desk& desk) {
    desk.selectAll("workbooks");
    desk.trigger("move");
    desk.pick("target", "Archive");
    desk.click("main");
    desk.click("losersOpener");
    QStringList faults = inspect(desk, "plan-move");
    desk.click("cancel");
    desk.click("cancel");
    desk.trigger("go:people");
    desk.choose("records", "amara.adeyemi@larkspur.example");
    desk.trigger("offboard");
    desk.pick("successor", "Hiro");
    desk.click("main");
    desk.press("Select ");
    faults << inspect(desk, "plan-offboard");
    desk.click("main");
    desk.see("Tableau dropped");
    faults << inspect(desk, "plan-result");
    desk.click("cancel");
    desk.waitForDialogs();
    desk.trigger("go:audits");
    desk.click("policy");
    faults << inspect(desk, "dialog-policy");
    desk.click("cancel");
    return faults;
}

} // namespace

class TourTest : public QObject {
    Q_OBJECT

private slots:
    /// With TABWARDEN_SCREENSHOTS set to a folder, it also saves a picture of each.
    void everyPageAndDialogFitsAndHasNames_data() {
        QTest::addColumn<int>("theme");
        QTest::addColumn<QSize>("screenSize");
        QTest::newRow("light-small") << 1 << QSize(1100, 700);
        QTest::newRow("dark-large") << 2 << QSize(1440, 900);
        if (qEnvironmentVariableIsSet("TABWARDEN_SCREENSHOTS")) {
            QTest::newRow("dark-small") << 2 << QSize(1100, 700);
            QTest::newRow("light-large") << 1 << QSize(1440, 900);
        }
    }

    void everyPageAndDialogFitsAndHasNames() {
        QFETCH(int, theme);
        QFETCH(QSize, screenSize);
        Desk desk({.workbooks = 60});
        desk.rig.server.edit([](Content& content) {
            const QStringList names{"<b>Bold</b> &amp; <img src=x>", "דוח מכירות רבעוני 2026 (טיוטה)",
                                    "A very long name " + QString(14, 'W').append(' ').repeated(12)};
            for (const char* path : {"workbooks", "datasources", "projects", "groups", "users"}) {
                for (int index = 0; index < names.size(); ++index) {
                    content[path].edit()[1 + index].fields[QByteArray(path) == "users" ? "fullName" : "name"] =
                        names[index];
                }
            }
        });
        desk.trigger("theme:" + QString::number(theme));
        desk.window->resize(screenSize);
        QStringList faults = inspect(desk, "welcome");
        desk.openSite();
        faults << inspectPlans(desk);
        Workbench& workbench = desk.workbench();
        const auto inspectTabs = [&](const QString& name) {
            for (QTabBar* tabs : desk.window->findChildren<QTabBar*>(QRegularExpression("(item|lineage|sites)Tabs"))) {
                for (int index = 1; tabs->isVisible() && index < tabs->count(); ++index) {
                    if (tabs->isTabVisible(index)) {
                        tabs->setCurrentIndex(index);
                        selectFirstRows(desk);
                        faults << inspect(desk, name + QString::number(index));
                    }
                }
            }
        };
        for (const PageSpec& spec : workbench.pages()) {
            workbench.navigator().go({.page = spec.id});
            selectFirstRows(desk);
            faults << inspect(desk, spec.id);
            inspectTabs(spec.id);
        }

        const QList<std::pair<QString, QStringList>> dialogs{
            {"workbooks",
             {"tag",        "move",          "owner",      "rename",      "describe",     "archive",    "delete",
              "exportData", "takeBaseline",  "download",   "editRules",   "resetRules",   "refresh",    "applyFile",
              "publish",    "exportCatalog", "tellOwners", "retireStart", "retireFinish", "retirePurge"}},
            {"datasources", {"certify", "setLabel", "changePassword", "moveLogin", "newTask"}},
            {"extract_refresh_tasks", {"reschedule", "restartTask"}},
            {"subscriptions", {"giveSubscription"}},
            {"groups", {"minimumRole", "createGroupSet", "importUsers"}},
            {"projects", {"editProject", "deleteProject", "newProject", "copyProject"}},
            {"users",
             {"role",     "reclaimStart", "pasteUsers",    "tellUsers", "offboard",  "addMember",   "addUser",
              "newGroup", "newWebhook",   "notifications", "undo",      "doctor",    "editProfile", "removeProfile",
              "about",    "palette",      "settings",      "manual",    "shortcuts", "exportTable"}}};
        for (const auto& [name, actions] : dialogs) {
            const Query query{.streams = streamsNamed({name}), .sort = name == "users" ? "full_name" : "name"};
            const Record item = runToEnd(awaited(workbench.site().cache().read(
                [query](Database& database) { return selectRecords(database, query).value(1); })));
            workbench.navigator().open(item.ref());
            faults << inspect(desk, "one-of-" + name);
            inspectTabs("one-of-" + name);
            for (const QString& action : actions) {
                workbench.selection().setItems(nullptr, {item.ref()});
                desk.settle();
                desk.trigger(action);
                Desk::waitFor(action, [&desk] { return desk.front() != desk.window.get(); });
                faults << inspect(desk, "dialog-" + action);
                desk.front()->close();
                desk.waitForDialogs();
            }
        }
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void layoutColumnsAndFiltersSurviveARestart() {
        Desk desk;
        desk.openSite();
        desk.trigger("go:people");
        desk.find<RecordView>("records")->horizontalHeader()->setSortIndicator(1, Qt::DescendingOrder);
        desk.trigger("columns");
        choose("Email");
        desk.choose("records", demo::adminName);
        QTest::qWait(50);
        auto* splitter = qobject_cast<Splitter*>(desk.find("records")->parentWidget()->parentWidget());
        QTest::mousePress(splitter->handle(1), Qt::LeftButton);
        QTest::mouseMove(splitter->handle(1), {-120, 5});
        QTest::mouseRelease(splitter->handle(1), Qt::LeftButton, {}, {-120, 5});
        const int details = splitter->sizes().last();
        QVERIFY(details > 400);

        desk.restart();
        desk.trigger("go:people");
        auto* table = desk.find<RecordView>("records");
        QCOMPARE(table->horizontalHeader()->count() - table->horizontalHeader()->hiddenSectionCount(), 5);
        desk.choose("records", demo::adminName);
        QTRY_VERIFY(qAbs(qobject_cast<Splitter*>(table->parentWidget()->parentWidget())->sizes().last() - details) < 5);
        QCOMPARE(desk.column("records", "name").size(), 31);

        QCOMPARE(table->records().query().sort, "full_name");
    }

    void aDialogShowsItsCommandLineAndHelpCopiesDiagnostics() {
        Desk desk;
        desk.openSite();
        desk.trigger("addUser");
        desk.type("name", "o'neil@x");
        desk.click("commandLine");
        desk.find<QCheckBox>("yes")->setChecked(true);
        desk.click("main");
        const QString quoted = QSysInfo::kernelType() == "winnt" ? "'o''neil@x'" : R"('o'\''neil@x')";
        QCOMPARE(QApplication::clipboard()->text(),
                 "tabwarden-cli user add " + quoted + " --role Viewer --profile 'Test site' --yes");
        desk.click("cancel");
        desk.trigger("diagnostics");
        QTRY_VERIFY(QApplication::clipboard()->text().contains("workbooks: complete, 30 rows"));
    }
};

TABWARDEN_SUITE(TourTest)

} // namespace tw::test

#include "tourtest.moc"
