#include "services/core/text.h"
#include "services/lineage/lineagestore.h"
#include "services/sync/fetchers.h"
#include "services/tableau/metadatapager.h"

namespace tw {
namespace {

/// The longest first, so that the others fit beside it.
const QStringList allQueries{"Fields",
                             "Databases",
                             "Tables",
                             "CustomSql",
                             "Published",
                             "Workbooks",
                             "Embedded",
                             "Columns",
                             "Sheets",
                             "Dashboards",
                             "Flows",
                             "FlowColumnInputs",
                             "FlowFieldInputs",
                             "FlowColumnOutputs",
                             "FlowFieldOutputs",
                             "VirtualConnections",
                             "VirtualTables"};

constexpr qsizetype idsPerQuery = 500;
/// Tableau indexes content some time after it is published, so what changed this lately is asked for again.
constexpr int indexingSeconds = 600;

/// The rows of `fetched` in which a whole scan notes how far it has come: a cursor for each query, and itself.
const QString progressKey = "lineage_scan";
const QString finished = "finished";

/// Describing a table or column in Tableau Catalog changes no content, so these are read again once a day. A row of
/// `fetched` says when they last were.
const QStringList assetQueries{"Columns", "Tables", "Databases"};
const QString assetsKey = "lineage_assets";

/// The query that reads what a member of a node refers to, if a change to the node may have changed that too.
QString queryBehind(const QString& member, const QJsonObject& object) {
    static const QHash<QString, QString> byMember{
        {"ownFields", "Fields"},         {"ownSources", "Embedded"},  {"ownSheets", "Sheets"},
        {"ownDashboards", "Dashboards"}, {"ownColumns", "Columns"},   {"columns", "Columns"},
        {"column", "Columns"},           {"remoteColumn", "Columns"}, {"tables", "Tables"},
        {"upstreamTables", "Tables"},    {"database", "Databases"},   {"virtualConnection", "VirtualConnections"}};
    static const QHash<QString, QString> byType{{"DatabaseTable", "Tables"},
                                                {"CustomSQLTable", "CustomSql"},
                                                {"VirtualConnectionTable", "VirtualTables"},
                                                {"FlowColumnInputField", "FlowColumnInputs"},
                                                {"FlowFieldInputField", "FlowFieldInputs"},
                                                {"FlowColumnOutputField", "FlowColumnOutputs"},
                                                {"FlowFieldOutputField", "FlowFieldOutputs"}};
    return byMember.value(member, byType.value(object["__typename"].toString()));
}

class LineageSync {
public:
    explicit LineageSync(FetchContext context)
        : m_context(std::move(context)), m_cache(m_context.site->cache()), m_scope(m_context.lineage),
          m_last(CompleteScan::of(m_context.before)) {}

    Task<FetchResult> run() {
        const auto planned = m_cache.read([this](Database& database) { plan(database); });
        co_await planned;
        if (!m_whole && !m_readsAssets && m_due.isEmpty() && m_deleted.isEmpty()) {
            FetchResult result = co_await complete(m_last.scope);
            result.foundNothingDue = true;
            co_return result;
        }
        co_await begin();
        auto crawling = m_whole ? crawlAll() : crawlChanged();
        const std::optional<Error> error = co_await attempt(std::move(crawling));
        if (error && error->isFeatureOff()) {
            co_return FetchResult{StreamState::Unavailable, error->message(), m_context.before.watermark};
        }
        if (error) {
            throw Error(*error);
        }
        const auto ended = m_cache.write([this](Store& store) { end(store); });
        co_await ended;
        if (!m_doubts.isEmpty()) {
            co_return FetchResult{StreamState::Partial, joinSentences(m_doubts).left(600), m_context.before.watermark};
        }
        co_return co_await complete(m_scope);
    }

private:
    void plan(Database& database) {
        if (!m_context.isSettled) {
            m_due = dueItems(database, *m_context.stream, m_context.depth);
            m_deleted = database.texts("SELECT parent_id FROM fetched WHERE stream = 'lineage' EXCEPT " +
                                       everyItem("id").join(" EXCEPT "));
        }
        database.each("SELECT parent_id, stamp FROM fetched WHERE stream = ?", {progressKey},
                      [this](const QString& query, const QString& cursor) { m_cursors[query] = cursor; });
        qint64 items = 0;
        for (const Stream* each : streams(m_context.stream->needs)) {
            items += rowCount(database, *each);
        }
        m_whole = m_context.depth == Depth::Full || m_last.time.isEmpty() || !m_cursors.isEmpty() ||
                  !m_last.scope.covers(m_scope) || m_due.size() > std::max<qint64>(10, items / 4);

        if (m_whole) {
            m_due = QList<Due>();
        }
        m_readsAssets = m_context.depth == Depth::Normal &&
                        database
                            .value("SELECT 1 FROM fetched WHERE stream = ? AND fetched_at > ?",
                                   {assetsKey, isoTime(QDateTime::currentDateTimeUtc().addDays(-1))})
                            .isNull();

        const QStringList earlier = m_cursors.value("scan").split(' ');
        const bool resumes = m_context.depth != Depth::Full &&
                             earlier.value(1) == QString::number(m_scope.toNumber()) &&
                             m_scan - earlier.first().toLongLong() < 24 * 3600 * 1000;
        if (resumes) {
            m_scan = earlier.first().toLongLong();
        } else {
            m_cursors.clear();
        }
    }

