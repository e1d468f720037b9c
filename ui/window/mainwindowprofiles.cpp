#include "services/core/log.h"
#include "services/core/text.h"
#include "services/tableau/sitecalls.h"
#include "ui/kit/banner.h"
#include "ui/kit/dialog.h"
#include "ui/window/connectdialog.h"
#include "ui/window/mainwindow.h"
#include "ui/window/prompts.h"

// The main window's dealings with profiles and their secrets.
namespace tw {

void MainWindow::fetchSecrets() {
    m_launcher.start(
        m_workbench,
        [this, profile = m_profile](const std::stop_token& stop) { return m_profiles.secretsOf(profile, stop); },
        [this](const Secrets& secrets) {
            if (secrets.signIn.isEmpty()) {
                askForSecret(tr("The system keychain does not hold this profile's token or password."));
                return;
            }
            m_site->session().setSecrets(secrets);
            startSyncing();
        },
        [this](const Error& error) {
            askForSecret(
                tr("%1 Tabwarden stores secrets only in the keychain, so it asks for this one each time it starts.")
                    .arg(error.message()));
        });
}

void MainWindow::startSyncing() {
    if (!m_profiles.needsSiteId(m_profile)) {
        m_workbench->sync().start(Depth::Normal);
        return;
    }
    m_site->launcher().start(
        m_workbench,
        [this](const std::stop_token& stop) { return m_profiles.withItsFiles(m_profile, &m_site->session(), stop); },
        [this](const Profile& profile) {
            m_profile = profile;
            if (QFileInfo(m_profiles.cachePath(m_profile)).absoluteFilePath() == m_site->cache().path()) {
                m_workbench->sync().start(Depth::Normal);
                return;
            }
            // Later, since opening a profile deletes the object that is handling this event.
            QTimer::singleShot(0, this, [this, profile = m_profile, secrets = m_site->session().secrets()] {
                openProfile(profile, secrets);
            });
        },
        [this](const Error& error) { onSyncFailed(error); });
}

void MainWindow::askForSecret(const QString& why) {
    m_syncBanner->say(Tone::Warning, tr("Showing cached data, because you are not signed in. %1").arg(why),
                      tr("Sign in…"), [this, why] { askForSecret(why); });
    promptForSecrets(m_workbench, m_profile, why, [this](const Secrets& secrets) {
        m_syncBanner->clear();
        m_site->session().setSecrets(secrets);
        m_site->session().forgetRefusal();
        startSyncing();
        // Store the secret again, in case the keychain had only lost it. A keychain that does not work has already been
        // reported, so a failure is only logged.
        m_launcher.start(
            this,
            [this, profile = m_profile, secrets](const std::stop_token& stop) {
                return m_profiles.saveSecrets(profile, secrets, stop);
            },
            [] {}, [](const Error& error) { qCDebug(logKeychain).noquote() << codesOf(error); });
    });
}

void MainWindow::editProfile(const Profile& profile) {
    const Secrets known = m_site && !profile.id.isEmpty() ? m_site->session().secrets() : Secrets();
    auto* dialog = new ConnectDialog(m_profiles, profile, known, this);
    connect(dialog, &ConnectDialog::saved, this, &MainWindow::saveAndOpen, Qt::QueuedConnection);
    dialog->open();
}

void MainWindow::saveAndOpen(const Profile& profile, const Secrets& secrets) {
    report(Tone::Plain, tr("Saving the secret in the system keychain, which may ask for its password…"));
    m_launcher.start(
        this,
        [this, profile, secrets](const std::stop_token& stop) {
            return m_profiles.saveSecrets(profile, secrets, stop);
        },
        [this, profile, secrets] { openProfile(profile, secrets); },
        [this, profile, secrets](const Error& error) {
            closeSite([this, profile, secrets, error] {
                showProfile(profile, secrets);
                report(Tone::Warning, tr("%1 Tabwarden stores secrets only in the keychain, so it will ask for this "
                                         "one each time it starts.")
                                          .arg(error.message()));
            });
        });
}

void MainWindow::removeProfile() {
    const QString question = tr("Remove the profile %1 and its stored secret? Nothing changes in Tableau. The site's "
                                "cache, with the plan history and the history of site changes, stays at %2.")
                                 .arg(inQuotes(m_profile.name), m_profiles.cachePath(m_profile));
    confirm(this, question, tr("Remove"), [this, profile = m_profile] {
        closeSite({});
        m_launcher.start(
            this, [this, profile](const std::stop_token& stop) { return m_profiles.remove(profile, stop); },
            [this] { openSavedProfile(); },
            [this](const Error& error) {
                closeSite([this, error] {
                    openSavedProfile();
                    report(Tone::Warning,
                           error.fault() == Fault::Keychain
                               ? tr("The profile has been removed, but its secret may still be in the keychain. %1")
                                     .arg(error.message())
                               : error.message());
                });
            });
    });
}

void MainWindow::saveSites(const QList<SiteEntry>& sites) {
    try {
        for (const SiteEntry& site : sites) {
            const bool isTaken = std::ranges::any_of(
                m_profiles.all(), [&site](const Profile& other) { return folded(other.name) == folded(site.name); });
            const QString name =
                isTaken ? tr("%1 on %2").arg(site.name, m_profile.connection.server.host()) : site.name;
            m_profiles.save(m_profile.forSite(name, site.contentUrl));
        }
    } catch (const Error& error) {
        report(Tone::Bad, error.message());
    }
    m_workbench->navigator().go({"sites", "overview"});
}

void MainWindow::addSite() {
    report(Tone::Plain, tr("Asking the server for its sites…"));
    m_site->launcher().start(
        m_workbench, [session = &m_site->session()](const std::stop_token& stop) { return listSites(session, stop); },
        [this](QList<SiteEntry> sites) {
            report(Tone::Plain, {});
            for (const Profile& saved : m_profiles.all()) {
                sites.removeIf([&](const SiteEntry& site) {
                    return saved.connection.server == m_profile.connection.server &&
                           folded(saved.connection.site) == folded(site.contentUrl);
                });
            }
            chooseSites(m_workbench, sites, [this](const QList<SiteEntry>& chosen) { saveSites(chosen); });
        },
        [this](const Error& error) { report(Tone::Warning, error.message()); });
}

} // namespace tw
