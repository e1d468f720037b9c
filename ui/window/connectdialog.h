#pragma once

#include "services/core/launcher.h"
#include "services/profiles/profiles.h"
#include "ui/kit/commanddialog.h"
#include "ui/kit/dialog.h"

#include <QCheckBox>
#include <QComboBox>

namespace tw {

/// Adds a profile or changes one.
class ConnectDialog : public Dialog {
    Q_OBJECT
public:
    ConnectDialog(Profiles profiles, Profile profile, const Secrets& secrets, QWidget* parent);

signals:
    /// The profile has been saved to the profiles file. Its secrets are not in the keychain yet.
    void saved(const tw::Profile& profile, const tw::Secrets& secrets);

private:
    void buildForm(const Secrets& secrets);
    void showRelevantRows();
    void takeSiteFromAddress();
    /// The profile that the form describes. Throws Fault::BadInput if a field is invalid.
    Profile enteredProfile() const;
    Secrets enteredSecrets() const;
    CommandLine command() const;
    void check(bool thenSave);
    void save();

    Profiles m_profiles;
    Profile m_profile;
    QFormLayout* m_form;
    QLineEdit* m_server;
    QLineEdit* m_site;
    QComboBox* m_method;
    QLineEdit* m_tokenName;
    QLineEdit* m_userName;
    QLineEdit* m_clientId;
    QLineEdit* m_secretId;
    QLineEdit* m_secret;
    QLineEdit* m_scopes;
    QComboBox* m_colour;
    QCheckBox* m_readOnly;
    QCheckBox* m_readsFiles;
    QCheckBox* m_allowHttp;
    QCheckBox* m_more;
    QLineEdit* m_name;
    QLineEdit* m_caFile;
    QLineEdit* m_certificate;
    QLineEdit* m_passphrase;
    QLineEdit* m_proxy;
    QLineEdit* m_proxyPassword;
    QLineEdit* m_apiVersion;
    QLineEdit* m_managerToken;
    QPushButton* m_test;
    Launcher m_launcher;
};

} // namespace tw
