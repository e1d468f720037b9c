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
    /// In any letter case.
    QList<Record> named(const QString& name) const;
    /// Those that have this value, ordered by name. The first call for a column makes its index.
    QList<Record> where(Field<QString> column, const QString& value) const;
    /// A null record takes the item out.
    void put(const QString& id, const Record& record);

private:
    QHash<QString, Record> m_records;
    QMultiHash<QString, QString> m_idsByName;
    mutable QHash<QString, QMultiHash<QString, QString>> m_idsByColumn;
};

/// What the server holds, read once for all the steps of a plan that ask. An answer is used for three seconds, or for
/// ten times as long as it took to get, so that checking never takes most of a plan's time. A failure is shared alike.
class SharedReads {
public:
    enum class Lifetime { Brief, WholeRun };

    static constexpr Milliseconds usualLifetime{3000};

    SharedReads(Site* site, std::stop_token stop, Milliseconds lifetime = usualLifetime)
        : m_site(site), m_stop(std::move(stop)), m_briefLifetime(lifetime) {}

    /// Empty if the site has no such feature. It shows what plans have just written, though Tableau's own list lags.
    /// Throws if the list is incomplete.
    Task<std::shared_ptr<const Listing>> list(Kind kind);
    /// The same for a caller that looks at `Listing::whole` before it takes a missing row for one that does not exist.
    Task<std::shared_ptr<const Listing>> listEvenInPart(Kind kind);
    Task<ProjectTree> projects();
    /// Null if it is gone.
    Task<Record> item(ItemRef item);
    /// Asks again, unless only a whole list can tell.
    Task<Record> freshItem(ItemRef item);
    Task<Rules> rules(ItemRef holder);

    /// Any other answer, under a key of the caller's.
    template <typename T>
    Task<T> get(QString key, std::function<Task<T>()> read, Lifetime lifetime = Lifetime::Brief) {
        Entry& entry = m_entries[key];
        // Shortly before it expires, one step reads it again while the others go on with it.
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

    /// A step has written the item, and the cache holds it as it is now.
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
        /// While it was being read, so the answer serves only the step that asked.
        bool wasForgotten = false;
    };

    void startLife(Entry& entry, std::chrono::steady_clock::time_point began, Lifetime lifetime) const;
    void forget(const QString& key);
    Task<std::shared_ptr<const Listing>> readListing(Kind kind);

    Site* m_site;
    std::stop_token m_stop;
    Milliseconds m_briefLifetime;
    std::map<QString, Entry> m_entries;
    /// The latest of each kind, which later writes are added to.
    QHash<Kind, std::shared_ptr<Listing>> m_listings;
    std::optional<ProjectTree> m_tree;
    /// The ids that this plan has written.
    QSet<QString> m_written;
    int m_writes = 0;
    int m_rulesGeneration = 0;
};

} // namespace tw
