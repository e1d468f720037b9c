#include "services/tableau/usage.h"

#include "services/core/text.h"

#include <QJsonDocument>
#include <QtConcurrentRun>

namespace tw {
namespace {

Error noRows() {
    return {Fault::Malformed,
            Tr::tr("Tableau's reply about usage contains no rows. A proxy or gateway may be in the way; try again.")};
}

Record usageOf(const QString& id, const ItemKinds& kinds, const QString& source) {
    Record record(stream(Kind::Usage));
    record.set(field::id, id);
    record.set(field::itemKind, kinds.value(id));
    record.set(field::source, source);
    return record;
}

Record fromAdminInsights(const QJsonValue& row, const ItemKinds& kinds) {
    Record record = usageOf(row["Item LUID"].toString(), kinds, "admin_insights");
    const QJsonValue accessed = row["Last Accessed At"];
    if (const QDateTime time = parseTime(accessed.toString()); time.isValid()) {
        record.set(field::lastAccessedAt, isoTime(time));
        record.set(field::neverUsed, false);
    } else if (accessed.isNull()) {
        record.set(field::neverUsed, true);
    }
    return record;
}

Record fromStatistics(const QJsonValue& row, const ItemKinds& kinds) {
    static const QList<std::pair<QString, QString>> windows{{"hitsLastTwoWeeksTotal", "hits_14_days"},
                                                            {"hitsLastOneMonthTotal", "hits_30_days"},
                                                            {"hitsLastThreeMonthsTotal", "hits_90_days"},
                                                            {"hitsLastTwelveMonthsTotal", "hits_365_days"},
                                                            {"hitsTotal", "hits_total"}};
    Record record = usageOf(row["content"]["luid"].toString(), kinds, "usage_stats");
    const QJsonObject usage = row["usage"].toObject();
    // Tableau leaves out a window with no hits, but only a reply with a total shows that it counted at all.
    const bool counted = usage.contains("hitsTotal");
    for (const auto& [name, column] : windows) {
        if (counted || usage.contains(name)) {
            record.set(column, usage[name].toVariant().toLongLong());
        }
    }
    if (counted) {
        record.set(field::neverUsed, record.value(field::hitsTotal).toLongLong() == 0);
    }
    return record;
}

Task<UsageReply> askForUsage(Session* session, QString path, QJsonObject body, QString member, UsageReply reply,
                             std::stop_token stop) {
    const Request request{.method = "POST",
                          .base = Request::Base::Server,
                          .path = path,
                          .body = QJsonDocument(body).toJson(QJsonDocument::Compact),
                          .json = true,
                          .priority = Priority::List,
                          .stop = stop,
                          .parse = [&](const QByteArray& bytes) {
                              const QJsonValue rows = parseJsonObject(bytes).value(member);
                              if (!rows.isArray()) {
                                  throw noRows();
                              }
                              reply.rows = rows.toArray();
                          }};
    co_await session->send(request);
    co_return reply;
}

QList<Visit> visitsIn(const QJsonArray& rows, QDate end) {
    QList<Visit> visits;
    for (const QJsonValue row : rows) {
        const QDateTime last = parseTime(row["last"].toString());
        const Visit visit{row["Item LUID"].toString(), row["Actor User Name"].toString(), isoTime(last),
                          row["views"].toVariant().toLongLong()};
        if (!last.isValid()) {
            throw Error(Fault::Refused, Tr::tr("Its events have no dates that Tabwarden can read."));
        }
        // The range may take in some or all of its last day, which belongs to the next.
        if (last.date() < end && !visit.itemId.isEmpty() && !visit.userName.isEmpty()) {
            visits << visit;
        }
    }
    return visits;
}

QJsonObject captioned(const char* caption, QJsonObject more = {}) {
    more["fieldCaption"] = caption;
    return more;
}

QJsonObject oneOf(const char* caption, const QJsonArray& values) {
    return {{"field", captioned(caption)}, {"filterType", "SET"}, {"values", values}, {"exclude", false}};
}

Task<UsageReply> querySource(Session* session, const QString& sourceId, const QJsonArray& fields,
                             const QJsonArray& filters, const UsageReply& reply, const std::stop_token& stop) {
    const QJsonObject body{{"datasource", QJsonObject{{"datasourceLuid", sourceId}}},
                           {"query", QJsonObject{{"fields", fields}, {"filters", filters}}}};
    return askForUsage(session, "/api/v1/vizql-data-service/query-datasource", body, "data", reply, stop);
}

} // namespace

void UsageReply::forEach(const std::function<void(const Record&)>& visit) const {
    for (const QJsonValue row : rows) {
        if (const Record record = convert(row, kinds); kinds.contains(record.id())) {
            visit(record);
        }
    }
}

Task<UsageReply> readAdminInsights(Session* session, QString sourceId, ItemKinds kinds, std::stop_token stop) {
    return querySource(session, sourceId, {captioned("Item LUID"), captioned("Last Accessed At")},
                       {oneOf("Item Type", {"Workbook", "Datasource", "Flow"})}, {kinds, fromAdminInsights}, stop);
}

Task<QList<Visit>> readVisits(Session* session, QString sourceId, QDate first, QDate end, std::stop_token stop) {
    const QJsonArray fields{captioned("Item LUID"), captioned("Actor User Name"),
                            captioned("Event Date", {{"function", "TRUNC_DAY"}, {"fieldAlias", "day"}}),
                            captioned("Event Date", {{"function", "MAX"}, {"fieldAlias", "last"}}),
                            captioned("Number of Events", {{"function", "SUM"}, {"fieldAlias", "views"}})};
    const QJsonObject span{{"field", captioned("Event Date")},
                           {"filterType", "QUANTITATIVE_DATE"},
                           {"quantitativeFilterType", "RANGE"},
                           {"minDate", first.toString(Qt::ISODate)},
                           {"maxDate", end.toString(Qt::ISODate)}};
    const QJsonArray filters{oneOf("Event Type", {"Access"}), oneOf("Item Type", {"View", "Workbook"}), span};
    const UsageReply reply = co_await querySource(session, sourceId, fields, filters, UsageReply(), stop);
    // A week of a large site takes too long for the window's thread.
    const auto converting = QtConcurrent::run(visitsIn, reply.rows, end);
    co_return co_await converting;
}

Task<UsageReply> readUsageStatistics(Session* session, ItemKinds kinds, std::stop_token stop) {
    QJsonArray items;
    for (const auto& [id, kind] : std::as_const(kinds).asKeyValueRange()) {
        items << QJsonObject{{"luid", id}, {"type", kind}};
    }
    auto asking = askForUsage(session, "/api/-/content/usage-stats", {{"content_items", items}}, "content_items",
                              {kinds, fromStatistics}, stop);
    auto [reply, error] = co_await attempt(std::move(asking));
    if (error && error->status() == 404 && error->code() != 404000) {
        throw Error(Fault::Unavailable, Tr::tr("This server has no usage statistics. From now on, Tabwarden counts a "
                                               "workbook as used if its view counts grow between syncs."));
    }
    if (error) {
        throw Error(*error);
    }
    co_return reply;
}

} // namespace tw
