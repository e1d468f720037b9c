#pragma once

#include "services/profiles/profiles.h"
#include "ui/context/opensite.h"
#include "ui/kit/settingsdialog.h"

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
    OpenSite& m_site;
    QSettings& m_settings;
    std::shared_ptr<ChannelStore> m_store;
    QWidget* m_owner;
    /// Unset until the keychain has given them.
    std::optional<Channels> m_loaded;
    QList<std::function<QString()>> m_addresses;
    std::function<bool()> m_desktop;
    std::function<bool()> m_test;
};

} // namespace tw
