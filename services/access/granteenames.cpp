#include "services/access/granteenames.h"

#include "services/core/text.h"

namespace tw {

GranteeNames::GranteeNames(Database& database) {
    const QList<Record> all = recordsAt(database, selectKeys(database, {.streams = streams(granteeKinds)}),
                                        {field::id, field::name, field::domain});
    const auto withDomain = [](const Record& each) { return each[field::domain] + '\\' + each.name(); };
    for (const Record& each : all) {
        m_byName.insert({int(each.kind()), folded(each.name().trimmed())}, each);
        if (!each[field::domain].isEmpty()) {
            m_byName.insert({int(each.kind()), folded(withDomain(each))}, each);
        }
    }
    for (const Record& each : all) {
        const bool isShared = named(each.kind(), each.name()).size() > 1 && !each[field::domain].isEmpty();
        m_names[each.id()] = isShared ? withDomain(each) : each.name();
    }
}

QList<Record> GranteeNames::named(Kind kind, const QString& name) const {
    return m_byName.values({int(kind), folded(name.trimmed())});
}

} // namespace tw
