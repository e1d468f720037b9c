#include "ui/kit/banner.h"
#include "ui/window/mainwindow.h"

// The main window's dealings with the demo, and with sites other than the open one.
namespace tw {
namespace {

Task<std::shared_ptr<Site>> connectInBackground(KnownSite site, Secrets secrets, std::shared_ptr<SharedSignIn> shared) {
    const auto opening = QtConcurrent::run([path = site.cachePath] { return CacheFiles(path); });
    const CacheFiles files = co_await opening;
    co_return std::make_shared<Site>(site.profile.connection, secrets, files, shared);
}

/// `known` are the secrets of an account that is signed in, for a computer with no keychain.
Task<std::shared_ptr<Site>> connectProfile(Profiles profiles, KnownSite site, std::pair<QString, Secrets> known,
                                           std::stop_token stop) {
    Secrets secrets = known.second;
    if (known.first != site.profile.accountId() || secrets.signIn.isEmpty()) {
        secrets = co_await profiles.secretsOf(site.profile, stop);
    }
    co_return co_await connectInBackground(site, secrets, profiles.sharedSignIn(site.profile));
}

} // namespace

QList<KnownSite> MainWindow::Demo::sites() const {
    QList<KnownSite> all;
    for (const Profile& profile : profiles) {
        all.append({profile, folder.filePath(profile.connection.site + ".db")});
    }
    return all;
}

void MainWindow::showDemo() {
    try {
        m_demo = std::make_shared<Demo>(Demo{m_startDemo()});
    } catch (const Error& error) {
        report(Tone::Bad, error.message());
        return;
    }
    showDemoSite(m_demo->sites().first(), {});
}

void MainWindow::showDemoSite(const KnownSite& site, const Sites::Arrival& onArrival) {
    openSite(site.profile, site.cachePath, m_demo->secrets, [this, onArrival] {
        m_siteBanner->say(Tone::Plain,
                          tr("This is the demo site of a made-up company, whose staff make changes too. Change "
                             "anything you like: it is all discarded when you leave."),
                          tr("Connect to Tableau…"), [this] { editProfile({}); });
        SyncDriver* sync = &m_workbench->sync();
        connect(sync, &SyncDriver::finished, sync, [this, sync] {
            if (!std::exchange(m_demo->hasTimePassed, true)) {
                m_demo->passTime();
                sync->start(Depth::Normal);
            }
        });
        sync->start(Depth::Normal);
        arrive(onArrival);
    });
}

void MainWindow::arrive(const Sites::Arrival& onArrival) {
    if (onArrival) {
        onArrival(*m_site, m_workbench->navigator(), m_workbench);
    }
}

Sites MainWindow::sites() {
    Sites sites{.open = [this](const KnownSite& site, const Sites::Arrival& onArrival) { switchTo(site, onArrival); }};
    if (m_demo) {
        sites.all = [all = m_demo->sites()] { return all; };
        sites.connect = [secrets = m_demo->secrets](const KnownSite& site, const std::stop_token&) {
            return connectInBackground(site, secrets, nullptr);
        };
    } else {
        sites.all = [profiles = m_profiles] { return savedSites(profiles); };
        sites.connect = [this](const KnownSite& site, const std::stop_token& stop) {
            return connectProfile(m_profiles, site, {m_profile.accountId(), m_site->session().secrets()}, stop);
        };
    }
    return sites;
}

void MainWindow::switchTo(const KnownSite& site, const Sites::Arrival& onArrival) {
    // Later, since switching deletes the widget that asked for it.
    QTimer::singleShot(0, this, [this, site, onArrival] {
        if (m_workbench != nullptr && site == knownSiteOf(*m_site)) {
            arrive(onArrival);
        } else if (m_demo) {
            closeSite([this, site, onArrival, demo = m_demo] {
                m_demo = demo;
                showDemoSite(site, onArrival);
            });
        } else {
            const Secrets secrets = m_site ? m_site->session().secrets() : Secrets();
            const bool isSignedIn = site.profile.accountId() == m_profile.accountId() && !secrets.signIn.isEmpty();
            closeSite([=, this] {
                showProfile(site.profile, isSignedIn ? std::optional(secrets) : std::nullopt, onArrival);
            });
        }
    });
}

} // namespace tw
