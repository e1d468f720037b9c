#include "services/core/log.h"
#include "services/core/text.h"
#include "services/sync/fetchers.h"
#include "services/tableau/listing.h"
#include "services/tableau/sidelists.h"

#include <map>

namespace tw {
namespace {

/// So that a large site does not spend one sync a day on nothing but looking again.
constexpr int maxAgedPerSync = 5000;
/// After this many in a row the server is taken to be down, and the other items wait for the next sync.
constexpr int maxFailuresInARow = 8;

/// Past this many lists, fetching waits for the writer.
constexpr qsizetype maxUnsaved = 1000;

class PerItemSync {
public:
    PerItemSync(FetchContext context, ItemCalls calls)
        : m_context(std::move(context)), m_calls(std::move(calls)), m_cache(m_context.site->cache()) {}

    Task<FetchResult> run() {
        const Stream* stream = m_context.stream;
        if (m_context.depth == Depth::Full) {
            // Stored, so that if this sync is killed the next one goes on with the rest.
            const auto forgotten = m_cache.write([stream](Store& store) {
                store.database().run("UPDATE fetched SET stamp = NULL WHERE stream = ?", {stream->name});
            });
            co_await forgotten;
        }
        if (!m_context.isSettled) {
            const auto due = m_cache.read(m_calls.due);
            m_due = co_await due;
        }
        m_context.progress(0, m_due.size());
        qCDebug(logSync).noquote() << stream->name << "has" << m_due.size() << "items due";
        // More than the queue takes, so that it stays full.
        auto all = forEachIndex(m_due.size(), 2 * m_context.site->connection().parallel,
                                [this](qsizetype index) { return fetch(m_due[index]); });
        const std::optional<Error> error = co_await attempt(std::move(all));
        co_await save();
        if (error) {
            throw Error(*error);
        }
        if (m_failed == 0) {
            FetchResult result = co_await m_context.site->ask(resultGivenNeeds, m_context.stream);
            result.foundNothingDue = m_due.isEmpty();
            co_return result;
        }
        const QString detail =
            Tr::tr("%L1 of %L2 items could not be read; the next sync tries again.").arg(m_failed).arg(m_due.size()) +
            ' ' + m_reason;
        if (m_failed == m_due.size() && m_due.size() > 1) {
            throw Error(Fault::Refused, detail);
        }
        co_return FetchResult{StreamState::Partial, detail};
    }

private:
    Task<> fetch(Due due) {
        auto [list, error] = co_await attempt(m_calls.read(due.parent));
        m_context.progress(++m_done, m_due.size());
        if (error && error->isGone()) {
            // Deleted since it was listed. Its rows go with it at the next sync.
            co_return;
        }
        m_failuresInARow = error && error->isTransient() ? m_failuresInARow + 1 : 0;
        if (error &&
            ((error->fault() != Fault::Refused && !error->isTransient()) || m_failuresInARow >= maxFailuresInARow)) {
            throw Error(*error);
        }
        if (error || !list.whole) {
            ++m_failed;
            qCDebug(logSync).noquote() << m_context.stream->name << "of" << due.parent.id
                                       << (error ? codesOf(*error) : "is not whole");
            const Record parent = co_await m_context.site->ask(findRecord, due.parent);
            m_reason = Tr::tr("%1: %2").arg(parent.name(), error ? error->message()
                                                                 : Tr::tr("Tableau counts more rows than it lists."));
        }
        if (!error) {
            m_unsaved.emplace_back(due, std::move(list));
            if (!m_saving.isTaken() || m_unsaved.size() >= maxUnsaved) {
                co_await save();
            }
        }
    }

    /// What arrives while the writer is busy shares the next transaction, which follows at once.
    Task<> save() {
        const Gate::Ticket turn = co_await m_saving.enter(Priority::Background, std::stop_token());
        while (!m_unsaved.isEmpty()) {
            const auto stored =
                m_cache.write([stream = m_context.stream, lists = std::exchange(m_unsaved, {})](Store& store) {
                    for (const auto& [due, list] : lists) {
                        store.putChildren(*stream, due.parent.id, due.stamp, list.records, list.whole);
                    }
                });
            co_await stored;
        }
    }

    FetchContext m_context;
    ItemCalls m_calls;
    Cache& m_cache;
    QList<Due> m_due;
    QList<std::pair<Due, ListedRows>> m_unsaved;
    Gate m_saving{1};
    qsizetype m_done = 0;
    qsizetype m_failed = 0;
    int m_failuresInARow = 0;
    QString m_reason;
};

} // namespace

QList<Due> dueItems(Database& database, const Stream& stream, Depth depth,
                    const std::function<bool(const QString& id)>& matters) {
    const QString dayAgo = isoTime(QDateTime::currentDateTimeUtc().addDays(-1));
    QList<Due> due;
    std::multimap<QString, Due> aged;
    for (const Stream* parents : streams(stream.needs)) {
        const QString sql = QString("SELECT p.id, p.%1, f.stamp, f.fetched_at FROM %2 p LEFT JOIN fetched f ON "
                                    "f.stream = ? AND f.parent_id = p.id")
                                .arg(stream.parentStamp, parents->table);
        database.each(
            sql, {stream.name},
            [&](const QString& id, const QString& stamp, const QVariant& fetchedStamp, const QString& fetchedAt) {
                const Due item{{parents, id}, stamp};
                if (matters && !matters(item.parent.id)) {
                    return;
                }
                if (fetchedStamp.isNull() || fetchedStamp.toString() != stamp ||
                    (depth != Depth::Quick && stream.alwaysRefetched)) {
                    due << item;
                } else if (depth != Depth::Quick && fetchedAt < dayAgo) {
                    aged.emplace(fetchedAt, item);
                }
            });
    }
    const qsizetype most = due.size() + maxAgedPerSync;
    for (auto oldest = aged.begin(); oldest != aged.end() && due.size() < most; ++oldest) {
        due << oldest->second;
    }
    // In the order of the indexes, so that each transaction touches few of their pages.
    std::ranges::sort(due, [](const Due& first, const Due& second) {
        return std::tie(first.parent.stream, first.parent.id) < std::tie(second.parent.stream, second.parent.id);
    });
    return due;
}

Task<FetchResult> fetchEach(FetchContext context, ItemCalls calls) {
    PerItemSync sync(std::move(context), std::move(calls));
    co_return co_await sync.run();
}

Task<FetchResult> fetchPerItem(FetchContext context) {
    return fetchEach(context,
                     {[context](Database& database) { return dueItems(database, *context.stream, context.depth); },
                      [context](const ItemRef& parent) {
                          if (context.stream->kind == Kind::AlertRecipient) {
                              return readAlertRecipients(&context.site->session(), parent, context.stop);
                          }
                          return readListEvenInPart(&context.site->session(),
                                                    {context.stream, parent, {}, Priority::Background, context.stop});
                      }});
}

} // namespace tw
