#include "services/operations/inventory/readers.h"

#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/lineage/lookup.h"
#include "services/lineage/unseenreaders.h"
#include "services/sync/flowsync.h"
#include "services/tableau/readers.h"
#include "services/transfer/serverdocument.h"

namespace tw {
namespace {

/// How long the Metadata API is allowed to take to learn of a publish.
constexpr int readerLagSeconds = 6 * 3600;
/// With more than this many to open, the answer is that the readers are not known.
constexpr qsizetype mostOpened = 500;

struct CachedReaders {
    QStringList ids;
    /// The cache knows all the readers as of this time. Empty if it never did.
    QString knownUntil;
    /// The flows that read it and have no lineage.
    QList<Record> flows;
    /// By id, the time of change of each flow whose inputs the cache knows.
    QHash<QString, QString> knownFlows;
};

CachedReaders cachedReadersOf(Database& database, const Record& source) {
    CachedReaders found{database.texts(R"(
        SELECT w.luid FROM lineage_rows s JOIN lineage_links e ON e.source = s.n
        JOIN lineage_rows t ON t.n = e.target AND t.kind = 'embedded_datasource' JOIN lineage_rows w ON w.n = t.parent
        WHERE s.luid = ?1 AND w.luid NOT NULL
        UNION SELECT parent_id FROM files_rows, json_each(published_sources) j WHERE j.value = ?2)",
                                       {source.id(), source[field::contentUrl]})};
    for (const Kind kind : {Kind::File, Kind::LineageNode}) {
        const StreamStatus status = statusOf(database, stream(kind));
        if (status.state == StreamState::Complete &&
            (kind == Kind::File || !nodesOf(database, source.ref()).isEmpty())) {
            found.knownUntil = std::max(found.knownUntil, status.syncedAt);
        }
    }
    for (const UnseenReader& reader : unseenReaders(database).values(source.id())) {
        found.flows << (reader.item.kind() == Kind::Flow ? QList{Record(reader.item, reader.name)} : QList<Record>());
    }
    database.each("SELECT id, updated_at FROM flows_rows", {},
                  [&found](const QString& id, const QString& time) { found.knownFlows[id] = time; });
    for (const Record& flow : flowsWithUnknownInputs(database)) {
        found.knownFlows.remove(flow.id());
    }
    return found;
}

QStringList cachedWorkbooksSince(Database& database, const QString& time) {
    return database.texts("SELECT id FROM workbooks_rows WHERE coalesce(last_published_at, updated_at) >= ?1 "
                          "OR id IN (SELECT id FROM journal_facts WHERE kind = 'workbook' AND updated_at >= ?1 AND "
                          "sent_gist NOT NULL)",
                          {time});
}

Task<QStringList> readWorkbooksSince(Site* site, QString time, std::stop_token stop) {
    const ListRequest request{.stream = &stream(Kind::Workbook),
                              .filter = time.isEmpty() ? QString() : "updatedAt:gte:" + time,
                              .stop = stop};
    const QList<Record> listed = co_await readList(&site->session(), request);
    // The list may not show yet what was published from here.
    QStringList ids = co_await site->ask(cachedWorkbooksSince, time);
    for (const Record& workbook : listed) {
        // A refresh moves the time of change too.
        if (const QString published = workbook[field::lastPublishedAt]; published.isEmpty() || published >= time) {
            ids << workbook.id();
        }
    }
    co_return ids;
}

/// Its connections are asked for first, since Tableau may count a download as use.
Task<QStringList> readSourceUrls(Site* site, Record workbook, std::stop_token stop) {
    const ListRequest request{.stream = &stream(Kind::WorkbookConnection), .parent = workbook.ref(), .stop = stop};
    const QList<Record> connections = co_await readList(&site->session(), request);
    if (std::ranges::none_of(connections, [](const Record& each) { return each[field::type] == "sqlproxy"; })) {
        co_return QStringList();
    }
    const Document document = co_await readServerDocument(site, workbook, stop);
    co_return document.contentUrls();
}

class ReaderFinder {
public:
    ReaderFinder(Site* site, SharedReads* reads, Record source, std::stop_token stop)
        : m_site(site), m_reads(reads), m_source(std::move(source)), m_stop(std::move(stop)) {}

