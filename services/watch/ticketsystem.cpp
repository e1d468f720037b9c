#include "services/watch/ticketsystem.h"

#include "services/core/text.h"
#include "services/tableau/connection.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QUrlQuery>

namespace tw {
namespace {

using QueryItems = QList<std::pair<QString, QString>>;

/// Captures the path of Jira itself, and the project's key.
QRegularExpressionMatch jiraProjectIn(const QUrl& address) {
    static const QRegularExpression page(R"(^(.*)/browse/([A-Za-z]\w*)/?$)");
    return page.match(address.path(QUrl::FullyEncoded));
}

Error notATicketSystem() {
    return {Fault::Malformed, Tr::tr("The reply does not look like that of a ticket system. Check the address.")};
}

/// Jira's `errorMessages` and `errors`, or ServiceNow's `error`.
QString ticketRefusalIn(const QByteArray& body) {
    const QJsonDocument json = QJsonDocument::fromJson(body);
    QStringList reasons = json["errorMessages"].toVariant().toStringList();
    const QVariantMap byField = json["errors"].toObject().toVariantMap();
    for (const auto& [name, reason] : byField.asKeyValueRange()) {
        reasons << name + ": " + reason.toString();
    }
    reasons << json["error"]["message"].toString() << json["error"]["detail"].toString();
    reasons.removeAll(QString());
    return reasons.join(' ').simplified();
}

/// The fields that the query of an address gives for each ticket. A value in JSON, such as {"name":"High"}, is sent as
/// that.
QJsonObject ticketFieldsIn(const QUrl& address) {
    QJsonObject fields;
    for (const auto& [name, value] : QUrlQuery(address).queryItems(QUrl::FullyDecoded)) {
        const QJsonDocument json = QJsonDocument::fromJson(value.toUtf8());
        fields[name] = json.isNull() ? QJsonValue(value) : QJsonValue::fromVariant(json.toVariant());
    }
    return fields;
}

/// JSON calls with the login that the address holds.
class JsonApi {
public:
    JsonApi(const QUrl& address, QString root, Transport* transport, std::stop_token stop)
        : m_server(
              address.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment)),
          m_root(std::move(root)), m_transport(transport), m_stop(std::move(stop)) {
        const QByteArray secret = address.password().toUtf8();
        const QByteArray basic = (address.userName().toUtf8() + ':' + secret).toBase64();
        m_authorization = address.userName().isEmpty() ? "Bearer " + secret : "Basic " + basic;
        transport->redactor().add(address.password());
        transport->redactor().add(QString::fromLatin1(basic));
    }

    Task<QJsonObject> get(const QString& path, const QueryItems& query = {}) const {
        return call(urlOf(m_server, m_root + path, query), {.tries = 2});
    }

    Task<QJsonObject> write(const QByteArray& method, const QString& path, const QJsonObject& body) const {
        return call(urlOf(m_server, m_root + path),
                    {.method = method, .body = QJsonDocument(body).toJson(QJsonDocument::Compact), .isWrite = true});
    }

private:
    Task<QJsonObject> call(QUrl url, Request request) const {
        // A kept connection could be closed by the other side just as a write is sent.
        request.headers = {{"Authorization", m_authorization}, {"Connection", "close"}};
        request.json = true;
        request.isForeign = true;
        request.stop = m_stop;
        const auto [reply, error] = co_await attempt(m_transport->send(url, request));
        if (error && error->status() != 0) {
            const QString reason = m_transport->redactor()(ticketRefusalIn(error->body())).left(600);
            throw error->withMessage(
                reason.isEmpty()
                    ? Tr::tr(
                          "The ticket system answered HTTP %1. If this continues, check its address and credentials.")
                          .arg(error->status())
                    : Tr::tr("The ticket system answered HTTP %1: %2").arg(QString::number(error->status()), reason));
        }
        if (error) {
            throw Error(*error);
        }
        const QJsonDocument json = QJsonDocument::fromJson(reply.body);
        if (!json.isObject()) {
            throw notATicketSystem();
        }
        co_return json.object();
    }

    QUrl m_server;
    QString m_root;
    Transport* m_transport;
    std::stop_token m_stop;
    QByteArray m_authorization;
};

QString requiredId(const QJsonValue& id) {
    if (id.toString().isEmpty()) {
        throw notATicketSystem();
    }
    return id.toString();
}

/// Of the first of the rows; empty if there are none.
QString firstId(const QJsonValue& rows, const QString& member) {
    if (!rows.isArray()) {
        throw notATicketSystem();
    }
    return rows.toArray().isEmpty() ? QString() : requiredId(rows[0][member]);
}

/// Version 2 of its API, which both Cloud and Data Center have.
class Jira : public TicketSystem {
public:
    Jira(const QUrl& address, Transport* transport, const std::stop_token& stop)
        : m_api(address, jiraProjectIn(address).captured(1) + "/rest/api/2", transport, stop),
          m_project(jiraProjectIn(address).captured(2).toUpper()), m_fields(ticketFieldsIn(address)),
          m_type(m_fields.take("type").toString("Task")) {}

