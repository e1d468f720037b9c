#include "ui/jobs/notifications.h"

#include "models/newsdriver.h"
#include "services/core/text.h"
#include "ui/dialogs/formdialog.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QSystemTrayIcon>

namespace tw {
namespace {

const char* const desktopKey = "notifyOnDesktop";

struct ChannelStore {
    Profiles profiles;
    Profile profile;
    Channels unsaved;
};

Task<Channels> loadChannels(std::shared_ptr<ChannelStore> store, std::stop_token stop) {
    if (store->profile.id.isEmpty()) {
        co_return std::as_const(store->unsaved);
    }
    co_return co_await store->profiles.channelsOf(store->profile, stop);
}

Task<> storeChannels(Site* site, std::shared_ptr<ChannelStore> store, Channels channels, bool test,
                     std::stop_token stop) {
    if (store->profile.id.isEmpty()) {
        store->unsaved = channels;
    } else {
        co_await store->profiles.saveChannels(store->profile, channels, stop);
    }
    const auto marked = site->cache().write([names = channels.keys()](Store& writing) { fillOutbox(writing, names); });
    co_await marked;
    for (const QString& name : test ? channels.keys() : QStringList()) {
        co_await sendTestMessage(name, channels[name], site->session().route(), stop);
    }
}

void askForChannels(Shell& shell, QWidget* owner, const std::shared_ptr<ChannelStore>& store, const Channels& current) {
    const QStringList labels{"Slack", "Teams", Tr::tr("JSON endpoint")};
    auto* form = new FormDialog(shell, Tr::tr("Notifications"), owner, Tr::tr("Save"));
    QList<std::function<QString()>> addresses;
    for (qsizetype index = 0; index < channelNames.size(); ++index) {
        addresses << form->addSecret(channelNames[index], labels[index], current.value(channelNames[index]).toString(),
                                     Tr::tr("Its address, kept only in the keychain"));
    }
    const auto desktop =
        form->addFlag("desktop", Tr::tr("On the desktop too"), shell.settings.value(desktopKey, true).toBool());
    const auto test = form->addFlag("test", Tr::tr("Send a test message to each address now"));
    form->addNote(Tr::tr("For Teams, give the address of a Workflows webhook. Failed refreshes, publishes and "
                         "deletions are told while this window is open, or while "
                         "`tabwarden-cli watch` runs."));
    form->openToRun(
        [=, &shell] {
            Channels channels;
            for (qsizetype index = 0; index < channelNames.size(); ++index) {
                if (const QString address = addresses[index]().trimmed(); !address.isEmpty()) {
                    channels[channelNames[index]] = parseForeignAddress(address, labels[index]);
                }
            }
            shell.settings.setValue(desktopKey, desktop());
            shell.run(
                owner,
                [site = &shell.site, store, channels, tests = test()](const std::stop_token& stop) {
                    return storeChannels(site, store, channels, tests, stop);
                },
                [&shell] { shell.report(Tone::Good, Tr::tr("The notification settings are saved.")); });
        },
        [addresses] {
            QList<CommandLine> commands;
            for (qsizetype index = 0; index < channelNames.size(); ++index) {
                commands << CommandLine{"notify set", {channelNames[index]}}.addFlag(
                    "--off", addresses[index]().trimmed().isEmpty());
            }
            return commands;
        });
}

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

} // namespace

void addNotifications(Shell& shell, QWidget* owner, const Profiles& profiles) {
    const auto store = std::make_shared<ChannelStore>(ChannelStore{profiles, shell.profile});
    const auto load = [store](const std::stop_token& stop) { return loadChannels(store, stop); };
    const auto* driver = new NewsDriver(shell.site, shell.sync, load, owner);
    QObject::connect(driver, &NewsDriver::problem, owner,
                     [&shell](const QString& text) { shell.report(Tone::Warning, text); });
    QObject::connect(driver, &NewsDriver::jobEnded, owner, [&shell](const QString& name, const JobState& job) {
        const Tone tone = job.outcome == JobOutcome::Succeeded
                              ? Tone::Good
                              : (job.outcome == JobOutcome::Failed ? Tone::Bad : Tone::Warning);
        shell.report(
            tone,
            joinSentences(
                {Tr::tr("The job for %1: %2.").arg(inQuotes(name), sentenceCase(outcomeName(job.outcome)).toLower()),
                 job.notes}));
    });
    QObject::connect(driver, &NewsDriver::happened, owner, [&shell, owner](const QList<Event>& events) {
        QStringList titles;
        std::ranges::transform(events, std::back_inserter(titles), &Event::title);
        shell.report(Tone::Plain, someOf(titles, 3));
        if (shell.settings.value(desktopKey, true).toBool()) {
            showOnDesktop(owner, someOf(titles, 3));
        }
    });
    shell.actions.add(owner, {.id = "notifications",
                              .menu = Menu::Operate,
                              .text = Tr::tr("Notifications…"),
                              .icon = "bell",
                              .run = [=, &shell] {
                                  shell.run(owner, load, [=, &shell](const Channels& current) {
                                      askForChannels(shell, owner, store, current);
                                  });
                              }});
}

} // namespace tw
