#include "services/tableau/cloudmanager.h"

#include "services/core/text.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace tw {
namespace {

Error unexpected() {
    return {Fault::Malformed,
            Tr::tr("Cloud Manager's reply is not what Tabwarden expects. Check the Cloud Manager address.")};
}

QByteArray compact(const QJsonObject& object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

} // namespace

CloudManager::CloudManager(Session& session, QString siteId, std::stop_token stop)
    : m_session(session), m_siteId(std::move(siteId)), m_stop(std::move(stop)) {}

Task<> CloudManager::signIn() {
    if (m_session.secrets().cloudManager.isEmpty()) {
        throw Error(Fault::Keychain,
                    Tr::tr("The Cloud Manager token is missing. Enter it in the connection's settings. On the command "
                           "line, you can set TABWARDEN_CLOUD_MANAGER_TOKEN instead."));
    }
    const Request request{
        .method = "POST", .path = "/api/v1/pat/login", .body = compact({{"token", m_session.secrets().cloudManager}})};
    const auto [reply, error] = co_await attempt(call(request));
    if (error && error->fault() == Fault::Refused) {
        throw Error(Fault::SignInRefused,
                    Tr::tr("Cloud Manager refused its token (HTTP %1). A site's token does not work there: a cloud "
                           "administrator must create a personal access token in Cloud Manager.")
                        .arg(error->status()));
    }
    if (error) {
        throw Error(*error);
    }
    m_token = reply["sessionToken"].toString().simplified();
    m_tenantId = reply["tenantId"].toString();
    if (m_token.isEmpty() || m_tenantId.isEmpty()) {
        throw unexpected();
    }
    m_session.transport().redactor().add(m_token);
}

Task<QStringList> CloudManager::listFiles(QDateTime from, QDateTime to) {
    QStringList paths;
    QStringList pageTokens;
    for (;;) {
        Request request{.path = logPath(), .query = {{"startTime", isoTime(from)}, {"endTime", isoTime(to)}}};
        if (!pageTokens.isEmpty()) {
            request.query.emplace_back("pageToken", pageTokens.last());
        }
        const QJsonObject reply = co_await call(request);
        for (const QJsonValue file : reply["files"].toArray()) {
            paths << file["path"].toString();
        }
        const QString next = reply["pageToken"].toString();
        if (next.isEmpty()) {
            co_return paths;
        }
        if (pageTokens.contains(next)) {
            throw unexpected();
        }
        pageTokens << next;
    }
}

Task<CloudManager::Events> CloudManager::readFile(QString path) {
    // A link lasts ten minutes, so each is asked for just before it is used.
    const Request asking{.method = "POST", .path = logPath(), .body = compact({{"files", QJsonArray{path}}})};
    const QJsonObject reply = co_await call(asking);
    const QUrl link(reply["files"][0]["url"].toString());
    const QUrl& manager = m_session.connection().cloudManager;
    if (link.scheme() != "https" && (link.scheme() != manager.scheme() || link.authority() != manager.authority())) {
        throw unexpected();
    }
    Events events;
    // The link is signed, and gets no token.
    const Request fetching{.priority = Priority::Background, .stop = m_stop, .parse = [&](const QByteArray& body) {
                               events = eventsFrom(body, path);
                           }};
    co_await m_session.transport().send(link, fetching);
    co_return events;
}

Task<QJsonObject> CloudManager::call(Request request) {
    QJsonObject reply;
    request.json = true;
    request.priority = Priority::Background;
    request.stop = m_stop;
    request.parse = [&reply](const QByteArray& body) { reply = parseJsonObject(body); };
    if (!m_token.isEmpty()) {
        request.headers.emplace_back("x-tableau-session-token", m_token.toLatin1());
    }
    co_await m_session.transport().send(urlOf(m_session.connection().cloudManager, request.path, request.query),
                                        request);
    co_return reply;
}

QString CloudManager::logPath() const {
    return "/api/v1/tenants" + pathSegment(m_tenantId) + "/sites" + pathSegment(m_siteId) + "/activitylog";
}

CloudManager::Events eventsFrom(const QByteArray& file, const QString& path) {
    static const QRegularExpression typeInPath("(?:^|/)eventType=([^/]+)");
    const QString usualType = typeInPath.match(QUrl::fromPercentEncoding(path.toUtf8())).captured(1);
    CloudManager::Events events;
    for (const QByteArray& line : file.split('\n')) {
        QJsonObject event = QJsonDocument::fromJson(line).object();
        if (event.isEmpty()) {
            events.unreadableLines += line.trimmed().isEmpty() ? 0 : 1;
            continue;
        }
        // The id is of the line as it is, so that an event stored before keeps it.
        const QByteArray payload = compact(event);
        if (event.value("eventType").toString().isEmpty() && !usualType.isEmpty()) {
            event["eventType"] = usualType;
        }
        const QDateTime time = parseTime(event.value("eventTime").toString());
        const auto text = [&event](const char* key) {
            return event.value(key).isString() ? event.value(key).toString() : QVariant();
        };
        Record& record = events.records.emplace_back(stream(Kind::ActivityEvent));
        record.set(field::id,
                   QString::fromLatin1(QCryptographicHash::hash(payload, QCryptographicHash::Sha256).left(16).toHex()));
        record.set(field::name, text("eventType"));
        record.set(field::eventTime, time.isValid() ? isoTime(time) : QVariant());
        record.set(field::actorId, text("actorUserLuid"));
        record.set(field::contentName, text("name"));
        record.set(field::payload, QString::fromUtf8(payload));
    }
    return events;
}

} // namespace tw
