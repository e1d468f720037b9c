#include "app/demo/answers.h"
#include "app/demo/samples.h"
#include "services/core/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTimeZone>

// Who used what: the usage statistics, Admin Insights, and Cloud Manager's activity log.
namespace tw::demo {
namespace {

constexpr const char* managerSession = "demo-cloud-manager-session";
constexpr int filesPerPage = 5;

Response listLogFiles(const Call& call) {
    const QDateTime from = parseTime(call.query.value("startTime"));
    const QDateTime to = parseTime(call.query.value("endTime"));
    if (!from.isValid() || !to.isValid() || from.addDays(7) < to) {
        throw Refusal{400000, "Give a span of at most seven days."};
    }
    QStringList paths;
    // A day's file becomes available at the midnight that ends it.
    for (QDate day = from.date(); day < to.date(); day = day.addDays(1)) {
        paths << day.toString(Qt::ISODate);
    }
    const int first = call.query.value("pageToken").toInt();
    QJsonArray files;
    for (const QString& path : paths.mid(first, filesPerPage)) {
        files << QJsonObject{{"path", path}};
    }
    return jsonAnswer(
        {{"files", files},
         {"pageToken", first + filesPerPage < paths.size() ? QString::number(first + filesPerPage) : QJsonValue()}});
}

/// Each workbook that is in use has a few regulars, who come once a week up to the day of its last use.
Response answerEvents(Content& content, const QJsonArray& filters) {
    const QJsonValue span = filters.last();
    const QDate first = QDate::fromString(span["minDate"].toString(), Qt::ISODate);
    const QDate last = QDate::fromString(span["maxDate"].toString(), Qt::ISODate);
    const QDate today = QDateTime::currentDateTimeUtc().date();
    const QList<Item>& users = content["users"].items();
    QJsonArray rows;
    for (const Item& workbook : content["workbooks"].items()) {
        const size_t seed = qHash(workbook.id(), 0);
        const Item* view = content["views"].find(workbook["defaultViewId"]);
        int visits = view != nullptr && workbook.idleDays >= 0 ? (*view)["usage/totalViewCount"].toInt() : 0;
        for (QDate day = today.addDays(-workbook.idleDays); visits > 0 && day >= first;
             day = day.addDays(-7), --visits) {
            const size_t regular = size_t(day.weekNumber()) % (1 + seed % 4);
            if (day <= last) {
                rows << QJsonObject{
                    {"Item LUID", workbook["defaultViewId"]},
                    {"Actor User Name", users[qsizetype((seed + regular * 7) % size_t(users.size()))].name()},
                    {"last", isoTime(day.startOfDay(QTimeZone::utc())).chopped(1)},
                    {"views", 1}};
            }
        }
    }
    return jsonAnswer({{"data", rows}});
}

} // namespace

Response answerUsageStatistics(Content& content, const Call& call) {
    static const QHash<QString, int> windows{{"hitsLastTwoWeeksTotal", 14},
                                             {"hitsLastOneMonthTotal", 30},
                                             {"hitsLastThreeMonthsTotal", 90},
                                             {"hitsLastTwelveMonthsTotal", 365},
                                             {"hitsTotal", 1000}};
    QJsonArray answers;
    for (const QJsonValue asked : QJsonDocument::fromJson(call.body)["content_items"].toArray()) {
        if (const Item* item = content[asked["type"].toString() + 's'].find(asked["luid"].toString())) {
            QJsonObject usage{{"hitsTotal", "0"}};
            for (const auto& [name, days] : windows.asKeyValueRange()) {
                if (item->idleDays >= 0 && item->idleDays <= days) {
                    usage[name] = QString::number(1 + (days - item->idleDays) / 3);
                }
            }
            answers << QJsonObject{{"content", asked}, {"usage", usage}};
        }
    }
    return jsonAnswer({{"content_items", answers}});
}

Response answerAdminInsights(Content& content, const Call& call) {
    const QJsonDocument asked = QJsonDocument::fromJson(call.body);
    const Item* source = content["datasources"].find(asked["datasource"]["datasourceLuid"].toString());
    if (source != nullptr && source->name() == "TS Events") {
        return answerEvents(content, asked["query"]["filters"].toArray());
    }
    const QDateTime today = QDateTime::currentDateTimeUtc().date().startOfDay(QTimeZone::utc());
    QJsonArray rows;
    for (const char* path : {"workbooks", "datasources", "flows"}) {
        for (const Item& item : content[path].items()) {
            rows << QJsonObject{{"Item LUID", item.id()},
                                {"Last Accessed At",
                                 item.idleDays < 0 ? QJsonValue() : isoTime(today.addDays(-item.idleDays)).chopped(1)}};
        }
    }
    return jsonAnswer({{"data", rows}});
}

std::optional<Response> answerCloudManager(Content& content, const Call& call, const QString& origin) {
    const QJsonDocument body = QJsonDocument::fromJson(call.body);
    if (call.path == "/api/v1/pat/login") {
        if (body["token"] != cloudManagerToken) {
            throw Refusal{401001, "The token is not valid."};
        }
        return jsonAnswer({{"sessionToken", managerSession}, {"tenantId", "demo-tenant"}});
    }
    if (call.path.startsWith("/log-files/")) {
        return Response{200, activityOf(content, QDate::fromString(call.path.section('/', -1), Qt::ISODate)),
                        "application/x-ndjson"};
    }
    if (call.path != "/api/v1/tenants/demo-tenant/sites/" + content.siteId + "/activitylog") {
        return std::nullopt;
    }
    if (call.headers.value("x-tableau-session-token") != managerSession) {
        throw Refusal{401002, "The session is not valid."};
    }
    if (call.method == "GET") {
        return listLogFiles(call);
    }
    return jsonAnswer(
        {{"files", QJsonArray{QJsonObject{{"url", origin + "/log-files/" + body["files"][0].toString()}}}}});
}

} // namespace tw::demo
