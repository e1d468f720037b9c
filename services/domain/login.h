#pragma once

#include "services/domain/record.h"

namespace tw {

/// The database server and account that a connection uses. Hosts are compared without letter case; accounts are
/// case-sensitive.
struct Login {
    QString host;
    QString port;
    QString user;

    static Login of(const Record& connection);

    /// A text that is the same for equal logins. It is stored in the plan history.
    QString key() const;
    /// "svc_finance on db.example.com:5432".
    QString describe() const;
    bool operator==(const Login& other) const { return key() == other.key(); }

    template <typename Codec>
    void code(Codec& codec) {
        codec("host", host);
        codec("port", port);
        codec("user", user);
    }
};

inline const Kinds connectionHolderKinds{Kind::Workbook, Kind::Datasource, Kind::Flow, Kind::VirtualConnection};
inline const Kinds connectionKinds{Kind::DatasourceConnection, Kind::WorkbookConnection, Kind::VirtualConnectionLink};

/// The kind of the connections that an item of this kind has.
Kind connectionKindOf(Kind holder);
/// Whether connections of this type are to a database, rather than to a file or to another item on the site.
bool isDatabaseConnector(const QString& type);
/// Whether the connection is of such a type, and has a host or an account.
bool reachesADatabase(const Record& connection);
/// Whether the connection uses a password, rather than OAuth, a key or a Windows account.
bool takesAPassword(const Record& connection);
bool embedsAPassword(const Record& connection);
/// Names the credentials of any connection for a person, also if it has no host or account.
QString describeCredentials(const Record& connection);

} // namespace tw
