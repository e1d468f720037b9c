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
        setAddress(connection, arguments.optional("--server").value_or(connection.server.toString()),
                   arguments.text("--site"));
    }
    const auto take = [&](const char* option, QString& value) { value = arguments.optional(option).value_or(value); };
    take("--token-name", connection.tokenName);
    take("--username", connection.userName);
    take("--client-id", connection.clientId);
    take("--secret-id", connection.secretId);
    take("--api-version", connection.apiVersion);
    take("--ca-file", connection.caFile);
    connection.caFile = connection.caFile.isEmpty() ? QString() : QFileInfo(connection.caFile).absoluteFilePath();
    if (arguments.has("--token-name")) {
        connection.method = SignInMethod::Token;
    } else if (arguments.has("--username")) {
        connection.method = arguments.has("--client-id") ? SignInMethod::ConnectedApp : SignInMethod::Password;
    }
    if (connection.method == SignInMethod::ReadyJwt) {
        throw Error(Fault::BadInput,
                    Tr::tr("A ready JWT works only once, so it cannot be a profile. Give --token-name or --username."));
    }
    if (arguments.has("--scopes")) {
        connection.scopes = splitScopes(arguments.text("--scopes"));
    }
    if (arguments.has("--cloud-manager") && connection.cloudManager.isEmpty()) {
        connection.cloudManager = defaultCloudManager();
    }
    connection.allowHttp = connection.allowHttp || arguments.has("--allow-http");
    connection.readOnly = connection.readOnly || arguments.has("--read-only");
    return connection;
}

Exit add(Context& context, const Arguments& arguments) {
    const Profiles& profiles = context.profiles();
    Connection base = connectionFromEnvironment().value_or(Connection());
    Secrets secrets;
    if (arguments.has("--like")) {
        if (arguments.has("--server")) {
            throw Error(Fault::BadInput,
                        Tr::tr("--like copies a profile's secret, so it cannot go with another --server."));
        }
        const Profile model = profiles.named(arguments.text("--like"));
        base = model.connection;
        secrets = runToEnd(attempt(profiles.secretsOf(model, {}))).value;
    } else if (base.server.isEmpty() && !arguments.has("--server")) {
        throw Error(Fault::BadInput, Tr::tr("Give the address with --server, or another profile with --like."));
    }
    const Connection connection = connectionFrom(arguments, base);
    validate(connection);
    const Secrets given = secretsFromEnvironment(connection.method);
    if (secrets.signIn.isEmpty()) {
        secrets.signIn = given.signIn.isEmpty() ? readSecret(Tr::tr("Secret (not shown):")) : given.signIn;
    }
    if (secrets.cloudManager.isEmpty() && !connection.cloudManager.isEmpty()) {
        secrets.cloudManager =
            given.cloudManager.isEmpty() ? readSecret(Tr::tr("Cloud Manager token (not shown):")) : given.cloudManager;
    }
    if (secrets.signIn.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("No secret was given. Type it when asked, pipe it in, or set %1.")
                                         .arg(secretVariable(connection.method)));
    }
    const Profile saved = profiles.save({.name = arguments.text("NAME"), .connection = connection});
    const std::optional<Error> error = runToEnd(attempt(
        profiles.saveSecrets(saved, typedSecrets(connection.method, secrets.signIn, secrets.cloudManager), {})));
    printProfiles(context, {saved});
    if (error) {
        say(Tr::tr("%1 The profile is saved without its secret: give that in %2 each time.")
                .arg(error->message(), secretVariable(connection.method)));
    }
    return error ? Exit::Partial : Exit::Done;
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
    say(Tr::tr("Removed. Its cache, which holds the journal and the history, is still there; delete it yourself if you "
               "no longer need it."));
    if (error) {
        say(Tr::tr("%1 If it holds this profile's secret, remove that by hand.").arg(error->message()));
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
    return {
        {"profile add",
         "Save a connection. Its secret comes from the environment or stdin, and goes to the keychain",
         {name,
          {"--server", "The server, or an address copied from the browser", Takes::One, "URL"},
          {"--site", "The name after /site/ in that address"},
          {"--token-name", "Sign in with this personal access token"},
          {"--username", "Sign in as this user, by password or connected app"},
          {"--client-id", "The connected app's client id"},
          {"--secret-id", "The connected app's secret id"},
          {"--scopes", "The connected app's scopes, if not the usual ones", Takes::One, "S,S"},
          {"--like", "Start from this profile and its secret, as for another site of a Server", Takes::One, "PROFILE"},
          {"--api-version", "Pin the REST API version"},
          {"--ca-file", "Also trust these PEM certificates", Takes::One, "FILE"},
          {"--allow-http", "Allow plain http off this computer", Takes::Nothing},
          {"--read-only", "Never change the site", Takes::Nothing},
          {"--cloud-manager", "Sync activity events, with a Cloud Manager token", Takes::Nothing}},
         add},
        {"profile list", "The saved connections", {}, listProfiles},
        {"profile remove", "Forget a connection and its secret", {name}, remove},
        {"profile test", "Sign in, and say as whom", {}, test},
        {"profile sites", "The sites of a Tableau Server", {}, sites}};
}

} // namespace tw::cli
