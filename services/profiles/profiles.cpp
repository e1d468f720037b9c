#include "services/profiles/profiles.h"

#include "services/core/folders.h"
#include "services/core/log.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/profiles/storedsignin.h"
#include "services/site/formeraddress.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLockFile>
#include <QUuid>

namespace tw {
namespace {

constexpr int formatVersion = 1;
const QStringList methodNames{"token", "password", "connected_app", "jwt"};

QJsonObject toJson(const Profile& profile) {
    const Connection& connection = profile.connection;
    return {{"id", profile.id},
            {"name", profile.name},
            {"server", connection.server.toString()},
            {"site", connection.site},
            {"method", methodName(connection.method)},
            {"token_name", connection.tokenName},
            {"user_name", connection.userName},
            {"client_id", connection.clientId},
            {"secret_id", connection.secretId},
            {"scopes", QJsonArray::fromStringList(connection.scopes)},
            {"api_version", connection.apiVersion},
            {"ca_file", connection.caFile},
            {"cloud_manager", connection.cloudManager.toString()},
            {"proxy", connection.proxy.toString()},
            {"client_certificate", connection.clientCertificate},
            {"cache", profile.cacheName},
            {"account", profile.account},
            {"colour", profile.colour},
            {"allow_http", connection.allowHttp},
            {"read_only", connection.readOnly},
            {"read_files", connection.readsFiles}};
}

Profile fromJson(const QJsonValue& json) {
    return {json["id"].toString(),
            json["name"].toString(),
            {.server = json["server"].toString(),
             .site = json["site"].toString(),
             .method = SignInMethod(std::max<qsizetype>(0, methodNames.indexOf(json["method"].toString()))),
             .tokenName = json["token_name"].toString(),
             .userName = json["user_name"].toString(),
             .clientId = json["client_id"].toString(),
             .secretId = json["secret_id"].toString(),
             .scopes = json["scopes"].toVariant().toStringList(),
             .apiVersion = json["api_version"].toString(),
             .caFile = json["ca_file"].toString(),
             .cloudManager = json["cloud_manager"].toString(),
             .proxy = json["proxy"].toString(),
             .clientCertificate = json["client_certificate"].toString(),
             .allowHttp = json["allow_http"].toBool(),
             .readOnly = json["read_only"].toBool(),
             .readsFiles = json["read_files"].toBool()},
            QFileInfo(json["cache"].toString()).fileName(),
            json["account"].toString(),
            json["colour"].toString()};
}

QString fingerprint(const QStringList& parts) {
    return QString::fromLatin1(
        QCryptographicHash::hash(parts.join('\n').toUtf8(), QCryptographicHash::Sha256).toHex().left(16));
}

SiteIdentity addressOf(const Profile& profile) {
    return {profile.connection.server.toString(), profile.connection.site};
}

QString signInKey(const Profile& profile) {
    return profile.accountId() + "/sign-in";
}

void keepAccountTogether(QList<Profile>& profiles, Profile& saved) {
    for (Profile& other : profiles) {
        if (other.id == saved.id || other.accountId() != saved.accountId()) {
            continue;
        }
        // A secret is never sent to another server than the one that it was given for.
        if (other.connection.server != saved.connection.server) {
            saved.account = QUuid::createUuid().toString(QUuid::WithoutBraces);
            return;
        }
        other.connection = withSignInOf(other.connection, saved.connection);
    }
}

} // namespace

Connection withSignInOf(const Connection& own, Connection shared) {
    shared.site = own.site;
    shared.readOnly = own.readOnly;
    shared.readsFiles = own.readsFiles;
    return shared;
}

Profile Profile::forSite(const QString& siteName, const QString& contentUrl) const {
    Profile other{.name = siteName, .connection = connection, .account = accountId()};
    other.connection.site = contentUrl;
    return other;
}

QString methodName(SignInMethod method) {
    return methodNames[int(method)];
}

Profiles::Profiles(QString configFolder, QString dataFolder, std::shared_ptr<SecretStore> secrets)
    : m_configFolder(std::move(configFolder)), m_dataFolder(std::move(dataFolder)), m_secrets(std::move(secrets)) {}

Profiles Profiles::standard() {
    return {tw::configFolder(), tw::dataFolder(), std::make_shared<Keychain>()};
}

QList<Profile> Profiles::all() const {
    QFile file(filePath());
    if (!file.exists()) {
        return {};
    }
    const QJsonObject root =
        file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
    if (root["version"].toInt() > formatVersion) {
        throw Error(Fault::Storage,
                    Tr::tr("%1 was written by a newer version of Tabwarden, and was left as it is. Upgrade Tabwarden.")
                        .arg(filePath()));
    }
    if (!root["profiles"].isArray()) {
        throw Error(Fault::Storage, Tr::tr("%1 cannot be read, and was left as it is. Repair the file, or move it away "
                                           "and add the profiles again.")
                                        .arg(filePath()));
    }
    QList<Profile> profiles;
    for (const QJsonValue each : root["profiles"].toArray()) {
        profiles << fromJson(each);
    }
    return profiles;
}

Profile Profiles::named(const QString& name) const {
    QStringList names;
    for (const Profile& each : all()) {
        if (folded(each.name) == folded(name)) {
            return each;
        }
        names << inQuotes(each.name);
    }
    throw Error(Fault::BadInput,
                Tr::tr("There is no profile %1.").arg(inQuotes(name)) + ' ' +
                    (names.isEmpty()
                         ? Tr::tr("Add a profile first. On the command line, use `tabwarden-cli profile add`.")
                         : Tr::tr("Choose from: %1.").arg(names.join(", "))));
}

Profile Profiles::save(Profile profile) const {
    profile.name = profile.name.simplified();
    if (profile.name.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("A profile needs a name."));
    }
    if (!profile.colour.isEmpty() && !siteColours.contains(profile.colour)) {
        throw Error(Fault::BadInput, Tr::tr("A site's colour must be one of: %1.").arg(siteColours.join(", ")));
    }
    validate(profile.connection);
    if (profile.id.isEmpty()) {
        profile.id = QUuid::createUuid().toString(QUuid::WithoutBraces);
    }
    change([this, &profile](QList<Profile>& profiles) {
        if (std::ranges::any_of(profiles, [&](const Profile& other) {
                return other.id != profile.id && folded(other.name) == folded(profile.name);
            })) {
            throw Error(
                Fault::BadInput,
                Tr::tr("There is a profile named %1 already. Choose another name, or remove the existing profile.")
                    .arg(inQuotes(profile.name)));
        }
        keepAccountTogether(profiles, profile);
        const auto existing = std::ranges::find(profiles, profile.id, &Profile::id);
        if (existing != profiles.end() && !addressOf(*existing).hasAddressOf(addressOf(profile))) {
            // A server that has moved has the same sites. The next sign-in shows whether it is so.
            const bool isSameName = folded(existing->connection.site) == folded(profile.connection.site);
            profile.cacheName = isSameName ? QFileInfo(cachePath(*existing)).fileName() : QString();
        }
        (existing == profiles.end() ? profiles.emplace_back() : *existing) = profile;
    });
    return profile;
}

