#pragma once

#include "services/profiles/profiles.h"
#include "ui/context/opensite.h"
#include "ui/kit/settingsdialog.h"

#include <QLineEdit>
#include <QSettings>

namespace tw {

/// Where a site's notification channels are kept. The demo's profile, which has no id, keeps them in memory.
struct ChannelStore {
    Profiles profiles;
    Profile profile;
    Channels unsaved;
};
Task<Channels> loadChannels(std::shared_ptr<ChannelStore> store, std::stop_token stop);

bool notifiesOnDesktop(const QSettings& settings);

/// The tab of the Settings window that says where notifications are sent.
class ChannelsPage : public SettingsPage {
    Q_OBJECT

public:
    /// `owner` is the context of the saving, which continues after the Settings window has closed.
    ChannelsPage(OpenSite& site, QSettings& settings, std::shared_ptr<ChannelStore> store, QWidget* owner);

    void save() override;
    QList<CommandLine> commands() const override;

private:
    struct ChannelFields {
        QLineEdit* address = nullptr;
        /// `user` and `secret` are null unless the channel is a ticket system.
        QLineEdit* user = nullptr;
        QLineEdit* secret = nullptr;

        void show(const QUrl& stored) const;
    };

    void addChannel(const QString& name, const QString& label);

    OpenSite& m_site;
    QSettings& m_settings;
    std::shared_ptr<ChannelStore> m_store;
    QWidget* m_owner;
    /// The saved channels. Unset until they have been read from the keychain.
    std::optional<Channels> m_loaded;
    QMap<QString, ChannelFields> m_fields;
    std::function<bool()> m_desktop;
    std::function<bool()> m_test;
};

} // namespace tw
