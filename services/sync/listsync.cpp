#include "services/core/log.h"
#include "services/core/text.h"
#include "services/sync/fetchers.h"
#include "services/tableau/listing.h"

namespace tw {
namespace {

constexpr int maxPasses = 3;
/// Past this many missing rows, reading the list again is cheaper than asking for each.
constexpr qsizetype maxAskedOneByOne = 200;
/// Covers rows changed while the list was being read, and clocks that disagree a little.
constexpr int watermarkMarginSeconds = 300;

class ListSync {
public:
    explicit ListSync(FetchContext context)
        : m_context(std::move(context)), m_stream(*m_context.stream), m_cache(m_context.site->cache()) {}

    Task<FetchResult> run() {
        if (m_context.depth == Depth::Quick && m_context.before.state == StreamState::Complete) {
            const bool hasCaughtUp = co_await catchUp();
            qCDebug(logSync).noquote() << m_stream.name
                                       << (hasCaughtUp ? "needs no whole list" : "needs the whole list");
            if (hasCaughtUp) {
                FetchResult result = co_await finish();
                if (result.detail.isEmpty() && m_stream.sinceFilter.isEmpty()) {
                    result.detail = Tr::tr("Quick sync: only the number of items was compared with Tableau's.");
                }
                co_return result;
            }
        }
        const bool whole = co_await listUntilWhole();
        co_await removeMissing(whole);
        co_await askForDomainsOfNamesakes();
        FetchResult result = co_await finish();
        if (m_summary.unreadable > 0) {
            result.state = StreamState::Partial;
            result.detail = Tr::tr("Tableau sent %Ln row(s) that cannot be read. The other rows were saved.", nullptr,
                                   int(m_summary.unreadable));
        } else if (!whole) {
            result.state = StreamState::Partial;
            result.detail = Tr::tr("Tableau counts %L1 but listed %L2 items. Its count may be wrong, so an item is "
                                   "removed from the cache only if Tableau confirms that it is gone.")
                                .arg(m_summary.total)
                                .arg(distinct());
        }
        co_return result;
    }

private:
    ListRequest request(const QString& filter = {}) const {
        return {&m_stream, {}, filter, Priority::List, m_context.stop};
    }
    qint64 distinct() const { return m_seen.size() + m_doubtedInPass.size(); }

    /// Fetches the newer rows, and says whether the cache then holds as many as the site.
    Task<bool> catchUp() {
        const QString since = m_context.before.watermark;
        if (m_stream.paging == Paging::None || (!m_stream.sinceFilter.isEmpty() && since.isEmpty())) {
            co_return false;
        }
        if (!m_stream.sinceFilter.isEmpty()) {
            m_newest = since;
            const std::optional<Error> error = co_await attempt(listOnce(m_stream.sinceFilter + ":gte:" + since));
            if (error && error->status() != 400) {
                throw Error(*error);
            }
            if (error || !m_summary.isWholeWith(distinct())) {
                co_return false;
            }
        }
        if (m_stream.paging == Paging::Uncounted) {
            co_return true;
        }
        const qint64 total = co_await countList(&m_context.site->session(), request());
        const qint64 cached = co_await m_context.site->ask(rowCount, std::cref(m_stream));
        co_return total == cached;
    }

    Task<bool> listUntilWhole() {
        qint64 listedBefore = -1;
        for (int pass = 1; pass <= maxPasses; ++pass) {
            co_await listOnce(QString());
            if (m_summary.unreadable > 0) {
                break;
            }
            // A busy list, such as the jobs, never holds still; after one repeat its count has to do.
            if (pass == 1 ? m_summary.isWholeWith(distinct()) : distinct() >= m_summary.total) {
                co_return true;
            }
            if (m_summary.steady && distinct() == listedBefore) {
                break;
            }
            listedBefore = distinct();
        }
        co_return false;
    }

    Task<> listOnce(QString filter) {
        m_seen.clear();
        m_doubtedInPass.clear();
        const PageHandler handler = [this](QList<Record> records, ListSummary summary) {
            return storePage(std::move(records), summary);
        };
        m_summary = co_await readPages(&m_context.site->session(), request(filter), handler);
        qCDebug(logSync).noquote() << m_stream.name << filter << "listed" << distinct() << "of" << m_summary.total
                                   << "in" << m_summary.pages << "pages; unreadable:" << m_summary.unreadable
                                   << "steady:" << m_summary.steady << "narrow:" << m_summary.narrow;
    }