    QStringList everyItem(const QString& columns) const {
        QStringList selects;
        for (const Stream* each : streams(m_context.stream->needs)) {
            selects << "SELECT " + columns + " FROM " + each->table;
        }
        return selects;
    }

    QFuture<void> begin() {
        return m_cache.write([this](Store& store) {
            if (m_cursors.isEmpty()) {
                LineageStore(store, m_scan).discardStaged();
                store.database().run("DELETE FROM fetched WHERE stream = ?", {progressKey});
            }
            if (m_whole) {
                noteProgress(store, "scan", QString("%1 %2").arg(m_scan).arg(m_scope.toNumber()));
            }
        });
    }

    static void noteProgress(Store& store, const QString& query, const QString& cursor) {
        store.database().run("REPLACE INTO fetched VALUES (?, ?, ?, ?)", {progressKey, query, cursor, isoNow()});
    }

    bool skips(const QString& query) const {
        return (query == "Fields" && m_scope.skipFields) || (query == "Columns" && m_scope.skipColumns);
    }

    Task<> crawlAll() {
        QStringList queries = allQueries;
        queries.removeIf([this](const QString& query) { return skips(query) || m_cursors.value(query) == finished; });
        auto all =
            forEachIndex(queries.size(), 2, [this, queries](qsizetype index) { return crawl(queries[index], {}); });
        co_await all;
    }

    /// Starts at the content that changed, and follows what each round of replies refers to.
    Task<> crawlChanged() {
        const QHash<QString, QString> queries{
            {"workbooks", "Workbooks"}, {"datasources", "Published"}, {"flows", "Flows"}};
        for (const Due& due : m_due) {
            m_wanted[queries[due.parent.stream->name]] << due.parent.id;
        }
        for (const char* key = "luidWithin"; !m_wanted.isEmpty(); key = "idWithin") {
            QList<std::pair<QString, QJsonObject>> round;
            const QMap<QString, QStringList> wanted = std::exchange(m_wanted, {});
            for (const auto& [query, ids] : wanted.asKeyValueRange()) {
                for (qsizetype first = 0; first < ids.size(); first += idsPerQuery) {
                    round.append({query, {{key, QJsonArray::fromStringList(ids.mid(first, idsPerQuery))}}});
                }
            }
            auto all = forEachIndex(round.size(), 2, [this, round](qsizetype index) {
                return crawl(round[index].first, round[index].second);
            });
            co_await all;
        }
        for (const QString& query : assetQueries) {
            if (m_readsAssets && !skips(query)) {
                co_await crawl(query, QJsonObject());
            }
        }
    }

    void follow(const QJsonObject& node) {
        for (const QString& member : node.keys()) {
            for (const QJsonObject& object : objectsIn(node[member])) {
                const QString query = queryBehind(member, object);
                if (const QString id = object["id"].toString();
                    !query.isEmpty() && !id.isEmpty() && !skips(query) && !m_followed.contains(id)) {
                    m_followed << id;
                    m_wanted[query] << id;
                }
                follow(object);
            }
        }
    }

