#include "services/core/text.h"
#include "services/sync/fetchers.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace tw {
namespace {

constexpr qsizetype batchSize = 200;

/// The kind of each workbook, data source and flow, by id.
using Kinds = QHash<QString, QString>;

Error noRows() {
    return {Fault::Malformed,
            Tr::tr("The usage reply holds no rows. A proxy or gateway may be in the way; try again.")};
}

Record usageOf(const QString& id, const Kinds& kinds, const QString& source) {
    Record record(stream("usage"));
    record.set("id", id);
    record.set("item_kind", kinds.value(id));
    record.set("source", source);
    return record;
}

QList<Record> fromAdminInsights(const QJsonObject& reply, const Kinds& kinds) {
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

QList<Record> fromStatistics(const QJsonObject& reply, const Kinds& kinds) {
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

class UsageSync {
public:
    explicit UsageSync(FetchContext context) : m_context(std::move(context)), m_cache(m_context.site->cache()) {}

    Task<FetchResult> run() {
        const auto known = m_cache.read([needs = m_context.stream->needs](Database& database) {
            Kinds kinds;
            for (const Stream* each : streams(needs)) {
                database.each("SELECT id FROM " + each->table, {},
                              [&](const Row& row) { kinds[row.text(0)] = each->kind; });
            }
            return kinds;
        });
        m_kinds = co_await known;
        m_ids = m_kinds.keys();
        FetchResult result = resultGivenNeeds(m_context);
        if (co_await m_context.site->session().deployment(m_context.stop) == Deployment::Cloud) {
            const std::optional<Error> error = co_await attempt(readAdminInsights());
            if (!error) {
                co_return result;
            }
            if (error->fault() != Fault::Refused && error->fault() != Fault::MissingScope) {
                throw Error(*error);
            }
            result.detail = (result.detail + ' ' +
                             Tr::tr("There are counts but no dates, since Admin Insights could not be read. %1")
                                 .arg(error->message()))
                                .trimmed();
        }
        auto all =
            forEachIndex((m_ids.size() + batchSize - 1) / batchSize, m_context.site->connection().parallel,
                         [this](qsizetype index) { return readStatistics(m_ids.mid(index * batchSize, batchSize)); });
        co_await all;
        co_return result;
    }

private:
    Task<> readAdminInsights() {
        const QString source =
            m_cache.database()
                .value("SELECT d.id FROM datasources_rows d JOIN projects_rows p ON p.id = d.project_id "
                       "WHERE d.name = 'Site Content' AND p.path = 'Admin Insights'")
                .toString();
        if (source.isEmpty()) {
            throw Error(Fault::Refused, Tr::tr("The data source Admin Insights/Site Content was not found."));
        }
        const auto field = [](const char* caption) { return QJsonObject{{"fieldCaption", caption}}; };
        const QJsonObject filter{{"field", field("Item Type")},
                                 {"filterType", "SET"},
                                 {"values", QJsonArray{"Workbook", "Datasource", "Flow"}},
                                 {"exclude", false}};
        const QJsonObject query{{"fields", QJsonArray{field("Item LUID"), field("Last Accessed At")}},
                                {"filters", QJsonArray{filter}}};
        const QJsonObject body{{"datasource", QJsonObject{{"datasourceLuid", source}}}, {"query", query}};
        co_await read("/api/v1/vizql-data-service/query-datasource", body, fromAdminInsights);
    }

    Task<> readStatistics(QStringList ids) {
        QJsonArray items;
        for (const QString& id : ids) {
            items << QJsonObject{{"luid", id}, {"type", m_kinds.value(id)}};
        }
        const QJsonObject body{{"content_items", items}};
        co_await read("/api/-/content/usage-stats", body, fromStatistics);
        m_context.progress(m_done += ids.size(), m_ids.size());
    }

    Task<> read(QString path, QJsonObject body, QList<Record> (*parse)(const QJsonObject&, const Kinds&)) {
        QList<Record> records;
        const Request request{
            .method = "POST",
            .base = Request::Base::Server,
            .path = path,
            .body = QJsonDocument(body).toJson(QJsonDocument::Compact),
            .json = true,
            .priority = Priority::List,
            .stop = m_context.stop,
            .parse = [&](const QByteArray& bytes) { records = parse(parseJsonObject(bytes), m_kinds); }};
        co_await m_context.site->session().send(request);
        const auto stored = m_cache.write([records](Store& store) {
            for (const Record& record : records) {
                store.put(record);
            }
        });
        co_await stored;
    }

    FetchContext m_context;
    Cache& m_cache;
    Kinds m_kinds;
    QStringList m_ids;
    qsizetype m_done = 0;
};

} // namespace

Task<FetchResult> fetchUsage(FetchContext context) {
    UsageSync sync(std::move(context));
    co_return co_await sync.run();
}

} // namespace tw
