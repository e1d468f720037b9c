#pragma once

#include "services/cache/query.h"

#include <QHash>

#include <vector>

namespace tw {

/// Rows in ascending order.
struct Order {
    QList<RowKey> keys;
    /// For each row, the place in `texts` of what it was sorted by. Both are empty unless that was asked for.
    QList<int> places;
    QStringList texts;
};

/// Orders rows by a value. A text is worked out and compared once, however many rows share it, which makes this several
/// times quicker than ORDER BY.
class Sorter {
public:
    /// Rows with no value come first.
    void add(const RowKey& key, std::optional<qint64> value) {
        m_rows.push_back({value.value_or(std::numeric_limits<qint64>::min()), key});
    }
    /// Not to be mixed with values.
    void add(const RowKey& key, QStringView text);
    /// Turns each text that was added since the last call into what it is sorted by.
    void convert(const std::function<QString(const QString&)>& sortKeyOf);
    /// Among equals, by stream and then as they were stored.
    Order sorted(bool withTexts);

private:
    struct Entry {
        qint64 rank;
        RowKey key;
    };
    std::vector<Entry> m_rows;
    QHash<QString, qint64> m_places;
    QStringList m_texts;
    qsizetype m_converted = 0;
};

} // namespace tw
