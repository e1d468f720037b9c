#pragma once

#include "services/domain/channels.h"
#include "services/profiles/keychain.h"
#include "services/tableau/session.h"

namespace tw {

struct Profile {
    QString id; ///< Given when it is first saved.
    QString name;
    Connection connection;
};

/// As the profiles file and the CLI spell it.
QString methodName(SignInMethod method);

/// The saved connections. Their settings are in a file; their secrets and live sign-ins are in the secret store.
class Profiles {
public:
    Profiles(QString configFolder, QString dataFolder, std::shared_ptr<SecretStore> secrets);
    /// In the user's own folders, with the system keychain.
    static Profiles standard();

    /// Throws if the file is damaged or from a newer version.
    QList<Profile> all() const;
    /// In any letter case. Throws Fault::BadInput, naming those that exist.
    Profile named(const QString& name) const;

    /// Adds or replaces it, and returns it with its id. Throws Fault::BadInput if it is invalid or its name is taken.
    Profile save(Profile profile) const;
    /// Also removes its secrets. Its cache stays, since that holds the journal and the history.
    Task<> remove(Profile profile, std::stop_token stop) const;

    Task<Secrets> secretsOf(Profile profile, std::stop_token stop) const;
    /// Also forgets the live sign-in, which was made with the old ones.
    Task<> saveSecrets(Profile profile, Secrets secrets, std::stop_token stop) const;
    /// The addresses to which the profile's notifications go.
    Task<Channels> channelsOf(Profile profile, std::stop_token stop) const;
    /// Those that are not given are removed.
    Task<> saveChannels(Profile profile, Channels channels, std::stop_token stop) const;
    std::shared_ptr<SharedSignIn> sharedSignIn(const Profile& profile) const;

    /// One for each profile and site. A connection with no profile has an empty id.
    QString cachePath(const Profile& profile) const;

private:
    QString filePath() const { return m_configFolder + "/profiles.json"; }
    void change(const std::function<void(QList<Profile>&)>& edit) const;

    QString m_configFolder;
    QString m_dataFolder;
    std::shared_ptr<SecretStore> m_secrets;
};

} // namespace tw
