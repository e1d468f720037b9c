#pragma once

#include "services/cache/query.h"

namespace tw {

inline const Kinds granteeKinds{Kind::User, Kind::Group, Kind::GroupSet};

/// The names that identify users, groups and group sets in a file. A name that exists in two domains is written
/// `DOMAIN\name`.
class GranteeNames {
public:
    explicit GranteeNames(Database& database);

    /// Empty if the cache has no user, group or group set with that id.
    QString nameOf(const QString& id) const { return m_names.value(id); }
    /// The users, groups or group sets of that kind that have the name, in any letter case.
    QList<Record> named(Kind kind, const QString& name) const;

private:
    QHash<QString, QString> m_names;
    QMultiHash<std::pair<int, QString>, Record> m_byName;
};

} // namespace tw