Task<> Profiles::remove(Profile profile, std::stop_token stop) const {
    change([&profile](QList<Profile>& profiles) {
        profiles.removeIf([&](const Profile& each) { return each.id == profile.id; });
    });
    co_await requireUnlocked(stop);
    if (std::ranges::count(all(), profile.accountId(), &Profile::accountId) == 0) {
        co_await saveSecrets(profile, Secrets(), stop);
    }
    co_await saveChannels(profile, Channels(), stop);
    co_await saveMailServer(profile, MailServer(), stop);
}

Task<Secrets> Profiles::secretsOf(Profile profile, std::stop_token stop) const {
    Secrets secrets;
    secrets.signIn = co_await m_secrets->read(profile.accountId() + "/secret", stop);
    if (secrets.signIn.isEmpty()) {
        co_await requireUnlocked(stop);
    }
    if (!profile.connection.proxy.userName().isEmpty()) {
        secrets.proxy = co_await m_secrets->read(profile.accountId() + "/proxy", stop);
    }
    if (!profile.connection.clientCertificate.isEmpty()) {
        secrets.certificate = co_await m_secrets->read(profile.accountId() + "/certificate", stop);
    }
    if (!profile.connection.cloudManager.isEmpty()) {
        secrets.cloudManager = co_await m_secrets->read(profile.accountId() + "/cloud-manager", stop);
    }
    co_return secrets;
}

