#include "services/cache/sorter.h"

#include <numeric>

namespace tw {

void Sorter::add(const RowKey& key, QByteArrayView text) {
    auto place = m_places.constFind(QByteArray::fromRawData(text.data(), text.size()));
    if (place == m_places.constEnd()) {
        place = m_places.insert(text.toByteArray(), m_texts.size());
        m_texts << QString::fromUtf8(text);
    }
    m_rows.push_back({*place, key});
}

void Sorter::convert(const std::function<QString(const QString&)>& sortKeyOf) {
    for (; m_converted < m_texts.size(); ++m_converted) {
        m_texts[m_converted] = sortKeyOf(m_texts[m_converted]);
    }
}

QList<RowKey> Sorter::sorted(bool descending, qint64 limit) {
    std::vector<qsizetype> order(m_texts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [this](qsizetype place) { return QStringView(m_texts.at(place)); });
    std::vector<qint64> ranks(order.size());
    for (size_t at = 1; at < order.size(); ++at) {
        ranks[order[at]] = ranks[order[at - 1]] + (m_texts.at(order[at]) == m_texts.at(order[at - 1]) ? 0 : 1);
    }
    for (Entry& row : m_rows) {
        row.rank = ranks.empty() || row.rank < 0 ? row.rank : ranks[row.rank];
    }
    std::ranges::sort(m_rows, {}, [descending](const Entry& row) {
        return std::tuple(descending ? ~row.rank : row.rank, row.key.stream,
                          descending ? ~row.key.number : row.key.number);
    });
    QList<RowKey> keys(limit < 0 ? qsizetype(m_rows.size()) : std::min<qsizetype>(limit, qsizetype(m_rows.size())));
    std::transform(m_rows.begin(), m_rows.begin() + keys.size(), keys.begin(), std::mem_fn(&Entry::key));
    return keys;
}

} // namespace tw
