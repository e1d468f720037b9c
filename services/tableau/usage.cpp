#include "services/tableau/usage.h"

#include "services/core/text.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace tw {
namespace {

Error noRows() {
    return {Fault::Malformed,
            Tr::tr("The usage reply holds no rows. A proxy or gateway may be in the way; try again.")};
}

Record usageOf(const QString& id, const ItemKinds& kinds, const QString& source) {
    Record record(stream("usage"));
    record.set("id", id);
    record.set("item_kind", kinds.value(id));
    record.set("source", source);
    return record;
}

QList<Record> fromAdminInsights(const QJsonObject& reply, const ItemKinds& kinds) {
    if (!reply["data"].isArray()) {
        throw noRows();
    }
    QList<Record> records;
    for (const QJsonValue row : reply["data"].toArray()) {
        if (const QString id = row["Item LUID"].toString(); kinds.contains(id)) {
            Record& record = records.emplace_back(usageOf(id, kinds, "admin_insights"));
            const QJsonValue accessed = row["Last Accessed At"];
            if (const QDateTime time = parseTime(accessed.toString()); time.isValid()) {
                record.set("last_accessed_at", isoTime(time));
                record.set("never_used", false);
            } else if (accessed.isNull()) {
                record.set("never_used", true);
            }
        }
    }
    return records;
}

QList<Record> fromStatistics(const QJsonObject& reply, const ItemKinds& kinds) {
    if (!reply["content_items"].isArray()) {
        throw noRows();
    }
    static const QList<std::pair<QString, QString>> windows{{"hitsLastTwoWeeksTotal", "hits_14_days"},
                                                            {"hitsLastOneMonthTotal", "hits_30_days"},
                                                            {"hitsLastThreeMonthsTotal", "hits_90_days"},
                                                            {"hitsLastTwelveMonthsTotal", "hits_365_days"},
                                                            {"hitsTotal", "hits_total"}};
    QList<Record> records;
    for (const QJsonValue item : reply["content_items"].toArray()) {
        if (const QString id = item["content"]["luid"].toString(); kinds.contains(id)) {
            Record& record = records.emplace_back(usageOf(id, kinds, "usage_stats"));
            const QJsonObject usage = item["usage"].toObject();
            // Tableau leaves out a window with no hits, but only a reply with a total shows that it counted at all.
            const bool counted = usage.contains("hitsTotal");
            for (const auto& [name, column] : windows) {
                if (counted || usage.contains(name)) {
                    record.set(column, usage[name].toVariant().toLongLong());
                }
            }
            if (counted) {
                record.set("never_used", record.value("hits_total").toLongLong() == 0);
            }
        }
    }
    return records;
}

Task<QList<Record>> askForUsage(Session* session, QString path, QJsonObject body, ItemKinds kinds,
                                QList<Record> (*parse)(const QJsonObject&, const ItemKinds&), std::stop_token stop) {
    QList<Record> records;
    const Request request{.method = "POST",
                          .base = Request::Base::Server,
                          .path = path,
                          .body = QJsonDocument(body).toJson(QJsonDocument::Compact),
                          .json = true,
                          .priority = Priority::List,
                          .stop = stop,
                          .parse = [&](const QByteArray& bytes) { records = parse(parseJsonObject(bytes), kinds); }};
    co_await session->send(request);
    co_return records;
}

} // namespace

Task<QList<Record>> readAdminInsights(Session* session, QString sourceId, ItemKinds kinds, std::stop_token stop) {
    const auto field = [](const char* caption) { return QJsonObject{{"fieldCaption", caption}}; };
    const QJsonObject filter{{"field", field("Item Type")},
                             {"filterType", "SET"},
                             {"values", QJsonArray{"Workbook", "Datasource", "Flow"}},
                             {"exclude", false}};
    const QJsonObject query{{"fields", QJsonArray{field("Item LUID"), field("Last Accessed At")}},
                            {"filters", QJsonArray{filter}}};
    const QJsonObject body{{"datasource", QJsonObject{{"datasourceLuid", sourceId}}}, {"query", query}};
    return askForUsage(session, "/api/v1/vizql-data-service/query-datasource", body, kinds, fromAdminInsights, stop);
}

Task<QList<Record>> readUsageStatistics(Session* session, ItemKinds kinds, std::stop_token stop) {
    QJsonArray items;
    for (const auto& [id, kind] : std::as_const(kinds).asKeyValueRange()) {
        items << QJsonObject{{"luid", id}, {"type", kind}};
    }
    return askForUsage(session, "/api/-/content/usage-stats", {{"content_items", items}}, kinds, fromStatistics, stop);
}

} // namespace tw