Task<> Profiles::saveSecrets(Profile profile, Secrets secrets, std::stop_token stop) const {
    co_await m_secrets->write(profile.accountId() + "/secret", secrets.signIn, stop);
    co_await m_secrets->write(profile.accountId() + "/cloud-manager", secrets.cloudManager, stop);
    co_await m_secrets->write(profile.accountId() + "/proxy", secrets.proxy, stop);
    co_await m_secrets->write(profile.accountId() + "/certificate", secrets.certificate, stop);
    co_await m_secrets->write(signInKey(profile), QString(), stop);
}

Task<Channels> Profiles::channelsOf(Profile profile, std::stop_token stop) const {
    Channels channels;
    for (const QString& name : channelNames) {
        if (const QString address = co_await m_secrets->read(profile.id + "/notify-" + name, stop);
            !address.isEmpty()) {
            channels[name] = address;
        }
    }
    co_return channels;
}

Task<> Profiles::saveChannels(Profile profile, Channels channels, std::stop_token stop) const {
    for (const QString& name : channelNames) {
        co_await m_secrets->write(profile.id + "/notify-" + name, channels.value(name).toString(QUrl::FullyEncoded),
                                  stop);
    }
}

Task<MailServer> Profiles::mailServerOf(Profile profile, std::stop_token stop) const {
    const QString stored = co_await m_secrets->read(profile.id + "/mail", stop);
    const QJsonDocument json = QJsonDocument::fromJson(stored.toUtf8());
    co_return MailServer{json["address"].toString(),  json["from"].toString(),    json["user"].toString(),
                         json["password"].toString(), json["ca_file"].toString(), json["token_address"].toString(),
                         json["client_id"].toString()};
}

// All in one entry, so that the password never goes to another server than the one it was given for.
Task<> Profiles::saveMailServer(Profile profile, MailServer server, std::stop_token stop) const {
    const QJsonDocument json(QJsonObject{{"address", server.address.toString()},
                                         {"from", server.from},
                                         {"user", server.user},
                                         {"password", server.password},
                                         {"ca_file", server.caFile},
                                         {"token_address", server.tokenAddress.toString()},
                                         {"client_id", server.clientId}});
    const QString stored = server.isSet() ? QString::fromUtf8(json.toJson(QJsonDocument::Compact)) : QString();
    co_await m_secrets->write(profile.id + "/mail", stored, stop);
}

std::shared_ptr<SharedSignIn> Profiles::sharedSignIn(const Profile& profile) const {
    const Connection& connection = profile.connection;
    const QString owner =
        fingerprint({connection.server.toString(), connection.site, methodName(connection.method), connection.tokenName,
                     connection.userName, connection.apiVersion, connection.scopes.join(' ')});
    return std::make_shared<StoredSignIn>(m_secrets, signInKey(profile), owner,
                                          m_configFolder + '/' + fingerprint({profile.accountId()}) + ".sign-in-lock",
                                          turnOf(connection));
}

std::shared_ptr<TokenTurn> Profiles::turnOf(const Connection& connection) const {
    // On Cloud a token belongs to one site, and other ways to sign in allow many sessions.
    if (connection.method != SignInMethod::Token || isCloudHost(connection.server)) {
        return nullptr;
    }
    QDir().mkpath(m_configFolder);
    return std::make_shared<TokenTurn>(m_configFolder + '/' +
                                           fingerprint({connection.server.toString(), connection.tokenName}) + ".turn",
                                       connection.site);
}

QString Profiles::cachePath(const Profile& profile) const {
    if (!profile.cacheName.isEmpty()) {
        return sitesFolder() + '/' + profile.cacheName;
    }
    const QList<SiteFiles> all = siteFiles();
    const auto own = std::ranges::find(all, newCachePath(profile), &SiteFiles::cachePath);
    const auto reached = std::ranges::find_if(
        all, [&profile](const SiteFiles& files) { return files.wasReachedAt(addressOf(profile)); });
    return own != all.end() || reached == all.end() ? newCachePath(profile) : reached->cachePath;
}

