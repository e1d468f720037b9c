#pragma once

#include "services/profiles/profiles.h"
#include "ui/context/opensite.h"
#include "ui/kit/settingsdialog.h"

#include <QLineEdit>
#include <QSettings>

namespace tw {

/// Where a site's channels are kept. A profile with no id, the demo's, keeps them in memory.
struct ChannelStore {
    Profiles profiles;
    Profile profile;
    Channels unsaved;
};
Task<Channels> loadChannels(std::shared_ptr<ChannelStore> store, std::stop_token stop);

bool notifiesOnDesktop(const QSettings& settings);

/// The tab of the Settings window that says where news goes.
class ChannelsPage : public SettingsPage {
    Q_OBJECT

public:
    /// Saving goes on under `owner` after the window has closed.
    ChannelsPage(OpenSite& site, QSettings& settings, std::shared_ptr<ChannelStore> store, QWidget* owner);

    void save() override;
    QList<CommandLine> commands() const override;

private:
    struct ChannelFields {
        QLineEdit* address = nullptr;
        /// Null unless it is a ticket system.
        QLineEdit* user = nullptr;
        QLineEdit* secret = nullptr;

        void show(const QUrl& stored) const;
    };

    void addChannel(const QString& name, const QString& label);

    OpenSite& m_site;
    QSettings& m_settings;
    std::shared_ptr<ChannelStore> m_store;
    QWidget* m_owner;
    /// Unset until the keychain has given them.
    std::optional<Channels> m_loaded;
    QMap<QString, ChannelFields> m_fields;
    std::function<bool()> m_desktop;
    std::function<bool()> m_test;
};

} // namespace tw
