#pragma once

#include "services/profiles/profiles.h"
#include "services/tableau/sitecalls.h"
#include "ui/context/sites.h"
#include "ui/kit/theme.h"
#include "ui/window/upgradepage.h"
#include "ui/window/workbench.h"

#include <QMenu>
#include <QSettings>
#include <QTemporaryDir>

namespace tw {

class Banner;

/// The demo's sites, which run for as long as this is held.
struct RunningDemo {
    /// The first is opened. They have no ids.
    QList<Profile> profiles;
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
    /// See `OpenSite::report`.
    void report(Tone tone, const QString& text);

protected:
    /// It closes once the work under way has been cancelled, and must have done so before it is deleted.
    void closeEvent(QCloseEvent* event) override;
    // For the files that the open site does not take.
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addActions();
    void addHelpActions();
    void addThemeActions();
    void applySettings();
    void fillProfileMenu();
    /// Calls back once the site is on show, and not at all if it cannot be or is closed first.
    void openSite(const Profile& profile, const QString& cachePath, const Secrets& secrets,
                  const std::function<void()>& onOpen);
    void showSite(const Secrets& secrets, const CacheFiles& files);
    void showDemoSite(const KnownSite& site, const Sites::Arrival& onArrival);
    void showProfile(const Profile& profile, const std::optional<Secrets>& secrets,
                     const Sites::Arrival& onArrival = {});
    void showDemo();
    void arrive(const Sites::Arrival& onArrival);
    /// As they are now: the demo's while that runs, else the profiles'.
    Sites sites();
    void switchTo(const KnownSite& site, const Sites::Arrival& onArrival);
    /// The site's widgets go at once, and the site itself when its work has ended. Of several that are waiting for
    /// that, only the last is called.
    void closeSite(const std::function<void()>& then);
    void finishClosing();
    void fetchSecrets();
    /// First signs in if the site may have a cache under another profile or address, and opens that.
    void startSyncing();
    void askForSecret(const QString& why);
    void editProfile(const Profile& profile);
    void saveAndOpen(const Profile& profile, const Secrets& secrets);
    void removeProfile();
    void addSite();
    void saveSites(const QList<SiteEntry>& sites);
    void withDiagnostics(const std::function<void(const QString&)>& use);
    void copyDiagnostics();
    void saveDiagnostics();
    void onSyncFailed(const Error& error);

    Profiles m_profiles;
    QSettings& m_settings;
    std::function<RunningDemo()> m_startDemo;
    Actions m_actions;
    SettingsPages m_settingsPages;
    QMenu* m_profileMenu;
    Banner* m_siteBanner;
    Banner* m_syncBanner;
    Banner* m_newsBanner;
    QWidget* m_welcome = nullptr;

    Profile m_profile;
    struct Demo : RunningDemo {
        QTemporaryDir folder;
        bool hasTimePassed = false;

        QList<KnownSite> sites() const;
    };
    /// Shared with whatever keeps it running while the window goes from one of its sites to the other.
    std::shared_ptr<Demo> m_demo;
    std::unique_ptr<OpenSite> m_site;
    /// The context of opening a site, while that goes on.
    QPointer<UpgradePage> m_opening;
    Workbench* m_workbench = nullptr;
    QList<QWidget*> m_siteBars;
    std::optional<Theme> m_theme;
    std::function<void()> m_afterClosing;
    bool m_mayClose = false;
    Launcher m_launcher;
};

} // namespace tw
