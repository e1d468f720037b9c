#include "ui/features/notifications/channelspage.h"

#include "services/core/text.h"
#include "services/watch/outbox.h"
#include "ui/kit/banner.h"

#include <QLineEdit>

namespace tw {
namespace {

const char* const desktopKey = "notifyOnDesktop";

QStringList channelLabels() {
    return {"Slack", "Teams", Tr::tr("JSON endpoint")};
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

} // namespace

Task<Channels> loadChannels(std::shared_ptr<ChannelStore> store, std::stop_token stop) {
    if (store->profile.id.isEmpty()) {
        co_return std::as_const(store->unsaved);
    }
    co_return co_await store->profiles.channelsOf(store->profile, stop);
}

bool notifiesOnDesktop(const QSettings& settings) {
    return settings.value(desktopKey, true).toBool();
}

ChannelsPage::ChannelsPage(OpenSite& site, QSettings& settings, std::shared_ptr<ChannelStore> store, QWidget* owner)
    : m_site(site), m_settings(settings), m_store(std::move(store)), m_owner(owner) {
    for (qsizetype index = 0; index < channelNames.size(); ++index) {
        m_addresses << addSecret(channelNames[index], channelLabels()[index], {},
                                 tr("Its address, kept only in the keychain"));
        findChild<QLineEdit*>(channelNames[index])->setEnabled(false);
    }
    m_desktop = addFlag("desktop", tr("On the desktop too"), notifiesOnDesktop(settings));
    m_test = addFlag("test", tr("Send a test message to each address on saving"));
    addNote(tr("For Teams, give the address of a Workflows webhook. Failed refreshes, publishes and deletions are told "
               "while this window is open, or while `tabwarden-cli watch` runs."));
    auto* problem = new Banner;
    layout()->addWidget(problem);
    site.launcher().start(
        this, [from = m_store](const std::stop_token& stop) { return loadChannels(from, stop); },
        [this](const Channels& channels) {
            m_loaded = channels;
            for (const QString& name : channelNames) {
                findChild<QLineEdit*>(name)->setText(channels.value(name).toString());
                findChild<QLineEdit*>(name)->setEnabled(true);
            }
        },
        [problem](const Error& error) { problem->say(Tone::Warning, error.message()); });
}

void ChannelsPage::save() {
    Channels channels;
    for (qsizetype index = 0; index < channelNames.size(); ++index) {
        if (const QString address = m_addresses[index]().trimmed(); !address.isEmpty()) {
            channels[channelNames[index]] = parseForeignAddress(address, channelLabels()[index]);
        }
    }
    m_settings.setValue(desktopKey, m_desktop());
    if (m_loaded && (channels != *m_loaded || m_test())) {
        m_site.run(
            m_owner,
            [site = &m_site, store = m_store, channels, tests = m_test()](const std::stop_token& stop) {
                return storeChannels(site, store, channels, tests, stop);
            },
            [site = &m_site] { site->report(Tone::Good, tr("The notification settings are saved.")); });
    }
}

QList<CommandLine> ChannelsPage::commands() const {
    QList<CommandLine> commands;
    for (qsizetype index = 0; index < channelNames.size(); ++index) {
        commands << CommandLine{"notify set", {channelNames[index]}}.addFlag("--off",
                                                                             m_addresses[index]().trimmed().isEmpty());
    }
    return m_site.withProfile(commands);
}

} // namespace tw
