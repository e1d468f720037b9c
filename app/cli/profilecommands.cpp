#include "app/cli/context.h"
#include "app/cli/environment.h"
#include "app/cli/secretprompt.h"
#include "services/core/text.h"
#include "services/tableau/sitecalls.h"

#include <QFileInfo>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

void printProfiles(Context& context, const QList<Profile>& profiles) {
    Table table{{"name", "server", "site", "method", "read_only", "cache"}};
    for (const Profile& each : profiles) {
        const Connection& connection = each.connection;
        table.rows.append({each.name, connection.server.toString(), connection.site, methodName(connection.method),
                           connection.readOnly, context.profiles().cachePath(each)});
    }
    printRows(context.format(), table);
}

/// The options override what `connection` holds.
Connection connectionFrom(const Arguments& arguments, Connection connection) {
    if (arguments.has("--server") || arguments.has("--site")) {
        const bool keepsSite = arguments.has("--server") && !parseAddress(arguments.text("--server")).site;
        setAddress(connection, arguments.optional("--server").value_or(connection.server.toString()),
                   arguments.optional("--site").value_or(keepsSite ? connection.site : QString()));
    }
    const auto take = [&](const char* option, QString& value) { value = arguments.optional(option).value_or(value); };
    take("--token-name", connection.tokenName);
    take("--username", connection.userName);
    take("--client-id", connection.clientId);
    take("--secret-id", connection.secretId);
    take("--api-version", connection.apiVersion);
    for (const auto& [option, path] : {std::pair("--ca-file", &connection.caFile),
                                       std::pair("--client-certificate", &connection.clientCertificate)}) {
        take(option, *path);
        *path = path->isEmpty() ? QString() : QFileInfo(*path).absoluteFilePath();
    }
    if (arguments.has("--proxy")) {
        connection.proxy = parseProxy(arguments.text("--proxy"));
    }
    if (arguments.has("--token-name")) {
        connection.method = SignInMethod::Token;
    } else if (arguments.has("--username")) {
        connection.method = arguments.has("--client-id") ? SignInMethod::ConnectedApp : SignInMethod::Password;
    }
    if (connection.method == SignInMethod::ReadyJwt) {
        throw Error(
            Fault::BadInput,
            Tr::tr(
                "A ready JWT works only once, so it cannot be saved in a profile. Give --token-name or --username."));
    }
    if (arguments.has("--scopes")) {
        connection.scopes = splitScopes(arguments.text("--scopes"));
    }
    if (arguments.has("--cloud-manager") && connection.cloudManager.isEmpty()) {
        connection.cloudManager = defaultCloudManager();
    }
    connection.allowHttp = connection.allowHttp || arguments.has("--allow-http");
    connection.readOnly = connection.readOnly || arguments.has("--read-only");
    connection.readsFiles = connection.readsFiles || arguments.has("--read-files");
    return connection;
}

/// The secrets in the environment. If TABWARDEN_SERVER names another server than the profile's, those that are sent to
/// Tableau are left out.
Secrets environmentSecretsToSave(const Connection& connection) {
    const Secrets secrets = secretsFromEnvironment(connection.method);
    const QUrl named = variable("SERVER").isEmpty() ? connection.server : parseAddress(variable("SERVER")).server;
    return named == connection.server ? secrets : withoutTableausSecrets(secrets);
}

/// Asks for those that the connection needs and `secrets` lacks.
Secrets completedSecrets(const Connection& connection, Secrets secrets) {
    if (secrets.signIn.isEmpty()) {
        secrets.signIn = readSecret(Tr::tr("Secret (not shown):"));
    }
    if (secrets.signIn.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("No secret was given. Type it when asked, pipe it in, or set %1 while "
                                            "TABWARDEN_SERVER names no other server.")
                                         .arg(secretVariable(connection.method)));
    }
    const auto complete = [](QString& secret, bool isNeeded, const QString& prompt) {
        if (!isNeeded) {
            secret.clear();
        } else if (secret.isEmpty()) {
            secret = readSecret(prompt);
        }
    };
    complete(secrets.cloudManager, !connection.cloudManager.isEmpty(), Tr::tr("Cloud Manager token (not shown):"));
    complete(secrets.proxy, !connection.proxy.userName().isEmpty(), Tr::tr("The proxy's password (not shown):"));
    complete(secrets.certificate, !connection.clientCertificate.isEmpty(),
             Tr::tr("The client certificate's passphrase, if any (not shown):"));
    return typedSecrets(connection.method, secrets);
}

