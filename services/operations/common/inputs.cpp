#include "services/operations/common/inputs.h"

namespace tw {

Inputs& Inputs::setItems(const QString& name, const QList<ChosenItem>& items) {
    m_items[name] = items;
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

QList<Record> Inputs::items(const QString& name) const {
    QList<Record> records;
    std::ranges::transform(chosen(name), std::back_inserter(records), &ChosenItem::item);
    return records;
}

std::optional<QString> Inputs::given(const Input<QString>& input) const {
    return has(input.name) ? std::optional((*this)[input]) : std::nullopt;
}

} // namespace tw
