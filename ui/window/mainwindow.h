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
    /// The profiles of the demo's sites, which have no ids. The first is opened at the start.
    QList<Profile> profiles;
    Secrets secrets;
    /// Simulates a few changes by colleagues, so that the site's history has something to show.
    std::function<void()> passTime;
};

/// Opens one site at a time, and holds what outlasts a site: the menus, the profiles and the banners.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow(Profiles profiles, QSettings& settings, std::function<RunningDemo()> startDemo);
    ~MainWindow() override;

    /// Opens the profile with this name. With no name, opens the one that was open last or else the first, if there is
    /// any.
    void openSavedProfile(const QString& name = {});
    /// Opens the profile's site. If no secrets are given, the cache is shown first, and the secrets then come from the
    /// keychain or the user.
    void openProfile(const Profile& profile, const std::optional<Secrets>& secrets = {});
    void openDemo();
    /// See `OpenSite::report`.
    void report(Tone tone, const QString& text, const QString& subject = {});

protected:
    /// Closes the window once the running work has been cancelled. The window must have closed before it is deleted.
    void closeEvent(QCloseEvent* event) override;
    // These handle the dropped files that the open site's `Workbench` does not accept.
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addActions();
    void addHelpActions();
    void addThemeActions();
    void applySettings();
    void fillProfileMenu();
    /// Calls `onOpen` once the site is shown. It is not called if the site cannot be opened or is closed first.
    void openSite(const Profile& profile, const QString& cachePath, const Secrets& secrets,
                  const std::function<void()>& onOpen);
    void showSite(const Secrets& secrets, const CacheFiles& files);
    void showDemoSite(const KnownSite& site, const Sites::Arrival& onArrival);
    void showProfile(const Profile& profile, const std::optional<Secrets>& secrets,
                     const Sites::Arrival& onArrival = {});
    void showDemo();
    void arrive(const Sites::Arrival& onArrival);
    /// The sites that are available now: the demo's while the demo runs, and otherwise those of the saved profiles.
    Sites sites();
    void switchTo(const KnownSite& site, const Sites::Arrival& onArrival);
    /// Deletes the site's widgets at once, and the site itself when its work has ended, and then calls `then`. If this
    /// is called again meanwhile, only the last `then` is called.
    void closeSite(const std::function<void()>& then);
    void finishClosing();
    void fetchSecrets();
    /// Starts the first sync. If the site may already have a cache under another profile or address, this first signs
    /// in to find out, and opens that cache.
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
    QString m_newsSubject;
    QWidget* m_welcome = nullptr;

    Profile m_profile;
    struct Demo : RunningDemo {
        QTemporaryDir folder;
        bool hasTimePassed = false;

        QList<KnownSite> sites() const;
    };
    /// The running demo. It is shared so that it keeps running while the window switches between its sites.
    std::shared_ptr<Demo> m_demo;
    std::unique_ptr<OpenSite> m_site;
    /// The page that is shown while a site is being opened. It is also the context object of that work.
    QPointer<UpgradePage> m_opening;
    Workbench* m_workbench = nullptr;
    QList<QWidget*> m_siteBars;
    std::optional<Theme> m_theme;
    std::function<void()> m_afterClosing;
    bool m_mayClose = false;
    Launcher m_launcher;
};

} // namespace tw