    Task<> check() override {
        const QString path = "/issue/createmeta" + pathSegment(m_project) + "/issuetypes";
        co_await m_api.get("/project" + pathSegment(m_project));
        const auto [types, error] = co_await attempt(readAll(path, "issueTypes"));
        if (error && error->status() == 404 && ticketRefusalIn(error->body()).isEmpty()) {
            // Data Center has this call from 8.4.
            co_return;
        }
        if (error) {
            throw Error(*error);
        }
        QStringList names;
        for (const QJsonValue type : types) {
            names << type["name"].toString();
            if (names.last() == m_type) {
                requireFillable(co_await readAll(path + pathSegment(type["id"].toString()), "fields"));
                co_return;
            }
        }
        throw Error(Fault::Refused,
                    names.isEmpty()
                        ? Tr::tr("This account may not create issues in the project %1.").arg(m_project)
                        : Tr::tr("The project %1 has no issue type %2. Add ?type= to its address, with one of: %3.")
                              .arg(m_project, inQuotes(m_type), names.join(", ")));
    }

    Task<bool> isOpen(QString ticket) override {
        auto asking = m_api.get("/issue" + pathSegment(ticket), {{"fields", "status"}});
        const auto [issue, error] = co_await attempt(std::move(asking));
        if (error && error->status() != 404) {
            throw Error(*error);
        }
        co_return !error && issue["fields"]["status"]["statusCategory"]["key"] != "done";
    }

    Task<QString> findOpen(QString key) override {
        const QueryItems query{{"jql", QString(R"(labels = "%1" AND statusCategory != Done)").arg(key)},
                               {"fields", "key"},
                               {"maxResults", "1"}};
        // Cloud has only the first of these, and Data Center only the second.
        Outcome<QJsonObject> found = co_await attempt(m_api.get("/search/jql", query));
        if (found.error && (found.error->status() == 404 || found.error->status() == 405)) {
            found.value = co_await m_api.get("/search", query);
        } else if (found.error) {
            throw Error(*found.error);
        }
        co_return firstId(found.value.value("issues"), "key");
    }

    Task<QString> create(QString key, QString title, QString text) override {
        const QJsonObject fields = fieldsOfTicket(key, title, text);
        auto creating = m_api.write("POST", "/issue", {{"fields", fields}});
        const QJsonObject made = co_await creating;
        co_return requiredId(made["key"]);
    }

    Task<> comment(QString ticket, QString text) override {
        auto adding = m_api.write("POST", "/issue" + pathSegment(ticket) + "/comment", {{"body", asPlainText(text)}});
        co_await adding;
    }

private:
    QJsonObject fieldsOfTicket(const QString& key, const QString& title, const QString& text) const {
        QJsonObject fields = m_fields;
        fields["project"] = QJsonObject{{"key", m_project}};
        fields["issuetype"] = QJsonObject{{"name", m_type}};
        fields["summary"] = title;
        fields["description"] = asPlainText(text);
        fields["labels"] = QJsonArray{"tabwarden", key};
        return fields;
    }

    /// Cloud calls the rows `member`, and Data Center `values`.
    Task<QJsonArray> readAll(QString path, QString member) const {
        QJsonArray all;
        for (bool hasMore = true; hasMore;) {
            const QueryItems query{{"startAt", QString::number(all.size())}, {"maxResults", "200"}};
            const QJsonObject page = co_await m_api.get(path, query);
            const QJsonValue rows = page[page.contains(member) ? member : "values"];
            if (!rows.isArray()) {
                throw notATicketSystem();
            }
            std::ranges::copy(rows.toArray(), std::back_inserter(all));
            hasMore = !rows.toArray().isEmpty() && all.size() < std::min(page["total"].toInt(), 2000);
        }
        co_return all;
    }

