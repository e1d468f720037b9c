#pragma once

#include "services/cache/status.h"

#include <QCache>
#include <QMutex>

#include <any>

namespace tw {

/// Values that a cache's readers share because they are slow to compute, such as the sort order of a large table or the
/// project tree. Each is kept until the streams that it was made from change.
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
    /// One unit of cost is about 20 bytes, the size of one row in an Order.
    static constexpr qsizetype mostCost = 2'000'000;

    QMutex m_mutex;
    QCache<QString, std::pair<QString, std::any>> m_values{mostCost};
};

/// Returns the result of `make`, reusing an earlier result if the streams have not changed. The result must depend only
/// on the rows of these streams, and be cheap to copy. Only a cache's readers reuse results, since the writer sees
/// changed rows before their revision is updated.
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