Exit saveWithSecrets(Context& context, const Profile& profile, const Secrets& secrets) {
    const Profile saved = context.profiles().save(profile);
    const std::optional<Error> error = runToEnd(attempt(context.profiles().saveSecrets(saved, secrets, {})));
    printProfiles(context, {saved});
    if (error) {
        say(Tr::tr("%1 The profile is saved without its secret, so set the secret in %2 each time.")
                .arg(error->message(), secretVariable(profile.connection.method)));
    }
    return error ? Exit::Partial : Exit::Done;
}

Exit add(Context& context, const Arguments& arguments) {
    const Profiles& profiles = context.profiles();
    Connection base = connectionFromEnvironment().value_or(Connection());
    Secrets copied;
    if (arguments.has("--like")) {
        if (arguments.has("--server")) {
            throw Error(Fault::BadInput,
                        Tr::tr("--like copies a profile's secret, so it cannot be combined with another --server."));
        }
        const Profile model = profiles.named(arguments.text("--like"));
        Profile other = model.forSite(arguments.text("NAME"), model.connection.site);
        other.connection = connectionFrom(arguments, other.connection);
        other.colour = arguments.text("--colour").toLower();
        // On a Server, one sign-in serves all sites.
        if (withSignInOf(model.connection, other.connection) == model.connection &&
            !isCloudHost(model.connection.server)) {
            printProfiles(context, {profiles.save(other)});
            return Exit::Done;
        }
        base = model.connection;
        copied = runToEnd(attempt(profiles.secretsOf(model, {}))).value;
    } else if (arguments.has("--server")) {
        base.site.clear();
    } else if (base.server.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("Give the address with --server, or another profile with --like."));
    }
    const Connection connection = connectionFrom(arguments, base);
    validate(connection);
    return saveWithSecrets(
        context,
        {.name = arguments.text("NAME"), .connection = connection, .colour = arguments.text("--colour").toLower()},
        completedSecrets(connection, copied.orElse(environmentSecretsToSave(connection))));
}

/// Takes out the settings that --unset names.
Connection withoutUnset(Connection connection, const QStringList& names) {
    const QMap<QString, std::function<void()>> unsetters{
        {"allow-http", [&] { connection.allowHttp = false; }},
        {"api-version", [&] { connection.apiVersion.clear(); }},
        {"ca-file", [&] { connection.caFile.clear(); }},
        {"client-certificate", [&] { connection.clientCertificate.clear(); }},
        {"cloud-manager", [&] { connection.cloudManager.clear(); }},
        {"proxy", [&] { connection.proxy.clear(); }},
        {"read-only", [&] { connection.readOnly = false; }},
        {"read-files", [&] { connection.readsFiles = false; }},
        {"scopes", [&] { connection.scopes.clear(); }}};
    for (const QString& name : names) {
        if (!unsetters.contains(name)) {
            throw Error(Fault::BadInput,
                        Tr::tr("--unset takes %1, not %2.").arg(unsetters.keys().join(", "), inQuotes(name)));
        }
        unsetters[name]();
    }
    return connection;
}

Exit update(Context& context, const Arguments& arguments) {
    const Profile before = context.profiles().named(arguments.text("NAME"));
    Profile after = before;
    after.name = arguments.optional("--name").value_or(before.name);
    QStringList unset = splitScopes(arguments.text("--unset"));
    after.colour =
        arguments.optional("--colour").value_or(unset.removeAll("colour") > 0 ? QString() : before.colour).toLower();
    after.connection = connectionFrom(arguments, withoutUnset(before.connection, unset));
    const Connection& old = before.connection;
    const Connection& now = after.connection;
    validate(now);
    // A secret is never sent to a server or proxy other than the one that it was given for.
    const bool signsInAnew = arguments.has("--secret") || now.server != old.server || now.method != old.method ||
                             now.tokenName != old.tokenName || now.userName != old.userName ||
                             now.secretId != old.secretId;
    if (!signsInAnew && now.proxy == old.proxy && now.clientCertificate == old.clientCertificate &&
        now.cloudManager == old.cloudManager) {
        printProfiles(context, {context.profiles().save(after)});
        return Exit::Done;
    }
    const auto [stored, error] = runToEnd(attempt(context.profiles().secretsOf(before, {})));
    if (error) {
        say(error->message());
    }
    const Secrets kept{signsInAnew ? QString() : stored.signIn, stored.cloudManager,
                       now.proxy == old.proxy ? stored.proxy : QString(),
                       now.clientCertificate == old.clientCertificate ? stored.certificate : QString()};
    const Secrets given = environmentSecretsToSave(now);
    return saveWithSecrets(context, after,
                           completedSecrets(now, arguments.has("--secret") ? given.orElse(kept) : kept.orElse(given)));
}

