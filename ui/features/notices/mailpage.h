#pragma once

#include "ui/context/opensite.h"
#include "ui/kit/settingsdialog.h"

namespace tw {

QString demoSendsNoMail();

/// The tab of the Settings window that says how mail is sent.
class MailPage : public SettingsPage {
    Q_OBJECT

public:
    /// `owner` is the context of the saving, which continues after the Settings window has closed.
    MailPage(OpenSite& site, Profiles profiles, QWidget* owner);

    void save() override;
    QList<CommandLine> commands() const override;

private:
    MailServer typed() const;
    void show(const MailServer& server);

    OpenSite& m_site;
    Profiles m_profiles;
    QWidget* m_owner;
    /// The saved settings. Unset until they have been read from the keychain.
    std::optional<MailServer> m_loaded;
    std::function<QString()> m_address;
    std::function<QString()> m_from;
    std::function<QString()> m_user;
    std::function<QString()> m_password;
    std::function<QString()> m_tokenAddress;
    std::function<QString()> m_clientId;
    std::function<QString()> m_caFile;
    std::function<bool()> m_test;
};

} // namespace tw