    Task<> crawl(QString query, QJsonObject filter) {
        QJsonObject variables{{"light", m_scope.isLight()}, {"noFields", m_scope.skipFields}, {"deep", !m_whole}};
        if (!filter.isEmpty()) {
            variables["filter"] = filter;
        }
        MetadataPager pager(&m_context.site->session(), query, variables, m_cursors.value(query), m_context.stop);
        std::deque<QFuture<void>> storing;
        qint64 total = 0;
        for (bool isLast = false; !isLast;) {
            const MetadataPage page = co_await pager.next();
            isLast = page.isLast;
            m_total += page.total - std::exchange(total, page.total);
            m_context.progress(m_done += page.nodes.size(), m_total);
            for (const QJsonObject& node : filter.isEmpty() ? QList<QJsonObject>() : objectsIn(page.nodes)) {
                follow(node);
            }
            // A doubt is not stored, so a sync that resumes must go back to before it.
            const QString reached =
                !m_whole || !pager.doubts().isEmpty() ? QString() : (isLast ? finished : page.cursor);
            storing.push_back(
                m_cache.write([scan = m_scan, staged = !m_last.time.isEmpty(), page, query, reached](Store& store) {
                    LineageStore(store, scan).put(page.nodes, staged);
                    if (!reached.isEmpty()) {
                        noteProgress(store, query, reached);
                    }
                }));
            // The next page is asked for while this one is stored.
            for (; storing.size() > (isLast ? 0U : 3U); storing.pop_front()) {
                co_await storing.front();
            }
        }
        m_doubts << pager.doubts();
    }

    void end(Store& store) const {
        LineageStore lineage(store, m_scan);
        Database& database = store.database();
        database.run("DELETE FROM fetched WHERE stream = ?", {progressKey});
        if (!m_doubts.isEmpty()) {
            lineage.discardStaged();
            lineage.derive();
            if (m_whole) {
                noteProgress(store, "scan", "0");
            }
            return;
        }
        QStringList due;
        for (const Due& each : m_due) {
            due << each.parent.id;
        }
        QStringList kinds{"database", "table",     "custom_sql", "datasource", "embedded_datasource", "workbook",
                          "sheet",    "dashboard", "flow",       "flow_step",  "virtual_connection",  "virtual_table"};
        kinds << (m_scope.skipColumns ? "" : "column") << (m_scope.skipFields ? "" : "field");
        lineage.publish();
        lineage.removeUnseen(kinds, m_whole ? std::nullopt : std::optional(due));
        lineage.removeContent(m_deleted);
        lineage.derive();

        if (m_whole || m_readsAssets) {
            database.run("REPLACE INTO fetched VALUES (?, '', NULL, ?)", {assetsKey, isoNow()});
        }
        database.run("DELETE FROM fetched WHERE stream = 'lineage' AND parent_id IN (SELECT value FROM json_each(?))",
                     {m_deleted});
        const QString settled = isoTime(QDateTime::fromMSecsSinceEpoch(m_scan).addSecs(-indexingSeconds));
        for (const QString& select :
             everyItem("'lineage', id, iif(updated_at > ?1, NULL, coalesce(updated_at, '')), ?2")) {
            database.run("REPLACE INTO fetched " + select + " WHERE ?3 OR id IN (SELECT value FROM json_each(?4))",
                         {settled, isoNow(), m_whole, due});
        }
    }

    Task<FetchResult> complete(LineageScope scope) const {
        FetchResult result;
        if (!m_whole) {
            result = co_await m_context.site->ask(resultGivenNeeds, m_context.stream);
        }
        result.watermark = CompleteScan{isoNow(), scope}.toWatermark();
        result.detail = joinSentences({result.detail, scope.skipColumns ? Tr::tr("Columns were skipped.") : QString(),
                                       scope.skipFields ? Tr::tr("Fields were skipped.") : QString()});
        co_return result;
    }

    FetchContext m_context;
    Cache& m_cache;
    LineageScope m_scope;
    CompleteScan m_last;
    /// The time at which the scan began, which also names it.
    qint64 m_scan = QDateTime::currentMSecsSinceEpoch();
    bool m_whole = true;
    bool m_readsAssets = false;
    QList<Due> m_due;
    QStringList m_deleted;
    QHash<QString, QString> m_cursors;
    QMap<QString, QStringList> m_wanted;
    QSet<QString> m_followed;
    QStringList m_doubts;
    qint64 m_done = 0;
    qint64 m_total = 0;
};

} // namespace

void forgetCatalogReading(Store& store) {
    store.database().run("DELETE FROM fetched WHERE stream = ?", {assetsKey});
}

Task<FetchResult> fetchLineage(FetchContext context) {
    LineageSync sync(context);
    const FetchResult result = co_await sync.run();
    if (result.state == StreamState::Complete) {
        co_await fetchFlowInputs(context);
    }
    co_return result;
}

} // namespace tw