    Task<Readers> run() {
        auto [below, error] = co_await attempt(readDownstreamOf(&m_site->session(), m_source.id(), m_stop));
        throwIfStopped(m_stop);
        const CachedReaders cached = co_await m_site->ask(cachedReadersOf, m_source);
        const QDateTime known = error || !below.doubt.isEmpty()
                                    ? m_site->session().onTableausClock(parseTime(cached.knownUntil))
                                    : m_site->session().now();
        // A workbook can be older than the source that it reads, which may have taken over a content URL.
        const QString since = known.isValid() ? hourOf(known.addSecs(-readerLagSeconds)) : QString();
        auto listing = m_reads->get<QStringList>("workbooks since " + since,
                                                 [this, since] { return readWorkbooksSince(m_site, since, m_stop); });
        const QStringList recent = co_await listing;
        m_toOpen = {recent.begin(), recent.end()};
        if (m_toOpen.size() > mostOpened) {
            m_toOpen.clear();
            m_found.doubt = Tr::tr("More workbooks may read this data source: the Metadata API cannot tell, and too "
                                   "many workbooks have changed to open them all. Sync lineage, or sync the site's "
                                   "files. On the command line, `sync --only files` reads the files.");
        }
        m_flows = cached.flows;
        co_await openFlows(cached.knownFlows);
        for (const Record& flow : std::as_const(m_flows)) {
            below.items << (idsOf(below.items).contains(flow.id()) ? QList<Record>() : QList{flow});
        }
        const QStringList named = takeNamed(below);
        for (const QString& id : cached.ids) {
            if (!named.contains(id)) {
                m_toOpen << id;
            }
        }
        const QStringList ids = (m_toOpen + QSet<QString>(named.begin(), named.end())).values();
        auto reading =
            forEachIndex(ids.size(), m_site->connection().parallel, [&](qsizetype index) { return visit(ids[index]); });
        co_await reading;
        std::ranges::sort(m_found.items, {}, [](const Record& each) { return std::pair(each.name(), each.id()); });
        co_return std::as_const(m_found);
    }

private:
    /// Rounds down to the hour, so that data sources can share one request for the recently published workbooks.
    static QString hourOf(const QDateTime& time) { return isoTime(time).left(14) + "00:00Z"; }

    /// Returns the ids of the workbooks.
    QStringList takeNamed(const Downstream& below) {
        QStringList ids;
        for (const Record& item : below.items) {
            if (item.kind() == Kind::Workbook && !item.id().isEmpty()) {
                ids << item.id();
            } else if (item.kind() != Kind::Datasource) {
                m_found.items << item;
            }
        }
        return ids;
    }

    /// The Metadata API never learns of some flows, so those that the cache does not know as they are now are opened.
    Task<> openFlows(QHash<QString, QString> known) {
        const auto [listing, error] = co_await attempt(m_reads->list(Kind::Flow));
        throwIfStopped(m_stop);
        QList<Record> flows = error ? QList<Record>() : listing->byId().values();
        flows.removeIf([&known](const Record& flow) {
            return known.contains(flow.id()) && known[flow.id()] == flow[field::updatedAt];
        });
        if (error || flows.size() > mostOpened) {
            m_found.doubt = joinSentences({m_found.doubt, Tr::tr("It is not known which flows read this data source."),
                                           error ? error->message() : Tr::tr("Sync lineage.")});
            co_return;
        }
        auto opening = forEachIndex(flows.size(), m_site->connection().parallel,
                                    [&](qsizetype index) { return openFlow(flows[index]); });
        co_await opening;
    }

    Task<> openFlow(Record flow) {
        auto reading = m_reads->get<QList<FlowInput>>("inputs of " + flow.id() + flow[field::updatedAt],
                                                      [this, flow] { return readInputsOfFlow(m_site, flow, m_stop); });
        const auto [inputs, error] = co_await attempt(std::move(reading));
        throwIfStopped(m_stop);
        if (error) {
            m_found.doubt = Tr::tr("It is not known whether the flow %1 reads this data source. %2")
                                .arg(inQuotes(flow.name()), error->message());
        }
        if (std::ranges::any_of(inputs, [this](const FlowInput& input) {
                return (!input.contentUrl.isEmpty() && input.contentUrl == m_source[field::contentUrl]) ||
                       folded(input.sourceName) == folded(m_source.name());
            })) {
            m_flows << flow;
        }
    }

    Task<> visit(QString id) {
        const Record workbook = co_await m_reads->item(ItemRef(Kind::Workbook, id));
        if (workbook.isNull()) {
            co_return;
        }
        if (m_toOpen.contains(id)) {
            auto reading = m_reads->get<QStringList>("sources of " + id + workbook[field::updatedAt], [this, workbook] {
                return readSourceUrls(m_site, workbook, m_stop);
            });
            const auto [urls, error] = co_await attempt(std::move(reading));
            if (error && error->fault() != Fault::Refused) {
                throw Error(*error);
            }
            if (error) {
                m_found.doubt = Tr::tr("It is not known whether the workbook %1 reads this data source. %2")
                                    .arg(inQuotes(workbook.name()), error->message());
            }
            if (!urls.contains(m_source[field::contentUrl])) {
                co_return;
            }
        }
        m_found.items << workbook;
    }

    Site* m_site;
    SharedReads* m_reads;
    Record m_source;
    std::stop_token m_stop;
    /// The workbooks whose files must be opened to tell whether they read the data source.
    QSet<QString> m_toOpen;
    /// The flows whose files show that they read the data source.
    QList<Record> m_flows;
    Readers m_found;
};

} // namespace

Task<Readers> findReaders(Site* site, SharedReads* reads, Record source, std::stop_token stop) {
    ReaderFinder finder(site, reads, std::move(source), std::move(stop));
    co_return co_await finder.run();
}

} // namespace tw
