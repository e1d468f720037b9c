#pragma once

#include "services/domain/projecttree.h"
#include "services/domain/rules.h"
#include "services/site/site.h"
#include "services/tableau/listing.h"

#include <QDeadlineTimer>

#include <any>
#include <map>

namespace tw {

/// One of the server's lists.
class Listing {
public:
    /// False if Tableau listed fewer rows than it counts.
    bool whole = true;

    const QHash<QString, Record>& byId() const { return m_records; }
    /// The records with this name, in any letter case.
    QList<Record> named(const QString& name) const;
    /// The records that have this value, ordered by name. The first call for a column builds an index of it.
    QList<Record> where(Field<QString> column, const QString& value) const;
    /// Adds or replaces the item. A null record removes it.
    void put(const QString& id, const Record& record);

private:
    QHash<QString, Record> m_records;
    QMultiHash<QString, QString> m_idsByName;
    mutable QHash<QString, QMultiHash<QString, QString>> m_idsByColumn;
};

/// Reads from the server once for all the steps of a plan that ask the same thing. An answer is reused for three
/// seconds, or for ten times as long as it took to get if that is longer, so that checking never takes most of a plan's
/// time. Errors are shared in the same way.
class SharedReads {
public:
    enum class Lifetime { Brief, WholeRun };

    static constexpr Milliseconds usualLifetime{3000};

    SharedReads(Site* site, std::stop_token stop, Milliseconds lifetime = usualLifetime)
        : m_site(site), m_stop(std::move(stop)), m_briefLifetime(lifetime) {}

    /// Lists all items of the kind, including what plans have just written and Tableau's own list does not show yet.
    /// Empty if the site has no such feature. Throws if the list is incomplete.
    Task<std::shared_ptr<const Listing>> list(Kind kind);
    /// Like `list`, but also returns an incomplete list. Check `Listing::whole` before concluding that a missing item
    /// does not exist.
    Task<std::shared_ptr<const Listing>> listEvenInPart(Kind kind);
    Task<ProjectTree> projects();
    /// Returns the item, or a null record if it no longer exists.
    Task<Record> item(ItemRef item);
    /// Like `item`, but asks the server again. An item that cannot be read by its id still comes from the shared list.
    Task<Record> freshItem(ItemRef item);
    Task<Rules> rules(ItemRef holder);

    /// Shares the result of any other read, under a key that the caller chooses.
    template <typename T>
    Task<T> get(QString key, std::function<Task<T>()> read, Lifetime lifetime = Lifetime::Brief) {
        Entry& entry = m_entries[key];
        // Shortly before an answer expires, one step reads it again while the others keep using the old one.
        if (entry.expiry.hasExpired() || (entry.renewal.hasExpired() && !entry.reading.isTaken())) {
            const Gate::Ticket alone = co_await entry.reading.enter(Priority::Interactive, m_stop);
            if (entry.renewal.hasExpired()) {
                const auto began = std::chrono::steady_clock::now();
                entry.wasForgotten = false;
                const Outcome<T> outcome = co_await attempt(read());
                entry.value = outcome.value;
                entry.error = outcome.error;
                startLife(entry, began, lifetime);
            }
        }
        if (entry.error) {
            throw Error(*entry.error);
        }
        co_return std::any_cast<T>(entry.value);
    }

    /// Call this once a step has written the item and updated the cache, so that later answers include the write.
    Task<> noteWritten(ItemRef item);
    void forgetList(Kind kind);
    void forgetRules();

private:
    struct Entry {
        Gate reading{1};
        QDeadlineTimer renewal;
        QDeadlineTimer expiry;
        std::any value;
        std::optional<Error> error;
        /// The entry was invalidated while it was being read, so the answer serves only the step that asked.
        bool wasForgotten = false;
    };

    void startLife(Entry& entry, std::chrono::steady_clock::time_point began, Lifetime lifetime) const;
    void forget(const QString& key);
    Task<std::shared_ptr<const Listing>> readListing(Kind kind);

    Site* m_site;
    std::stop_token m_stop;
    Milliseconds m_briefLifetime;
    std::map<QString, Entry> m_entries;
    /// The latest listing of each kind. Later writes are added to it.
    QHash<Kind, std::shared_ptr<Listing>> m_listings;
    std::optional<ProjectTree> m_tree;
    /// The ids that this plan has written.
    QSet<QString> m_written;
    int m_writes = 0;
    int m_rulesGeneration = 0;
};

} // namespace tw
