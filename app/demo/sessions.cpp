#include "app/demo/sessions.h"

#include "app/demo/company.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QJsonDocument>
#include <QMessageAuthenticationCode>
#include <QRegularExpression>
#include <QUuid>

namespace tw::demo {

namespace {

/// Empty for a call that any scope allows, or whose scope is not known.
QString scopeFor(const Call& call) {
    static const QHash<QString, QString> actions{
        {"GET", "read"}, {"POST", "create"}, {"PUT", "update"}, {"DELETE", "delete"}};
    const QStringList path = call.path.split('/').mid(5);
    const QString resource = path.value(0);
    const QString action = actions.value(call.method);
    if (path.value(2) == "tags" && resource != "flows") {
        return resource.chopped(1) + "_tags:" + action;
    }
    if (resource == "tags:BatchDelete") {
        return "tags:batch_delete";
    }
    static const QList<std::pair<QString, QString>> ownScopes{
        {"GET .*/dataAlerts.*", "data_driven_alerts:read"},
        {".*/dataAlerts/.*", "data_driven_alerts:update"},
        {"GET .*/virtualConnections(/[^/]+(/connections)?)?", "virtual_connections:read"},
        {"PUT .*/virtualConnections/[^/]+", "virtual_connections:update"},
        {"PUT .*/virtualConnections/[^/]+/connections/.*", "virtualconnectionconnections:update"},
        {"GET .*/flows/[^/]+/connections", "flow_connections:read"},
        {"PUT .*/flows/[^/]+/connections/.*", "flow_connections:update"},
        {"GET .*/collections", "collections:read"},
        {"GET .*/recyclebin/.*", "recyclebin_content:read"},
        {"GET .*/labelValues", "label_values:read"},
        {"GET .*/pulse/definitions", "insight_definitions_metrics:read"},
        {"GET .*/(tasks/extractRefreshes|subscriptions).*", "tasks:read"},
        {"POST .*/(tasks/extractRefreshes|subscriptions)", "tasks:create"},
        {"POST .*/(refresh|extractRefreshes/[^/]+/runNow)", "tasks:run"},
        {"POST .*/tasks/extractRefreshes/[^/]+|PUT .*/subscriptions/.*", "tasks:update"},
        {"DELETE .*/(tasks/extractRefreshes|subscriptions)/.*", "tasks:delete"},
        {"PUT .*/schedules/.*", "schedules:update"}};
    for (const auto& [pattern, scope] : ownScopes) {
        if ((call.method + ' ' + call.path)
                .contains(QRegularExpression(QRegularExpression::anchoredPattern(pattern)))) {
            return scope;
        }
    }
    if (resource == "fileUploads") {
        return "file_uploads:create";
    }
    const bool isContent = QStringList{"workbooks", "datasources", "views"}.contains(resource);
    if (isContent && path.size() <= 2 && action == "read") {
        return "content:read";
    }
    const bool hasOwnScopes =
        isContent || QStringList{"users", "groups", "projects", "flows", "jobs", "webhooks"}.contains(resource);
    return hasOwnScopes && path.size() <= 2 && path.value(1) != "runs" ? resource + ':' + action : QString();
}

bool allows(const QStringList& scopes, const QString& scope) {
    return scope.isEmpty() || scopes.contains("tableau:" + scope) ||
           scopes.contains("tableau:" + scope.section(':', 0, 0) + ":*") ||
           (scope == "projects:read" && scopes.contains("tableau:content:read"));
}

} // namespace

Response Sessions::signIn(const Content& content, const Call& call, bool isCloud) {
    const XmlNode given = parseXml(call.body).child("credentials");
    const Live live{given.attribute("personalAccessTokenName") == tokenName &&
                        given.attribute("personalAccessTokenSecret") == secret,
                    scopesOf(given.attribute("jwt")), content.contentUrl};
    if (!live.byToken && !live.scopes &&
        (given.attribute("name") != adminName || given.attribute("password") != secret)) {
        throw Refusal{401001, "The sign-in was refused."};
    }
    if (given.child("site").attribute("contentUrl") != content.contentUrl) {
        throw Refusal{404000, "There is no such site."};
    }
    m_live.removeIf([&](const auto& other) {
        return live.byToken && other.value().byToken && (!isCloud || other.value().site == live.site);
    });
    const QString token = "demo-session-" + QUuid::createUuid().toString(QUuid::Id128);
    m_live[token] = live;
    return xmlAnswer(
        {{.name = "credentials",
          .attributes = {{"token", token}},
          .children = {{.name = "site", .attributes = {{"id", content.siteId}, {"contentUrl", content.contentUrl}}},
                       {.name = "user", .attributes = {{"id", content.adminId}}}}}});
}

QString Sessions::check(const Call& call) const {
    const auto live = m_live.constFind(call.headers.value("x-tableau-auth"));
    if (live == m_live.constEnd() || (live->scopes && !allows(*live->scopes, scopeFor(call)))) {
        throw Refusal{401002, "The credentials are not valid."};
    }
    return live->site;
}

std::optional<QStringList> Sessions::scopesOf(const QString& jwt) {
    const auto part = [&jwt](int index) {
        return QByteArray::fromBase64(jwt.section('.', index, index).toLatin1(), QByteArray::Base64UrlEncoding);
    };
    const QJsonDocument claims = QJsonDocument::fromJson(part(1));
    const qint64 life = claims["exp"].toInteger() - QDateTime::currentSecsSinceEpoch();
    if (part(2) !=
            QMessageAuthenticationCode::hash(jwt.section('.', 0, 1).toLatin1(), secret, QCryptographicHash::Sha256) ||
        QJsonDocument::fromJson(part(0))["kid"] != secretId || claims["iss"] != clientId ||
        claims["sub"] != adminName || claims["aud"] != "tableau" || life <= 0 || life > 600 ||
        m_usedJwts.contains(claims["jti"].toString())) {
        return std::nullopt;
    }
    m_usedJwts << claims["jti"].toString();
    return claims["scp"].toVariant().toStringList();
}

} // namespace tw::demo
