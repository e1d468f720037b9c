#include "services/engine/sharedreads.h"

#include "services/core/text.h"
#include "services/tableau/permissions.h"
#include "services/tableau/sidelists.h"

namespace tw {
namespace {

/// The cached records of these ids, and of any other item written so recently that Tableau's list may not show it.
QHash<QString, Record> writtenLately(Database& database, const Stream* kind, const QStringList& ids) {
    QHash<QString, Record> records;
    for (const QString& id : ids + laggingIds(database)) {
        records[id] = findRecord(database, ItemRef(kind, id));
    }
    return records;
}

} // namespace

QList<Record> Listing::named(const QString& name) const {
    QList<Record> found;
    for (const QString& id : m_idsByName.values(folded(name))) {
        found << m_records[id];
    }
    return found;
}

QList<Record> Listing::where(Field<QString> column, const QString& value) const {
    if (!m_idsByColumn.contains(column)) {
        QMultiHash<QString, QString>& index = m_idsByColumn[column];
        for (const Record& record : m_records) {
            index.insert(record[column], record.id());
        }
    }
    QList<Record> found;
    for (const QString& id : m_idsByColumn[column].values(value)) {
        found << m_records[id];
    }
    std::ranges::sort(found, {}, [](const Record& each) { return std::pair(each.name(), each.id()); });
    return found;
}

void Listing::put(const QString& id, const Record& record) {
    m_idsByColumn.clear();
    if (m_records.contains(id)) {
        m_idsByName.remove(folded(m_records.take(id).name()), id);
    }
    if (!record.isNull()) {
        m_records[id] = record;
        m_idsByName.insert(folded(record.name()), id);
    }
}

Task<std::shared_ptr<const Listing>> SharedReads::listEvenInPart(Kind kind) {
    return get<std::shared_ptr<const Listing>>("list " + kindName(kind), [this, kind] { return readListing(kind); });
}

Task<std::shared_ptr<const Listing>> SharedReads::list(Kind kind) {
    const std::shared_ptr<const Listing> listing = co_await listEvenInPart(kind);
    if (!listing->whole) {
        throw incompleteList(stream(kind));
    }
    co_return listing;
}

Task<ProjectTree> SharedReads::projects() {
    const std::shared_ptr<const Listing> listing = co_await list(Kind::Project);
    if (!m_tree) {
        m_tree.emplace(listing->byId().values());
    }
    co_return std::as_const(*m_tree);
}

Task<Record> SharedReads::item(ItemRef item) {
    if (item.stream->readableById) {
        auto reading = get<Record>("item " + item.id, [this, item] {
            return readItem(&m_site->session(), item, Priority::Interactive, m_stop);
        });
        co_return co_await reading;
    }
    std::shared_ptr<const Listing> listing = co_await listEvenInPart(item.kind());
    if (!listing->byId().contains(item.id)) {
        // Only a whole list shows that it is gone.
        listing = co_await list(item.kind());
    }
    co_return listing->byId().value(item.id);
}

Task<Record> SharedReads::freshItem(ItemRef item) {
    forget("item " + item.id);
    return this->item(item);
}

Task<Rules> SharedReads::rules(ItemRef holder) {
    return get<Rules>(QString("rules %1 %2").arg(m_rulesGeneration).arg(holder.id),
                      [this, holder] { return readRules(&m_site->session(), holder, Priority::Interactive, m_stop); });
}

Task<> SharedReads::noteWritten(ItemRef item) {
    const auto reading = m_site->cache().read([item](Database& database) {
        return wasWrittenLately(database, item.id) ? std::optional(findRecord(database, item)) : std::nullopt;
    });
    const std::optional<Record> written = co_await reading;
    ++m_writes;
    m_written << item.id;
    forget("item " + item.id);
    forget(QString("rules %1 %2").arg(m_rulesGeneration).arg(item.id));
    const std::shared_ptr<Listing> listing = m_listings.value(item.kind());
    if (listing && written) {
        listing->put(item.id, *written);
        if (item.kind() == Kind::Project) {
            m_tree.reset();
        }
    }
}

void SharedReads::forgetList(Kind kind) {
    forget("list " + kindName(kind));
}

void SharedReads::forgetRules() {
    ++m_rulesGeneration;
}

void SharedReads::startLife(Entry& entry, std::chrono::steady_clock::time_point began, Lifetime lifetime) const {
    if (entry.wasForgotten) {
        return;
    }
    if (lifetime == Lifetime::WholeRun) {
        entry.renewal = entry.expiry = QDeadlineTimer(QDeadlineTimer::Forever);
        return;
    }
    const auto took = std::chrono::duration_cast<Milliseconds>(std::chrono::steady_clock::now() - began);
    const Milliseconds life = std::max(m_briefLifetime, 10 * took);
    entry.expiry = QDeadlineTimer(life);
    entry.renewal = QDeadlineTimer(life - 2 * took);
}

void SharedReads::forget(const QString& key) {
    if (const auto found = m_entries.find(key); found != m_entries.end()) {
        found->second.renewal = found->second.expiry = QDeadlineTimer();
        found->second.wasForgotten = true;
    }
}

Task<std::shared_ptr<const Listing>> SharedReads::readListing(Kind kind) {
    const SignIn signIn = co_await m_site->open(m_stop);

    const Stream* listed = &stream(kind);
    auto listing = std::make_shared<Listing>();
    constexpr int mostShiftedReads = 20;
    int shiftedReads = 0;
    for (bool lags = signIn.server.apiVersion >= ApiVersion{3, listed->minorApiVersion} || listed->minorApiVersion == 0;
         lags;) {
        const QStringList lagging = co_await m_site->ask(laggingIds);
        const int writesBefore = m_writes;
        const ListRequest request{.stream = listed, .stop = m_stop};
        auto reading = listed->fetcher == Fetcher::Whole ? readSideList(&m_site->session(), kind, m_stop)
                                                         : readListEvenInPart(&m_site->session(), request);
        const auto [list, error] = co_await attempt(std::move(reading));
        if (error && !error->isFeatureOff()) {
            throw Error(*error);
        }
        *listing = Listing();
        listing->whole = error || list.whole;
        for (const Record& record : list.records) {
            listing->put(record.id(), record);
        }
        // This plan's deletions shift the pages of a list. They stop once the steps are all waiting for it.
        const bool mayHaveShifted = !listing->whole && m_writes > 0 && (shiftedReads == 0 || m_writes != writesBefore);
        // This plan's own writes are known. A list that disagrees with an earlier plan's may lag, or may show someone
        // else's change: only waiting tells which.
        lags = mayHaveShifted && ++shiftedReads < mostShiftedReads;
        QHash<QString, Record> lately;
        // A write that is noted during this read would be missing from it.
        for (int writes = -1; writes != m_writes;) {
            writes = m_writes;
            lately = co_await m_site->ask(writtenLately, listed, lagging);
        }
        for (const auto& [id, written] : lately.asKeyValueRange()) {
            if (supersedes(listing->byId().value(id), written)) {
                continue;
            }
            if (m_written.contains(id)) {
                listing->put(id, written);
            } else {
                lags = true;
            }
        }
        if (lags) {
            co_await sleepFor(Milliseconds(500), m_stop);
        }
    }
    m_listings[kind] = listing;
    if (kind == Kind::Project) {
        m_tree.reset();
    }
    co_return listing;
}

} // namespace tw
