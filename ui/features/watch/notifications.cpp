#include "ui/features/watch/notifications.h"

#include "models/newsdriver.h"
#include "services/core/text.h"
#include "ui/features/watch/channelspage.h"
#include "ui/kit/theme.h"

#include <QApplication>
#include <QSystemTrayIcon>

namespace tw {
namespace {

void showOnDesktop(QWidget* owner, const QString& text) {
    if (QSystemTrayIcon::isSystemTrayAvailable() && !owner->isActiveWindow()) {
        auto* icon = new QSystemTrayIcon(applicationIcon(), owner);
        icon->show();
        // Linux's notification services read markup, and the others do not.
        icon->showMessage("Tabwarden", QString(text).replace('<', "‹").replace('>', "›"));
        QTimer::singleShot(std::chrono::minutes(1), icon, &QObject::deleteLater);
    }
    QApplication::alert(owner->window());
}

/// Tallies the jobs that have ended since the last time that none was running, so that a success does not hide an
/// earlier failure.
class EndedJobs {
public:
    std::pair<Tone, QString> add(const QString& name, const JobState& job, int stillRunning) {
        const QStringList wordings{Tr::tr("The job for %1 is queued."),
                                   Tr::tr("The job for %1 succeeded."),
                                   Tr::tr("The job for %1 failed."),
                                   Tr::tr("The job for %1 was cancelled."),
                                   Tr::tr("The job for %1 did not finish in the time allowed."),
                                   Tr::tr("It is not known how the job for %1 ended.")};
        const QString own = joinSentences({wordings[int(job.outcome)].arg(inQuotes(name)), job.notes});
        ++m_ended;
        if (job.outcome != JobOutcome::Succeeded) {
            ++m_unsuccessful;
            m_tone = job.outcome == JobOutcome::Failed ? Tone::Bad : std::max(m_tone, Tone::Warning);
            m_lastProblem = own;
        }
        std::pair news(m_tone, own);
        if (m_ended + stillRunning > 1) {
            news.second = joinSentences(
                {Tr::tr("%Ln job(s) succeeded.", nullptr, m_ended - m_unsuccessful),
                 m_unsuccessful > 0 ? Tr::tr("%Ln did not: see History > Jobs started here.", nullptr, m_unsuccessful)
                                    : QString(),
                 stillRunning > 0 ? Tr::tr("%Ln is(are) still running.", nullptr, stillRunning) : QString(),
                 m_lastProblem});
        }
        if (stillRunning == 0) {
            *this = {};
        }
        return news;
    }

private:
    int m_ended = 0;
    int m_unsuccessful = 0;
    Tone m_tone = Tone::Good;
    QString m_lastProblem;
};

} // namespace

void addNotifications(OpenSite& site, Actions& actions, SyncDriver& sync, const PolicyFile& policy,
                      SettingsPages& settingsPages, QSettings& settings, const Profiles& profiles, QWidget* owner) {
    const auto store = std::make_shared<ChannelStore>(ChannelStore{profiles, site.profile()});
    const auto* driver = new NewsDriver(
        site, sync, policy, [store](const std::stop_token& stop) { return loadChannels(store, stop); }, owner);
    QObject::connect(driver, &NewsDriver::problem, owner,
                     [&site](const QString& text) { site.report(Tone::Warning, text); });
    QObject::connect(driver, &NewsDriver::jobEnded, owner,
                     [&site, ended = EndedJobs()](const QString& name, const JobState& job, int stillRunning) mutable {
                         const auto [tone, text] = ended.add(name, job, stillRunning);
                         site.report(tone, text, name);
                     });
    QObject::connect(driver, &NewsDriver::happened, owner, [&site, &settings, owner](const QList<Event>& events) {
        QStringList titles;
        std::ranges::transform(events, std::back_inserter(titles), &Event::title);
        site.report(Tone::Plain, someOf(titles, 3));
        if (notifiesOnDesktop(settings)) {
            showOnDesktop(owner, someOf(titles, 3));
        }
    });
    settingsPages.add(owner,
                      {"notifications", Tr::tr("Notifications"),
                       Tr::tr("Alerts on the desktop, in Slack or Teams, or as tickets, when a refresh fails")},
                      [&site, &settings, store, owner] { return new ChannelsPage(site, settings, store, owner); });
    actions.add(owner, {.id = "notifications",
                        .menu = Menu::Webhooks,
                        .text = Tr::tr("Notifications…"),
                        .icon = "bell",
                        .run = [&settingsPages, owner] { settingsPages.open(owner, "notifications"); }});
}

} // namespace tw
