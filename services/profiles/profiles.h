#pragma once

#include "services/domain/channels.h"
#include "services/mail/mailserver.h"
#include "services/profiles/keychain.h"
#include "services/profiles/sitefiles.h"
#include "services/tableau/session.h"

namespace tw {

struct Profile {
    QString id; ///< Given when it is first saved.
    QString name;
    Connection connection;
    /// The name of its cache, once a sign-in has shown which site it is.
    QString cacheName;
    /// The profiles for the sites of one Server share an account: one secret, and one live sign-in. Empty for a profile
    /// whose account goes by its own id.
    QString account;
    /// One of `siteColours`, or empty.
    QString colour;

    QString accountId() const { return account.isEmpty() ? id : account; }
    /// An unsaved profile for another site of its Server, with the same account.
    Profile forSite(const QString& siteName, const QString& contentUrl) const;
};

inline const QStringList siteColours{"red", "orange", "green", "blue", "purple"};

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

    /// Adds or replaces it, and returns it with its id. The others of its account take on its way to sign in, unless it
    /// has moved to another server, and so leaves the account. Throws Fault::BadInput if it is invalid or its name is
    /// taken.
    Profile save(Profile profile) const;
    /// Also removes its secrets, unless another profile has its account, and throws Fault::Keychain if they had to
    /// stay. Its cache stays, since that holds the journal and the history.
    Task<> remove(Profile profile, std::stop_token stop) const;

    Task<Secrets> secretsOf(Profile profile, std::stop_token stop) const;
    /// Also forgets the live sign-in, which was made with the old ones.
    Task<> saveSecrets(Profile profile, Secrets secrets, std::stop_token stop) const;
    /// The addresses to which the profile's notifications go.
    Task<Channels> channelsOf(Profile profile, std::stop_token stop) const;
    /// Those that are not given are removed.
    Task<> saveChannels(Profile profile, Channels channels, std::stop_token stop) const;
    Task<MailServer> mailServerOf(Profile profile, std::stop_token stop) const;
    /// One that is not set removes it.
    Task<> saveMailServer(Profile profile, MailServer server, std::stop_token stop) const;
    std::shared_ptr<SharedSignIn> sharedSignIn(const Profile& profile) const;

    // A site's files go with the site's id, so they outlast a profile, a token and an address. A connection with no
    // profile has an empty id.
    QList<SiteFiles> siteFiles() const { return findSiteFiles(sitesFolder()); }
    /// As far as can be told without signing in.
    QString cachePath(const Profile& profile) const;
    /// Whether only the site's id can tell which files are its own.
    bool needsSiteId(const Profile& profile) const;
    /// Signs in, finds the site's files or names new ones, and saves that with the profile.
    Task<Profile> withItsFiles(Profile profile, Session* session, std::stop_token stop) const;

private:
    /// Null where the sites need not take turns.
    std::shared_ptr<TokenTurn> turnOf(const Connection& connection) const;
    QString filePath() const { return m_configFolder + "/profiles.json"; }
    QString sitesFolder() const { return m_dataFolder + "/sites"; }
    /// Where its cache is made if the site has none.
    QString newCachePath(const Profile& profile) const;
    /// A locked keychain answers a read as an empty one does, but refuses a write.
    Task<> requireUnlocked(std::stop_token stop) const;
    void change(const std::function<void(QList<Profile>&)>& edit) const;

    QString m_configFolder;
    QString m_dataFolder;
    std::shared_ptr<SecretStore> m_secrets;
};

} // namespace tw
