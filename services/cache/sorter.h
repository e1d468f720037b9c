#pragma once

#include "services/cache/query.h"

#include <QHash>

#include <vector>

namespace tw {

/// Orders rows by a value. A text is worked out and compared once, however many rows share it, which makes this several
/// times quicker than ORDER BY.
class Sorter {
public:
    /// Rows with no value come first.
    void add(const RowKey& key, std::optional<qint64> value) {
        m_rows.push_back({value.value_or(std::numeric_limits<qint64>::min()), key});
    }
    /// `makeText` is called for the first row with these bytes. Not to be mixed with values.
    void add(const RowKey& key, QByteArrayView bytes, const std::function<QString()>& makeText);
    /// Among equals, by stream and then as they were stored.
    QList<RowKey> sorted(bool descending, qint64 limit);

private:
    struct Entry {
        qint64 rank;
        RowKey key;
    };
    std::vector<Entry> m_rows;
    QHash<QByteArray, qint64> m_places;
    QStringList m_texts;
};

} // namespace tw
