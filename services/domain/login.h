#pragma once

#include "services/domain/record.h"

namespace tw {

/// Where, and as whom, a connection signs in to a database. Hosts are the same in any letter case; accounts are not.
struct Login {
    QString host;
    QString port;
    QString user;

    static Login of(const Record& connection);

    /// The same for equal logins. The journal stores it.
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
/// It is to neither a file nor something else on the site.
bool reachesADatabase(const Record& connection);
/// It signs in with a password, and not by OAuth, with a key or as a Windows account.
bool takesAPassword(const Record& connection);
bool embedsAPassword(const Record& connection);

} // namespace tw
