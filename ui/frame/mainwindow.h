#pragma once

#include "services/profiles/profiles.h"
#include "ui/frame/workbench.h"

#include <QMenu>
#include <QSettings>
#include <QTemporaryDir>

namespace tw {

class Banner;

/// A demo site that runs for as long as this is held.
struct RunningDemo {
    QString name;
    Connection connection;
    Secrets secrets;
    /// Has colleagues change a few things, so that the history has something to show.
    std::function<void()> passTime;
};

/// Opens one site at a time, and holds what outlasts a site: the menus, the profiles and the banners.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow(Profiles profiles, QSettings& settings, std::function<RunningDemo()> startDemo);
    ~MainWindow() override;

    /// With no name, the one that was open last, if there is any.
    void openSavedProfile(const QString& name = {});
    /// With no secrets given, they come from the keychain or the person, while the cache is already on show.
    void openProfile(const Profile& profile, const std::optional<Secrets>& secrets = {});
    void openDemo();
    /// See `Shell::report`.
    void report(Tone tone, const QString& text);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addActions();
    void addThemeActions();
    void fillProfileMenu();
    bool openSite(const Profile& profile, const QString& cachePath, const Secrets& secrets);
    void closeSite();
    void fetchSecrets();
    /// First signs in if the site may have a cache under another profile or address, and opens that.
    void startSyncing();
    void askForSecret(const QString& why);
    void editProfile(const Profile& profile);
    void saveAndOpen(const Profile& profile, const Secrets& secrets);
    void removeProfile();
    void addSite();
    void copyDiagnostics();
    void onSyncFailed(const Error& error);

    Profiles m_profiles;
    QSettings& m_settings;
    std::function<RunningDemo()> m_startDemo;
    Actions m_actions;
    QMenu* m_profileMenu;
    Banner* m_siteBanner;
    Banner* m_syncBanner;
    Banner* m_newsBanner;
    QWidget* m_welcome = nullptr;

    Profile m_profile;
    std::optional<RunningDemo> m_demo;
    std::optional<QTemporaryDir> m_demoFolder;
    std::unique_ptr<Site> m_site;
    Workbench* m_workbench = nullptr;
    QList<QWidget*> m_siteBars;
    Launcher m_launcher;
};

} // namespace tw
