#pragma once

#include "tests/support/rig.h"
#include "tests/support/suite.h"
#include "ui/tables/recordview.h"
#include "ui/window/mainwindow.h"

#include <QSettings>

namespace tw::test {

/// The real window beside a demo site, driven as a person would. Whatever does not come to pass in time throws.
class Desk {
public:
    explicit Desk(const demo::Options& options = {.workbooks = 30, .listLag = Milliseconds(300)});

    ~Desk();
    Q_DISABLE_COPY_MOVE(Desk)

    /// Quits, and starts again with what was stored.
    void restart();
    /// Opens the rig's site as a saved profile, and waits for its sync.
    void openSite();
    void waitForSync() const;
    /// Presses F5, and waits until the window shows what that brought.
    void sync() const;
    /// Waits until nothing is being read or sent.
    void settle() const;
    Workbench& workbench() const { return *window->findChild<Workbench*>(); }
    static void waitFor(const QString& what, const std::function<bool()>& condition);

    /// The topmost dialog, or else the window.
    QWidget* front() const;
    /// Waits for a visible, enabled widget of that name in front.
    template <typename T = QWidget>
    T* find(const QString& name) const {
        T* found = nullptr;
        waitFor(name, [&] {
            for (T* each : front()->findChildren<T*>(name)) {
                found = each->isVisible() && each->isEnabled() ? each : found;
            }
            return found != nullptr;
        });
        return found;
    }
    void click(const QString& name) const;
    void type(const QString& name, const QString& text) const;
    void trigger(const QString& action) const;
    /// Types into a picker of items or projects, and takes the first thing that it offers.
    void pick(const QString& name, const QString& text) const;
    /// Waits until a label or an empty table in front holds the text.
    void see(const QString& text) const;
    void waitForDialogs() const;
    /// Waits for a cell with that text, and clicks it.
    void choose(const QString& view, const QString& text, Qt::KeyboardModifiers modifiers = {}) const;
    /// Waits for a button in front whose text holds this, and clicks it.
    void press(const QString& text) const;
    /// In the Content workspace.
    void selectAll(const QString& kind) const;
    void openTab(const QString& bar, const QString& title) const;
    /// Saves a picture of what is in front, if TABWARDEN_SCREENSHOTS names a folder.
    void picture(const QString& name) const;
    /// Waits for a row of a `TableView` with that value, and selects it.
    void chooseRow(const QString& table, const QString& key, const QString& value) const;
    /// One column of a table of records, once it has loaded.
    QStringList column(const QString& view, const QString& key) const;

    Rig rig;
    std::shared_ptr<MemorySecrets> keychain = std::make_shared<MemorySecrets>();
    Profiles profiles;
    QSettings settings;
    std::unique_ptr<MainWindow> window;

private:
    void quit();
};

} // namespace tw::test
