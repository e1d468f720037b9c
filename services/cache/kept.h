#pragma once

#include "services/cache/status.h"

#include <QCache>
#include <QMutex>

#include <any>

namespace tw {

/// What a cache's readers share because it is slow to work out: the order of a large table, the project tree, the
/// people. Each value stays until the streams that it was made from change.
class Keeper {
public:
    /// Empty unless a value was kept under this name at this revision.
    std::any find(const QString& name, const QString& revision) {
        const QMutexLocker locker(&m_mutex);
        const auto* found = m_values.object(name);
        return found != nullptr && found->first == revision ? found->second : std::any();
    }
    void keep(const QString& name, const QString& revision, const std::any& value, qsizetype cost) {
        const QMutexLocker locker(&m_mutex);
        m_values.insert(name, new std::pair(revision, value), cost);
    }

private:
    /// A cost of 1 is about 20 bytes, as of one row in an order.
    static constexpr qsizetype mostCost = 2'000'000;

    QMutex m_mutex;
    QCache<QString, std::pair<QString, std::any>> m_values{mostCost};
};

/// What `make` gives, which must depend on the rows of these streams alone and be cheap to copy. Only a cache's readers
/// keep anything, since the writer sees rows whose revision has not moved yet.
template <typename T>
T kept(Database& database, const QString& name, const QList<const Stream*>& streams,
       const std::function<qsizetype(const T&)>& costOf, const std::function<T()>& make) {
    if (database.keeper() == nullptr) {
        return make();
    }
    const QString revision = revisionOf(database, streams);
    if (const std::any found = database.keeper()->find(name, revision); found.has_value()) {
        return std::any_cast<T>(found);
    }
    T made = make();
    database.keeper()->keep(name, revision, made, costOf(made));
    return made;
}

/// For a value that is small on any site.
template <typename T>
T kept(Database& database, const QString& name, const QList<const Stream*>& streams, const std::function<T()>& make) {
    return kept<T>(database, name, streams, [](const T&) { return 1; }, make);
}

} // namespace tw
