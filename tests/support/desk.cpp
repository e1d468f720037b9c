#include "tests/support/desk.h"

#include "app/desktop/rundemo.h"
#include "ui/forms/itempicker.h"
#include "ui/forms/projectpicker.h"
#include "ui/kit/tableview.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>

namespace tw::test {
namespace {

constexpr int patienceMs = 120'000;

} // namespace

Desk::Desk(const demo::Options& options)
    : rig(options), profiles(rig.folder.filePath("config"), rig.folder.filePath("data"), keychain),
      settings(rig.folder.filePath("window.ini"), QSettings::IniFormat) {
    restart();
}

Desk::~Desk() {
    quit();
}

void Desk::quit() {
    if (window) {
        window->close();
        QVERIFY(QTest::qWaitFor([this] { return !window->isVisible(); }, patienceMs));
    }
    window.reset();
}

void Desk::restart() {
    quit();
    window = std::make_unique<MainWindow>(profiles, settings, [] { return runDemo(30); });
    window->openSavedProfile();
    // Larger than the screen of a test that has no display.
    window->resize(1360, 820);
    window->show();
    waitFor("the window", [this] { return window->isActiveWindow() || front() != window.get(); });
}

void Desk::openSite() {
    const Profile profile = profiles.save({.name = "Test site", .connection = rig.connection});
    runToEnd(profiles.saveSecrets(profile, rig.secrets, {}));
    window->openProfile(profile, rig.secrets);
    waitForSync();
    trigger("go:content");
}

void Desk::waitForSync() const {
    waitFor("the sync", [this] {
        const auto* age = window->findChild<QAbstractButton*>("syncAge");
        return age != nullptr && age->isVisible() && age->text().contains("Synced");
    });
}

void Desk::sync() const {
    trigger("sync");
    waitForSync();
    // A model that has just been loaded pauses before it loads again.
    QTest::qWait(600);
    settle();
}

void Desk::settle() const {
    for (int round = 0; round < 3; ++round) {
        QTest::qWait(10);
        waitFor("the work to end", [this] {
            return window->findChild<Workbench*>() == nullptr || workbench().site().launcher().isIdle();
        });
    }
}

void Desk::waitFor(const QString& what, const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, patienceMs)) {
        throw std::runtime_error("Waited in vain for " + what.toStdString());
    }
}

QWidget* Desk::front() const {
    QWidget* top = QApplication::activePopupWidget();
    top = top != nullptr ? top : QApplication::activeModalWidget();
    return top != nullptr ? top : window.get();
}

void Desk::click(const QString& name) const {
    QTest::mouseClick(find(name), Qt::LeftButton);
}

void Desk::type(const QString& name, const QString& text) const {
    QWidget* field = find(name);
    field->setFocus();
    QTest::keySequence(field, QKeySequence::SelectAll);
    QTest::keyClick(field, Qt::Key_Delete);
    QTest::keyClicks(field, text);
}

void Desk::trigger(const QString& action) const {
    const auto found = [&] { return window->findChild<QAction*>(action); };
    waitFor(action, [&] { return found() != nullptr && found()->isEnabled(); });
    found()->trigger();
}

void Desk::pick(const QString& name, const QString& text) const {
    if (auto* projects = qobject_cast<ProjectPicker*>(find(name))) {
        type("projectFilter", text);
        waitFor(text, [projects] { return projects->findChild<QTreeView*>()->selectionModel()->hasSelection(); });
        return;
    }
    auto* picker = find<ItemPicker>(name);
    waitFor("the focus", [picker] {
        picker->activateWindow();
        picker->setFocus();
        return picker->hasFocus();
    });
    type(name, text);
    waitFor(text, [&] {
        const auto* list = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
        return list != nullptr && list->currentIndex().data().toString().contains(text);
    });
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
    waitFor("the choice", [picker] { return !picker->item().isNull(); });
}

void Desk::see(const QString& text) const {
    waitFor(text, [&] {
        const auto saysIt = [&](const DataView* table) {
            return table->isVisible() && table->model()->rowCount() == 0 && table->emptyText().contains(text);
        };
        return std::ranges::any_of(front()->findChildren<DataView*>(), saysIt) ||
               std::ranges::any_of(front()->findChildren<QLabel*>(), [&](const QLabel* label) {
                   return label->isVisible() && label->text().contains(text);
               });
    });
}

void Desk::waitForDialogs() const {
    if (QTest::qWaitFor([this] { return front() == window.get(); }, patienceMs)) {
        return;
    }
    QStringList shown;
    for (const QLabel* label : front()->findChildren<QLabel*>()) {
        shown << (label->isVisible() ? label->text() : QString());
    }
    throw std::runtime_error("A dialog stays open: " + shown.join(' ').simplified().toStdString());
}

void Desk::choose(const QString& view, const QString& text, Qt::KeyboardModifiers modifiers) const {
    auto* items = find<QAbstractItemView>(view);
    QModelIndex index;
    waitFor(text, [&] {
        index =
            items->model()
                ->match(items->model()->index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchExactly | Qt::MatchRecursive)
                .value(0);
        return index.isValid();
    });
    items->scrollTo(index);
    QTest::mouseClick(items->viewport(), Qt::LeftButton, modifiers, items->visualRect(index).center());
}

void Desk::picture(const QString& name) const {
    if (const QString folder = qEnvironmentVariable("TABWARDEN_SCREENSHOTS"); !folder.isEmpty()) {
        QTest::qWait(400);
        front()->grab().save(folder + '/' + name + ".png");
    }
}

void Desk::chooseRow(const QString& table, const QString& key, const QString& value) const {
    auto* view = find<TableView>(table);
    waitFor(value, [&] {
        for (int row = 0; row < view->model()->rowCount(); ++row) {
            if (view->cell(row, key) == value) {
                view->selectRow(row);
                return true;
            }
        }
        return false;
    });
}

void Desk::press(const QString& text) const {
    waitFor(text, [&] {
        for (QAbstractButton* each : front()->findChildren<QAbstractButton*>()) {
            if (each->isVisible() && each->isEnabled() && each->text().contains(text)) {
                QTest::mouseClick(each, Qt::LeftButton);
                return true;
            }
        }
        return false;
    });
}

void Desk::selectAll(const QString& kind) const {
    trigger("go:content");
    auto* kinds = find<QComboBox>("filter:streams");
    kinds->setCurrentIndex(kinds->findData(kind));
    column("records", "id");
    find<RecordView>("records")->selectAll();
}

void Desk::openTab(const QString& bar, const QString& title) const {
    auto* tabs = find<QTabBar>(bar);
    waitFor(title, [&] {
        for (int index = 0; index < tabs->count(); ++index) {
            if (tabs->tabText(index) == title && tabs->isTabVisible(index) &&
                tabs->rect().contains(tabs->tabRect(index).center())) {
                QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(index).center());
                return true;
            }
        }
        return false;
    });
}

QStringList Desk::column(const QString& view, const QString& key) const {
    RecordModel& model = find<RecordView>(view)->records();
    QStringList values;
    waitFor(view, [&] {
        values.clear();
        for (int row = 0; row < model.rowCount(); ++row) {
            values << plainText(model.recordAt(row).value(key));
        }
        return !model.isLoading();
    });
    return values;
}

} // namespace tw::test
