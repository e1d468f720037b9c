#pragma once

#include "services/domain/channels.h"
#include "services/mail/mailserver.h"
#include "services/profiles/keychain.h"
#include "services/profiles/sitefiles.h"
#include "services/tableau/session.h"

namespace tw {

struct Profile {
    QString id; ///< Assigned when the profile is first saved.
    QString name;
    Connection connection;
    /// The file name of the profile's cache, once a sign-in has identified the site.
    QString cacheName;
    /// Profiles for the sites of one Server share an account: one secret, and one live sign-in. If this is empty, the
    /// account's id is the profile's own id.
    QString account;
    /// One of `siteColours`, or empty.
    QString colour;

    QString accountId() const { return account.isEmpty() ? id : account; }
    /// An unsaved profile for another site on the same Server, with the same account.
    Profile forSite(const QString& siteName, const QString& contentUrl) const;
};

inline const QStringList siteColours{"red", "orange", "green", "blue", "purple"};

/// The sign-in method as the profiles file and the CLI spell it.
QString methodName(SignInMethod method);

/// The saved connections. Their settings are in a file; their secrets and live sign-ins are in the secret store.
class Profiles {
public:
    Profiles(QString configFolder, QString dataFolder, std::shared_ptr<SecretStore> secrets);
    /// The profiles in the user's own folders, with secrets in the system keychain.
    static Profiles standard();

    /// Throws if the file is damaged or from a newer version.
    QList<Profile> all() const;
    /// Finds a profile by name, in any letter case. If there is none, throws Fault::BadInput with the names that exist.
    Profile named(const QString& name) const;

    /// Adds or replaces the profile, and returns it with its id. The other profiles of its account get its sign-in
    /// settings, unless it has moved to another server, in which case it leaves the account. Throws Fault::BadInput if
    /// the profile is invalid or its name is taken.
    Profile save(Profile profile) const;
    /// Removes the profile and, unless another profile shares its account, its secrets. Throws Fault::Keychain if the
    /// secrets could not be removed. The cache files stay, since they hold the plan history and the history of site
    /// changes.
    Task<> remove(Profile profile, std::stop_token stop) const;

    Task<Secrets> secretsOf(Profile profile, std::stop_token stop) const;
    /// Also forgets the live sign-in, which was made with the old secrets.
    Task<> saveSecrets(Profile profile, Secrets secrets, std::stop_token stop) const;
    /// The addresses to which the profile's notifications go.
    Task<Channels> channelsOf(Profile profile, std::stop_token stop) const;
    /// Channels that are not in `channels` are removed.
    Task<> saveChannels(Profile profile, Channels channels, std::stop_token stop) const;
    Task<MailServer> mailServerOf(Profile profile, std::stop_token stop) const;
    /// Passing a server that is not set removes the saved one.
    Task<> saveMailServer(Profile profile, MailServer server, std::stop_token stop) const;
    std::shared_ptr<SharedSignIn> sharedSignIn(const Profile& profile) const;

    // The cache files of all sites. They belong to the site's id, so they outlast a profile, a token and an address. In
    // the functions below, a connection with no saved profile has an empty profile id.
    QList<SiteFiles> siteFiles() const { return findSiteFiles(sitesFolder()); }
    /// The path of the profile's cache, as far as it can be determined without signing in.
    QString cachePath(const Profile& profile) const;
    /// Whether the site's id, and so a sign-in, is needed to find the profile's cache files.
    bool needsSiteId(const Profile& profile) const;
    /// Signs in, finds the site's cache files or names new ones, and saves the name in the profile.
    Task<Profile> withItsFiles(Profile profile, Session* session, std::stop_token stop) const;

private:
    /// Null if the account's sites need not take turns with the token.
    std::shared_ptr<TokenTurn> turnOf(const Connection& connection) const;
    QString filePath() const { return m_configFolder + "/profiles.json"; }
    QString sitesFolder() const { return m_dataFolder + "/sites"; }
    /// Where the profile's cache is created if the site has none yet.
    QString newCachePath(const Profile& profile) const;
    /// Tests the keychain with a write, because reading from a locked keychain looks the same as reading from an empty
    /// one.
    Task<> requireUnlocked(std::stop_token stop) const;
    void change(const std::function<void(QList<Profile>&)>& edit) const;

    QString m_configFolder;
    QString m_dataFolder;
    std::shared_ptr<SecretStore> m_secrets;
};

/// The sign-in of `shared`, with what belongs to the site of `own`.
Connection withSignInOf(const Connection& own, Connection shared);

} // namespace tw
