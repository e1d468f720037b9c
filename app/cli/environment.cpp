#include "app/cli/environment.h"

#include "services/core/error.h"
#include "services/core/text.h"

namespace tw::cli {
namespace {

constexpr const char* secretNames[] = {"TOKEN_SECRET", "PASSWORD", "SECRET_VALUE", "JWT"};

bool isOn(const char* name) {
    return !QStringList{"", "0", "false", "no"}.contains(variable(name).toLower());
}

} // namespace

QString variable(const char* name) {
    return qEnvironmentVariable((QByteArray("TABWARDEN_") + name).constData());
}

std::optional<Connection> connectionFromEnvironment() {
    if (variable("SERVER").isEmpty()) {
        return std::nullopt;
    }
    Connection connection{.tokenName = variable("TOKEN_NAME"),
                          .userName = variable("USERNAME"),
                          .clientId = variable("CLIENT_ID"),
                          .secretId = variable("SECRET_ID"),
                          .scopes = splitScopes(variable("SCOPES")),
                          .caFile = variable("CA_FILE"),
                          .proxy = parseProxy(variable("PROXY")),
                          .clientCertificate = variable("CLIENT_CERTIFICATE"),
                          .allowHttp = isOn("ALLOW_HTTP")};
    setAddress(connection, variable("SERVER"), variable("SITE"));
    for (const SignInMethod method :
         {SignInMethod::Password, SignInMethod::ConnectedApp, SignInMethod::Token, SignInMethod::ReadyJwt}) {
        if (!secretsFromEnvironment(method).signIn.isEmpty()) {
            connection.method = method;
        }
    }
    if (!variable("CLOUD_MANAGER_TOKEN").isEmpty()) {
        connection.cloudManager = variable("CLOUD_MANAGER").isEmpty() ? defaultCloudManager()
                                                                      : parseAddress(variable("CLOUD_MANAGER")).server;
    }
    return connection;
}

void applyEnvironmentOverrides(Connection& connection) {
    connection.readOnly = connection.readOnly || isOn("READ_ONLY");
    connection.caFile = connection.caFile.isEmpty() ? variable("CA_FILE") : connection.caFile;
    connection.proxy = connection.proxy.isEmpty() ? parseProxy(variable("PROXY")) : connection.proxy;
    if (!variable("API_VERSION").isEmpty()) {
        connection.apiVersion = variable("API_VERSION");
    }
    if (const QString timeout = variable("TIMEOUT"); !timeout.isEmpty()) {
        if (timeout.toInt() < 1 || timeout.toInt() > 3600) {
            throw Error(Fault::BadInput,
                        Tr::tr("TABWARDEN_TIMEOUT takes seconds, from 1 to 3600, not %1.").arg(inQuotes(timeout)));
        }
        connection.timeout = std::chrono::seconds(timeout.toInt());
    }
}

Secrets secretsFromEnvironment(SignInMethod method) {
    return typedSecrets(method, {variable(secretNames[int(method)]), variable("CLOUD_MANAGER_TOKEN"),
                                 variable("PROXY_PASSWORD"), variable("CERTIFICATE_PASSPHRASE")});
}

Secrets withoutTableausSecrets(const Secrets& secrets) {
    return {.proxy = secrets.proxy, .certificate = secrets.certificate};
}

QString secretVariable(SignInMethod method) {
    return QString("TABWARDEN_") + secretNames[int(method)];
}

} // namespace tw::cli
