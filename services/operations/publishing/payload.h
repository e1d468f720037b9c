#pragma once

#include "services/domain/login.h"
#include "services/domain/values.h"
#include "services/tableau/request.h"
#include "services/tableau/xml.h"

namespace tw {

/// A database login to embed in what is published. One with no host is for a data source's only connection.
struct DatabaseLogin {
    Login login;
    QString password;
};

/// The description that goes with the file. Every sheet shows unless it is named here.
XmlNode publishPayload(Kind kind, const Values& values, const QStringList& hiddenSheets,
                       const QList<DatabaseLogin>& logins);
Request embedPasswordRequest(const ItemRef& connection, const QString& user, const QString& password);

} // namespace tw