bool Profiles::needsSiteId(const Profile& profile) const {
    const QList<SiteFiles> all = siteFiles();
    const auto found = std::ranges::find(all, cachePath(profile), &SiteFiles::cachePath);
    if (found == all.end()) {
        return !all.isEmpty();
    }
    // Another site can have taken the address that a removed profile had.
    const bool isInherited =
        !profile.id.isEmpty() && profile.cacheName.isEmpty() && found->cachePath != newCachePath(profile);
    return isInherited || (!found->identities.isEmpty() && !found->wasReachedAt(addressOf(profile)));
}

Task<Profile> Profiles::withItsFiles(Profile profile, Session* session, std::stop_token stop) const {
    const SignIn signIn = co_await session->open(stop);
    const QString siteId = signIn.siteId;
    const QList<Profile> profiles = all();
    const QList<SiteFiles> everySite = siteFiles();
    // A copy of a server is told apart by both being in use: each has a profile, or each answers.
    const auto isOfAnotherServer = [&](const SiteFiles& files) {
        return !files.wasReachedAt(addressOf(profile)) && std::ranges::any_of(profiles, [&](const Profile& other) {
            return other.id != profile.id && files.wasReachedAt(addressOf(other));
        });
    };
    QStringList paths;
    for (const SiteFiles& files : everySite) {
        const bool isItsLast = QFileInfo(files.cachePath).fileName() == profile.cacheName;
        if (files.siteId() != siteId || (!isItsLast && isOfAnotherServer(files))) {
            continue;
        }
        if (const QUrl former = files.identities.last().server;
            !isItsLast && !files.wasReachedAt(addressOf(profile)) &&
            !isPlainlyOneServer(former, profile.connection.server)) {
            if (co_await stillAnswers(former, session->connection(), session->secrets(), stop)) {
                continue;
            }
        }
        paths.insert(isItsLast ? 0 : paths.size(), files.cachePath);
    }
    paths << (std::ranges::count(everySite, newCachePath(profile), &SiteFiles::cachePath) == 0
                  ? newCachePath(profile)
                  : fingerprint({profile.id, siteId}) + ".db");
    profile.cacheName = QFileInfo(paths.first()).fileName();
    if (!profile.id.isEmpty()) {
        change([&profile](QList<Profile>& saved) {
            for (Profile& each : saved) {
                each.cacheName = each.id == profile.id ? profile.cacheName : each.cacheName;
            }
        });
    }
    co_return profile;
}

QString Profiles::newCachePath(const Profile& profile) const {
    return sitesFolder() + '/' +
           fingerprint({profile.id, profile.connection.server.toString(), folded(profile.connection.site)}) + ".db";
}

Task<> Profiles::requireUnlocked(std::stop_token stop) const {
    const std::optional<Error> error = co_await attempt(m_secrets->write("probe", "not a secret", stop));
    if (error && error->fault() == Fault::Keychain) {
        qCDebug(logKeychain).noquote() << "The keychain cannot be used:" << codesOf(*error);
        throw Error(
            Fault::Keychain,
            Tr::tr("The system keychain is locked, or none is running. Start or unlock the keychain, and try again."));
    }
    co_await m_secrets->write("probe", QString(), stop);
}

void Profiles::change(const std::function<void(QList<Profile>&)>& edit) const {
    QDir().mkpath(m_configFolder);
    QLockFile lock(filePath() + ".lock");
    if (!lock.tryLock(5000)) {
        throw Error(Fault::Storage,
                    Tr::tr("Cannot write %1. Check that the folder is writable and has room.").arg(filePath()));
    }
    QList<Profile> profiles = all();
    edit(profiles);
    QJsonArray list;
    for (const Profile& each : profiles) {
        list << toJson(each);
    }
    WholeFile file(filePath(), WholeFile::Purpose::OwnData);
    file.write(QJsonDocument(QJsonObject{{"version", formatVersion}, {"profiles", list}}).toJson());
    file.commit();
}

} // namespace tw
