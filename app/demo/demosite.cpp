#include "app/demo/demosite.h"

#include "app/demo/company.h"
#include "services/core/error.h"

#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>

#include <thread>

namespace tw::demo {
namespace {

constexpr qsizetype maxLogged = 100'000;

QString contentUrlOf(int site) {
    return QStringList{siteUrl, QString(siteUrl) + "-test"}.value(site, QString("%1-%2").arg(siteUrl).arg(site + 1));
}

QString lineOf(const Call& call) {
    QString line = call.method + ' ' + call.path + '?';
    for (const auto& [key, value] : call.query.asKeyValueRange()) {
        line += key + '=' + value + '&';
    }
    static const QRegularExpression operation(R"(query (\w+))");
    return line +
           (call.path.endsWith("graphql") ? operation.match(QString::fromUtf8(call.body)).captured(1) : QString());
}

} // namespace

DemoSite::DemoSite(Options options)
    : m_options(std::move(options)), m_server({.port = m_options.port,
                                               .threads = 48,
                                               .keepAliveSeconds = 4,
                                               .maxBodyBytes = 64 << 20,
                                               .certificateFile = m_options.certificateFile,
                                               .keyFile = m_options.keyFile},
                                              [this](const Call& call) { return serve(call); }) {
    const QMutexLocker locker(&m_mutex);
    hosted(0);
}

DemoSite::~DemoSite() {
    const QMutexLocker locker(&m_mutex);
    m_closing = true;
    m_mishapsReplaced.wakeAll();
}

QString DemoSite::nameOf(int site) {
    return QStringList{siteName, "Larkspur Test"}.value(site, QString("Larkspur %1").arg(site + 1));
}

DemoSite::Hosted& DemoSite::hosted(int site) {
    if (!m_sites.contains(site)) {
        const int workbooks = site == 1 ? std::clamp(m_options.workbooks / 10, 12, 500) : m_options.workbooks;
        Content& content = m_sites[site].content =
            makeCompany(workbooks, m_options.seed + 1000 * site, m_options.cloud);
        content.name = nameOf(site);
        content.contentUrl = contentUrlOf(site);
    }
    return m_sites[site];
}

DemoSite::Hosted& DemoSite::hostedAt(const QString& contentUrl) {
    int site = m_options.sites - 1;
    while (site > 0 && contentUrlOf(site) != contentUrl) {
        --site;
    }
    return hosted(site);
}

Connection DemoSite::connection(int site) const {
    const QUrl server(
        QString("%1://127.0.0.1:%2").arg(m_options.certificateFile.isEmpty() ? "http" : "https").arg(m_server.port()));
    return {.server = server,
            .site = contentUrlOf(site),
            .tokenName = tokenName,
            .userName = adminName,
            .clientId = clientId,
            .secretId = secretId,
            .cloudManager = m_options.cloud && site == 0 ? server : QUrl()};
}

void DemoSite::edit(const std::function<void(Content&)>& work, int site) {
    const QMutexLocker locker(&m_mutex);
    work(hosted(site).content);
    hosted(site).catalog.reset();
}

void DemoSite::setMishaps(const QList<Mishap>& mishaps) {
    const QMutexLocker locker(&m_mutex);
    m_mishaps = mishaps;
    m_mishapsReplaced.wakeAll();
}

QList<DemoSite::Logged> DemoSite::takeLog() {
    const QMutexLocker locker(&m_mutex);
    return std::exchange(m_log, {});
}

Response DemoSite::serve(const Call& call) {
    const auto due = std::chrono::steady_clock::now() + m_options.latency;
    QMutexLocker locker(&m_mutex);
    const QString line = lineOf(call);
    m_log.remove(0, m_log.size() < maxLogged ? 0 : 1);
    m_log.append({line, QDateTime::currentMSecsSinceEpoch()});
    const std::optional<Mishap> mishap = mishapFor(line);
    const auto is = [&mishap](Mishap::Kind kind) { return mishap && mishap->kind == kind; };
    if (mishap && mishap->edit) {
        mishap->edit(hosted(0).content);
        hosted(0).catalog.reset();
    }
    if (is(Mishap::Kind::Reply)) {
        return mishap->answer;
    }
    if (is(Mishap::Kind::Hang) && !m_closing) {
        m_mishapsReplaced.wait(&m_mutex);
    }
    if (is(Mishap::Kind::Drop) || is(Mishap::Kind::Hang)) {
        return {.wholeLength = 1};
    }
    if (is(Mishap::Kind::Expire)) {
        m_sessions.endAll();
    }
    Response answer;
    try {
        answer = route(call);
    } catch (const Refusal& refusal) {
        answer = refusalAnswer(refusal);
    } catch (const Error&) {
        answer = refusalAnswer({400000, "The request is not well-formed."});
    }
    if (is(Mishap::Kind::LoseReply)) {
        answer = {.body = answer.body.first(answer.body.size() / 2),
                  .type = answer.type,
                  .wholeLength = answer.body.size() + 1};
    }
    answer.headers["Date"] = QLocale::c()
                                 .toString(QDateTime::currentDateTimeUtc().addSecs(hosted(0).content.clockLead.count()),
                                           u"ddd, dd MMM yyyy hh:mm:ss 'GMT'")
                                 .toLatin1();
    locker.unlock();
    std::this_thread::sleep_until(due);
    return answer;
}

std::optional<Mishap> DemoSite::mishapFor(const QString& line) {
    for (Mishap& mishap : m_mishaps) {
        if (mishap.times > 0 && line.contains(QRegularExpression(mishap.match)) && mishap.after-- <= 0) {
            --mishap.times;
            return mishap;
        }
    }
    return std::nullopt;
}

Response DemoSite::route(const Call& call) {
    // Tableau's own clients spell it both ways.
    if (call.path.endsWith("/serverinfo") || call.path.endsWith("/serverInfo")) {
        return xmlAnswer({{.name = "serverInfo",
                           .children = {{.name = "productVersion", .text = "demo"},
                                        {.name = "restApiVersion", .text = m_options.apiVersion}}}});
    }
    if (const std::optional<Response> answer =
            answerCloudManager(hosted(0).content, call, connection().server.toString())) {
        return *answer;
    }
    if (ApiVersion::parse(call.path.section('/', 2, 2)) > ApiVersion::parse(m_options.apiVersion)) {
        throw Refusal{404001, "This API version is not served."};
    }
    if (call.path.endsWith("/auth/signin")) {
        const QString contentUrl = parseXml(call.body).child("credentials").child("site").attribute("contentUrl");
        return m_sessions.signIn(hostedAt(contentUrl).content, call, m_options.cloud);
    }
    return routeSignedIn(hostedAt(m_sessions.check(call)), call);
}

Response DemoSite::routeSignedIn(Hosted& site, const Call& call) {
    auto& [content, catalog] = site;
    const QStringList path = call.path.split('/').mid(3);
    const QString whole = path.join('/');
    if (whole == "auth/signout") {
        m_sessions.signOut(call);
        return {.status = 204};
    }
    if (whole == "graphql") {
        return answerGraphql(content, catalog ? *catalog : catalog.emplace(content), call);
    }
    if (whole == "collections") {
        return answerCollections(content, m_options, call);
    }
    if (whole == "pulse/definitions") {
        return answerPulse(content, m_options, call);
    }
    if (whole == "content/usage-stats") {
        return content.hasUsageStatistics ? answerUsageStatistics(content, call) : Response{.status = 404};
    }
    if (whole == "vizql-data-service/query-datasource" && m_options.cloud) {
        return answerAdminInsights(content, call);
    }
    if ((whole == "sites" || whole == "schedules") && m_options.cloud) {
        throw Refusal{403069, "Tableau Cloud does not have this."};
    }
    if (whole == "sites") {
        QList<Item> sites;
        for (int index = 0; index < m_options.sites; ++index) {
            sites.append({.fields = {{"id", hosted(index).content.siteId},
                                     {"name", nameOf(index)},
                                     {"contentUrl", contentUrlOf(index)}}});
        }
        return pageOf(content, m_options, call, whole, sites);
    }
    if (whole == "schedules") {
        return answerRead(content, m_options, call, path);
    }
    if (path.value(0) != "sites" || path.value(1) != content.siteId) {
        throw Refusal{404000, "There is no such site."};
    }
    if (path.value(4).endsWith("permissions")) {
        return answerPermissions(content, call, path.mid(2));
    }
    if (!content.hasDataManagement && (path.value(2) == "tables" || path.value(2) == "labels")) {
        throw Refusal{403157, "This site has no Data Management licence."};
    }
    if (path.value(2) == "tables") {
        const Response answer = answerAsset(content, catalog ? *catalog : catalog.emplace(content), call, path.mid(2));
        if (call.method != "GET") {
            catalog.reset();
        }
        return answer;
    }
    if (call.method != "GET" && !(call.method == "POST" && path.last() == "labels")) {
        catalog.reset();
    }
    for (const auto answerer : {answerJobs, answerScheduling, answerUpkeep, answerFiles}) {
        if (const std::optional<Response> answer = answerer(content, m_options, call, path.mid(2))) {
            return *answer;
        }
    }
    return (call.method == "GET" ? answerRead : answerWrite)(content, m_options, call, path.mid(2));
}

} // namespace tw::demo
