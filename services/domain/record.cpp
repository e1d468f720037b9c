#include "services/domain/record.h"

#include "services/core/text.h"
#include "services/domain/counting.h"

namespace tw {

ItemRef Record::ref() const {
    if (isNull() || m_stream->fetcher != Fetcher::PerItem) {
        return {m_stream, id()};
    }
    const Kind parent = text(field::flowId).isEmpty() ? m_stream->needs.first() : Kind::Flow;
    return ItemRef(parent, text(field::parentId)).child(kind(), id());
}

QVariantList Record::values(const QStringList& keys) const {
    QVariantList chosen;
    for (const QString& key : keys) {
        chosen << value(key);
    }
    return chosen;
}

QStringList idsOf(const QList<Record>& items) {
    QStringList ids;
    std::ranges::transform(items, std::back_inserter(ids), &Record::id);
    return ids;
}

QString namesOf(const QList<Record>& items) {
    if (items.size() == 1) {
        const Record& item = items.first();
        const bool hasPath = item.kind() == Kind::Project && !item[field::path].isEmpty();
        return inQuotes(hasPath ? item[field::path] : item.name());
    }
    const bool oneKind =
        !items.isEmpty() && std::ranges::count(items, items.first().kind(), &Record::kind) == items.size();
    return countOfKind(oneKind ? kindName(items.first().kind()) : QString(), items.size());
}

QString personName(const Record& user) {
    return user[field::fullName].trimmed().isEmpty() ? user.name() : user[field::fullName];
}

QString mailAddressOf(const Record& user) {
    for (const QString& text : {user[field::email].trimmed(), user.name()}) {
        if (isMailAddress(text)) {
            return text;
        }
    }
    return {};
}

} // namespace tw
