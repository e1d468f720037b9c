#include "services/cache/sorter.h"

#include <numeric>

namespace tw {

void Sorter::add(const RowKey& key, QStringView text) {
    auto place = m_places.constFind(QString::fromRawData(text.data(), text.size()));
    if (place == m_places.constEnd()) {
        m_texts << text.toString();
        place = m_places.insert(m_texts.last(), m_texts.size() - 1);
    }
    m_rows.push_back({*place, key});
}

void Sorter::convert(const std::function<QString(const QString&)>& sortKeyOf) {
    for (; m_converted < m_texts.size(); ++m_converted) {
        m_texts[m_converted] = sortKeyOf(m_texts[m_converted]);
    }
    // The next stream may turn the same text into something else.
    m_places.clear();
}

Order Sorter::sorted(bool withTexts) {
    std::vector<qsizetype> byText(m_texts.size());
    std::iota(byText.begin(), byText.end(), 0);
    std::ranges::sort(byText, {}, [this](qsizetype place) { return QStringView(m_texts.at(place)); });
    QStringList distinct;
    std::vector<qint64> ranks(byText.size());
    for (const qsizetype place : byText) {
        if (distinct.isEmpty() || distinct.last() != m_texts.at(place)) {
            distinct << m_texts.at(place);
        }
        ranks[place] = distinct.size() - 1;
    }
    for (Entry& row : m_rows) {
        row.rank = ranks.empty() || row.rank < 0 ? row.rank : ranks[row.rank];
    }
    std::ranges::sort(m_rows, {},
                      [](const Entry& row) { return std::tuple(row.rank, row.key.stream, row.key.number); });
    Order order{.texts = withTexts ? distinct : QStringList()};
    order.keys.reserve(qsizetype(m_rows.size()));
    for (const Entry& row : m_rows) {
        order.keys << row.key;
        if (withTexts) {
            order.places << int(row.rank);
        }
    }
    return order;
}

} // namespace tw
