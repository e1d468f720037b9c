#pragma once

#include "services/cache/query.h"

namespace tw {

inline const Kinds granteeKinds{Kind::User, Kind::Group, Kind::GroupSet};

/// The names by which a file knows users, groups and group sets. One that two domains share is `DOMAIN\name`.
class GranteeNames {
public:
    explicit GranteeNames(Database& database);

    /// Empty if the cache does not have it.
    QString nameOf(const QString& id) const { return m_names.value(id); }
    /// Those of that kind, in any letter case.
    QList<Record> named(Kind kind, const QString& name) const;

private:
    QHash<QString, QString> m_names;
    QMultiHash<std::pair<int, QString>, Record> m_byName;
};

} // namespace tw