    Task<> storePage(QList<Record> records, ListSummary summary) {
        if (!m_stream.sinceColumn.isEmpty()) {
            for (const Record& record : records) {
                const QString time = record.text(m_stream.sinceColumn);
                m_newest = std::max(m_newest, time);
                if (!m_stream.openWhileNull.isEmpty() && !time.isEmpty() &&
                    record.value(m_stream.openWhileNull).isNull()) {
                    m_latestStart = std::min(m_latestStart, time);
                }
            }
        }
        const auto stored = m_cache.write([records = std::move(records), summary](Store& store) {
            return store.putListed(records, summary.narrow ? Store::Shape::Narrow : Store::Shape::Whole);
        });
        const Store::Listed listed = co_await stored;
        for (const qint64 row : listed.rows) {
            m_seen << row;
        }
        for (const QString& id : listed.doubted) {
            m_doubtedInPass << id;
            m_toAsk << id;
        }
        m_context.progress(distinct(), std::max(summary.total, distinct()));
    }

    /// The ids in the cache that the last pass did not list.
    QFuture<QSet<QString>> missing() {
        return m_cache.read([table = m_stream.table, seen = m_seen, doubted = m_doubtedInPass](Database& database) {
            QSet<QString> ids;
            database.each("SELECT n, id FROM " + table, {}, [&](qint64 number, const QString& id) {
                if (!seen.contains(number)) {
                    ids << id;
                }
            });
            return ids - doubted;
        });
    }

    /// One page is a snapshot. Across pages a row can slip through, so its absence needs a second witness.
    Task<> removeMissing(bool whole) {
        QSet<QString> gone = co_await missing();
        if (gone.isEmpty()) {
            co_return;
        }
        qCDebug(logSync).noquote() << m_stream.name << "no longer lists" << gone.size()
                                   << "rows; the list is whole:" << whole;
        const bool isLog = !m_stream.openWhileNull.isEmpty();
        if (!whole || (m_summary.pages > 1 && !isLog)) {
            if (m_stream.readableById && gone.size() <= maxAskedOneByOne) {
                m_toAsk += gone;
                co_return;
            }
            if (!whole) {
                co_return;
            }
            if (!co_await listUntilWhole()) {
                m_unconfirmed = Tr::tr("The list kept changing while it was read.");
                co_return;
            }
            gone &= co_await missing();
        }
        qCDebug(logSync).noquote() << m_stream.name << "loses" << gone.size() << "rows, except those just written";
        const auto removed = m_cache.write([stream = &m_stream, gone](Store& store) {
            QSet<QString> justWritten;
            for (const QString& id : gone) {
                if (wasWrittenLately(store.database(), id)) {
                    justWritten << id;
                } else {
                    store.remove({stream, id});
                }
            }
            return justWritten;
        });
        m_toAsk += co_await removed;
    }

    /// Two directories can each have a user of one name, and only the call for a single user says which is which.
    Task<> askForDomainsOfNamesakes() {
        if (m_stream.kind == Kind::User) {
            const auto reading = m_cache.read([](Database& database) {
                return database.texts("SELECT id FROM users_rows WHERE domain IS NULL AND lower(name) IN (SELECT "
                                      "lower(name) FROM users_rows GROUP BY 1 HAVING count(*) > 1)");
            });
            const QStringList ids = co_await reading;
            m_toAsk += QSet<QString>(ids.begin(), ids.end());
        }
    }

    Task<> ask(QString id) {
        const ItemRef item{&m_stream, id};
        const auto [record, error] =
            co_await attempt(m_context.site->readSettled(item, Priority::List, m_context.stop));
        if (error && error->fault() != Fault::Refused) {
            throw Error(*error);
        }
        if (error) {
            m_unconfirmed = error->message();
            co_return;
        }
        qCDebug(logSync).noquote() << m_stream.name << id
                                   << (record.isNull() ? "is confirmed gone" : "was read singly");
        const auto stored = m_cache.write([item, fresh = record](Store& store) { store.putOrRemove(item, fresh); });
        co_await stored;
    }

    Task<FetchResult> finish() {
        const QStringList ids = m_toAsk.values();
        auto asked = forEachIndex(ids.size(), m_context.site->connection().parallel,
                                  [this, ids](qsizetype index) { return ask(ids[index]); });
        co_await asked;
        FetchResult result{.watermark = std::min(m_newest, m_latestStart)};
        if (!m_unconfirmed.isEmpty()) {
            result.state = StreamState::Partial;
            result.detail = Tr::tr("Some items may no longer exist on the site, but were kept in the cache because "
                                   "that could not be confirmed. %1")
                                .arg(m_unconfirmed);
        } else if (m_summary.narrow) {
            result.detail =
                Tr::tr("The server would not give the extra fields, so some columns are empty or out of date.");
        }
        co_return result;
    }

    FetchContext m_context;
    const Stream& m_stream;
    Cache& m_cache;
    ListSummary m_summary;
    QSet<qint64> m_seen;
    QSet<QString> m_doubtedInPass;
    QSet<QString> m_toAsk;
    QString m_unconfirmed;
    QString m_newest;
    /// The next quick sync must start no later than this.
    QString m_latestStart = isoTime(m_context.site->session().now().addSecs(-watermarkMarginSeconds));
};

} // namespace

Task<FetchResult> fetchList(FetchContext context) {
    ListSync sync(std::move(context));
    co_return co_await sync.run();
}

} // namespace tw
