#include "services/operations/common/inputs.h"

#include <QSet>

namespace tw {

Inputs& Inputs::setItems(const QString& name, const QList<ChosenItem>& items) {
    QSet<QString> seen;
    QList<ChosenItem> kept;
    for (const ChosenItem& each : items) {
        if (const QString key = each.item[field::parentId] + each.item.id(); !seen.contains(key)) {
            seen << key;
            kept << each;
        }
    }
    m_items[name] = kept;
    return *this;
}

Inputs& Inputs::setItems(const QString& name, const QList<Record>& items) {
    QList<ChosenItem> chosen;
    for (const Record& item : items) {
        chosen.append({item});
    }
    return setItems(name, chosen);
}

Inputs& Inputs::setTexts(const QString& name, const QStringList& texts) {
    m_texts[name] = texts;
    return *this;
}

Task<std::shared_ptr<Site>> lend(Site* site) {
    co_return std::shared_ptr<Site>(std::shared_ptr<Site>(), site);
}

Inputs& Inputs::setOtherSite(OtherSite site) {
    m_otherSite = std::move(site);
    return *this;
}

QList<Record> Inputs::items(const QString& name) const {
    QList<Record> records;
    std::ranges::transform(chosen(name), std::back_inserter(records), &ChosenItem::item);
    return records;
}

std::optional<QString> Inputs::given(const Input<QString>& input) const {
    return has(input.name) ? std::optional((*this)[input]) : std::nullopt;
}

} // namespace tw