Exit listCaches(Context& context, const Arguments& /*arguments*/) {
    Table table{{"server", "site", "site_id", "plans", "last_plan_at", "cache"}};
    for (const SiteFiles& files : context.profiles().siteFiles()) {
        const SiteIdentity site = files.identities.value(files.identities.size() - 1);
        table.rows.append({orNull(site.server), site.contentUrl, orNull(site.id),
                           files.identities.isEmpty() ? QVariant() : files.plans, orNull(files.lastPlanAt),
                           files.cachePath});
    }
    printRows(context.format(), table);
    return Exit::Done;
}

Exit listProfiles(Context& context, const Arguments& /*arguments*/) {
    printProfiles(context, context.profiles().all());
    return Exit::Done;
}

Exit remove(Context& context, const Arguments& arguments) {
    const Profile profile = context.profiles().named(arguments.text("NAME"));
    const std::optional<Error> error = runToEnd(attempt(context.profiles().remove(profile, {})));
    if (error && error->fault() != Fault::Keychain) {
        throw Error(*error);
    }
    printProfiles(context, {profile});
    say(Tr::tr("Removed the profile. Its cache, which holds the plan history and the history of site changes, is still "
               "there, and a new profile for the site will use it."));
    if (error) {
        say(Tr::tr("The secret could not be removed, and stays in the keychain if it was there. Delete Tabwarden's "
                   "keychain entries that start with %1 by hand. %2")
                .arg(profile.id, error->message()));
    }
    return Exit::Done;
}

Exit test(Context& context, const Arguments& /*arguments*/) {
    printRows(context.format(), {{"detail"}, {{runToEnd(testConnection(&context.site().session(), {}))}}});
    return Exit::Done;
}

Exit sites(Context& context, const Arguments& /*arguments*/) {
    Table table{{"id", "name", "site"}};
    for (const SiteEntry& site : runToEnd(listSites(&context.site().session(), {}))) {
        table.rows.append({site.id, site.name, site.contentUrl.isEmpty() ? "Default" : site.contentUrl});
    }
    printRows(context.format(), table);
    return Exit::Done;
}

} // namespace

QList<Command> profileCommands() {
    const CliParameter name{"NAME", "The profile's name"};
    const QList<CliParameter> settings{
        name,
        {"--server", "The server, or an address copied from the browser", Takes::One, "URL"},
        {"--site", "The name after /site/ in that address"},
        {"--token-name", "Sign in with this personal access token"},
        {"--username", "Sign in as this user, by password or connected app"},
        {"--client-id", "The connected app's client id"},
        {"--secret-id", "The connected app's secret id"},
        {"--scopes", "The connected app's scopes, instead of the default ones", Takes::One, "S,S"},
        {"--api-version", "Always use this REST API version"},
        {"--ca-file", "Also trust these PEM certificates", Takes::One, "FILE"},
        {"--client-certificate", "A client certificate, if a gateway asks for one: .p12, .pfx, or PEM with the key",
         Takes::One, "FILE"},
        {"--proxy", "Use this proxy instead of the system's", Takes::One, "[USER@]HOST:PORT"},
        {"--allow-http", "Allow plain http to other computers", Takes::Nothing},
        {"--read-only", "Never change the site", Takes::Nothing},
        {"--read-files", "Download and read new and changed files in every sync; Tableau may count that as use",
         Takes::Nothing},
        {"--colour", "The colour that marks the site in the window: red, orange, green, blue or purple"},
        {"--cloud-manager", "Sync activity events, with a Cloud Manager token", Takes::Nothing}};
    const QList<CliParameter> forAdding{
        {"--like", "Copy the settings of this profile. Sites on the same Server then share one sign-in", Takes::One,
         "PROFILE"}};
    const QList<CliParameter> forUpdating{
        {"--secret", "Replace the secret, from the environment or stdin", Takes::Nothing},
        {"--name", "Rename the profile"},
        {"--unset", "Reset these settings to their defaults, such as proxy,read-only", Takes::One, "S,S"}};
    return {{"profile add",
             "Save a connection. Its secret comes from the environment or stdin, and goes to the keychain",
             settings + forAdding, add},
            {"profile update", "Change a connection or its secret. The site keeps its cache and plan history",
             settings + forUpdating, update},
            {"profile caches", "List the caches on this computer, including those of removed profiles", {}, listCaches},
            {"profile list", "List the saved connections", {}, listProfiles},
            {"profile remove", "Forget a connection and its secret", {name}, remove},
            {"profile test", "Sign in, and show which user is signed in", {}, test},
            {"profile sites", "List the sites of a Tableau Server", {}, sites}};
}

} // namespace tw::cli
