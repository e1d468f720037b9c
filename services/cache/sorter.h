#pragma once

#include "services/cache/query.h"

#include <QHash>

#include <vector>

namespace tw {

/// Rows in ascending order.
struct Order {
    QList<RowKey> keys;
    /// For each row, the index in `texts` of its sort text. Both lists are empty unless `withTexts` was set.
    QList<int> places;
    QStringList texts;
};

/// Sorts rows by a value. Each distinct text is converted and compared only once, however many rows share it, which
/// makes this several times quicker than ORDER BY.
class Sorter {
public:
    /// Rows with no value come first.
    void add(const RowKey& key, std::optional<qint64> value) {
        m_rows.push_back({value.value_or(std::numeric_limits<qint64>::min()), key});
    }
    /// Do not mix text rows and number rows in one Sorter.
    void add(const RowKey& key, QStringView text);
    /// Replaces each text that was added since the last call with its sort key.
    void convert(const std::function<QString(const QString&)>& sortKeyOf);
    /// Rows with equal values are ordered by stream, and then in the order they were stored.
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
