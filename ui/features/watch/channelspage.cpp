#include "ui/features/watch/channelspage.h"

#include "services/core/text.h"
#include "services/watch/outbox.h"
#include "services/watch/ticketsystem.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"

#include <QLineEdit>

namespace tw {
namespace {

const char* const desktopKey = "notifyOnDesktop";

QStringList channelLabels() {
    return {"Slack", "Teams", Tr::tr("JSON endpoint"), "Jira", "ServiceNow"};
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
        addChannel(channelNames[index], channelLabels()[index]);
    }
    m_desktop = addFlag("desktop", tr("Also show notifications on the desktop"), notifiesOnDesktop(settings));
    m_test = addFlag("test", tr("Send a test message to each address when I save"));
    addNote(
        tr("Tabwarden reports failed refreshes, publishes and deletions while it is open, or while its command-line "
           "tool is watching the site. For Teams, enter the address of a Workflows webhook. Jira and ServiceNow get "
           "one ticket for each cause of failure; a test only signs in to them, and creates no ticket."));
    auto* problem = new Banner;
    layout()->addWidget(problem);
    site.launcher().start(
        this, [from = m_store](const std::stop_token& stop) { return loadChannels(from, stop); },
        [this](const Channels& channels) {
            m_loaded = channels;
            for (const auto& [name, fields] : m_fields.asKeyValueRange()) {
                fields.show(channels.value(name));
            }
        },
        [problem](const Error& error) { problem->say(Tone::Warning, error.message()); });
}

void ChannelsPage::ChannelFields::show(const QUrl& stored) const {
    address->setText(stored.toString(user != nullptr ? QUrl::RemoveUserInfo : QUrl::None));
    address->setEnabled(true);
    if (user != nullptr) {
        user->setText(stored.userName());
        secret->setText(stored.password());
    }
}

void ChannelsPage::addChannel(const QString& name, const QString& label) {
    ChannelFields& fields = m_fields[name];
    if (messageChannels.contains(name)) {
        addSecret(name, label, {}, tr("Webhook address, kept only in the keychain"));
    } else {
        addText(name, label, {},
                name == "jira" ? "https://example.atlassian.net/browse/OPS" : "https://example.service-now.com");
        fields.user = lineEdit(name + "User", tr("User (empty for a bearer token)"));
        fields.secret = lineEdit(name + "Secret", tr("Token or password"));
        fields.user->setAccessibleName(tr("User of %1").arg(label));
        fields.secret->setAccessibleName(tr("Token or password of %1").arg(label));
        fields.secret->setEchoMode(QLineEdit::Password);
        addField(name + "Login", {}, panel(row({fields.user, fields.secret})));
    }
    fields.address = findChild<QLineEdit*>(name);
    fields.address->setEnabled(false);
}

void ChannelsPage::save() {
    Channels channels;
    for (qsizetype index = 0; index < channelNames.size(); ++index) {
        const QString& name = channelNames[index];
        const ChannelFields& fields = m_fields[name];
        if (const QString address = fields.address->text().trimmed(); !address.isEmpty()) {
            channels[name] = fields.user != nullptr
                                 ? ticketAddress(name, address, fields.user->text(), fields.secret->text())
                                 : parseForeignAddress(address, channelLabels()[index]);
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
    for (const QString& name : channelNames) {
        const ChannelFields fields = m_fields[name];
        const QString address = fields.address->text().trimmed();
        CommandLine& line =
            commands.emplace_back(CommandLine{"notify set", {name}}).addFlag("--off", address.isEmpty());
        if (fields.user != nullptr && !address.isEmpty()) {
            line.addOption("--url", QUrl(address).toString(QUrl::RemoveUserInfo))
                .addOption("--user", fields.user->text());
        }
    }
    return m_site.withProfile(commands);
}

} // namespace tw