    void requireFillable(const QJsonArray& screen) const {
        const QJsonObject sent = fieldsOfTicket({}, {}, {});
        QStringList offScreen = sent.keys();
        offScreen.removeAll("project");
        offScreen.removeAll("issuetype");
        QStringList lacking;
        for (const QJsonValue each : screen) {
            const QString id = each["fieldId"].toString(each["key"].toString());
            offScreen.removeAll(id);
            // Jira takes the login as the reporter.
            if (each["required"].toBool() && !each["hasDefaultValue"].toBool() && !sent.contains(id) &&
                id != "reporter") {
                lacking << Tr::tr("%1 (%2)").arg(each["name"].toString(), id);
            }
        }
        QStringList problems;
        if (!offScreen.isEmpty()) {
            problems << Tr::tr("Ask a Jira administrator to add these fields to the project's create screen: %1.")
                            .arg(offScreen.join(", "));
        }
        if (!lacking.isEmpty()) {
            problems << Tr::tr("Jira requires these fields: %1. Add each to the address, as in ?ID=VALUE.")
                            .arg(lacking.join(", "));
        }
        if (!problems.isEmpty()) {
            throw Error(Fault::Refused,
                        Tr::tr("No ticket can be made in the project %1. %2").arg(m_project, joinSentences(problems)));
        }
    }

    /// Names come from the site, so they must not become mentions, links or markup.
    static QString asPlainText(QString text) {
        return "{noformat}\n" + text.replace("{noformat", "{ noformat", Qt::CaseInsensitive) + "\n{noformat}";
    }

    JsonApi m_api;
    QString m_project;
    QJsonObject m_fields;
    QString m_type;
};

/// Incidents, through its Table API. The address's query gives more of their fields, such as assignment_group.
class ServiceNow : public TicketSystem {
public:
    ServiceNow(const QUrl& address, Transport* transport, const std::stop_token& stop)
        : m_api(address, "/api/now/table/incident", transport, stop) {
        for (const auto& [name, value] : QUrlQuery(address).queryItems(QUrl::FullyDecoded)) {
            m_fields[name] = value;
        }
    }

    Task<> check() override { co_await findOpen("tabwarden-test"); }

    Task<bool> isOpen(QString ticket) override {
        const QString found = co_await firstOpen("sys_id", ticket);
        co_return !found.isEmpty();
    }

    Task<QString> findOpen(QString key) override { return firstOpen("correlation_id", key); }

    Task<QString> create(QString key, QString title, QString text) override {
        QJsonObject fields = m_fields;
        fields["short_description"] = title;
        fields["description"] = text;
        fields["correlation_id"] = key;
        fields["correlation_display"] = "Tabwarden";
        const QJsonObject made = co_await m_api.write("POST", QString(), fields);
        co_return requiredId(made["result"]["sys_id"]);
    }

    Task<> comment(QString ticket, QString text) override {
        // Between [code] tags, a note would be shown as HTML.
        auto adding = m_api.write("PATCH", pathSegment(ticket),
                                  {{"work_notes", text.replace("[code", "[ code", Qt::CaseInsensitive)}});
        co_await adding;
    }

private:
    /// An incident that is resolved (6) stays active until it is closed.
    Task<QString> firstOpen(QString member, QString value) const {
        auto asking = m_api.get({}, {{"sysparm_query", member + '=' + value + "^active=true^state!=6"},
                                     {"sysparm_fields", "sys_id,correlation_id"},
                                     {"sysparm_limit", "1"}});
        const QJsonObject found = co_await asking;
        const QString id = firstId(found["result"], "sys_id");
        // It can drop a condition on a field that the login may not search by, and then gives any incident.
        if (!id.isEmpty() && found["result"][0][member] != value) {
            throw Error(Fault::Refused, Tr::tr("ServiceNow returned a different incident from the one requested. Allow "
                                               "the account to read and search by correlation_id."));
        }
        co_return id;
    }

    JsonApi m_api;
    QJsonObject m_fields;
};

} // namespace

std::unique_ptr<TicketSystem> TicketSystem::open(const QString& channel, const QUrl& address, Transport* transport,
                                                 const std::stop_token& stop) {
    if (channel == "jira") {
        return std::make_unique<Jira>(address, transport, stop);
    }
    return std::make_unique<ServiceNow>(address, transport, stop);
}

QUrl ticketAddress(const QString& channel, const QString& text, const QString& user, const QString& secret) {
    const QString system = channel == "jira" ? "Jira" : "ServiceNow";
    QUrl address = parseForeignAddress(text, Tr::tr("The address of %1").arg(system));
    if (channel == "jira" && !jiraProjectIn(address).hasMatch()) {
        throw Error(
            Fault::BadInput,
            Tr::tr("Give Jira's address with a project's key, as in https://example.atlassian.net/browse/OPS."));
    }
    if (secret.trimmed().isEmpty() || secret.trimmed().contains(QRegularExpression("[\\r\\n]"))) {
        throw Error(Fault::BadInput, Tr::tr("%1 needs a token or a password, on one line.").arg(system));
    }
    address.setUserName(user.trimmed(), QUrl::DecodedMode);
    address.setPassword(secret.trimmed(), QUrl::DecodedMode);
    return address;
}

} // namespace tw
