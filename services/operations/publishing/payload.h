#pragma once

#include "services/domain/login.h"
#include "services/domain/values.h"
#include "services/tableau/request.h"
#include "services/tableau/xml.h"

namespace tw {

/// Database credentials to embed in the published item. With no host, they are for a data source's only connection.
struct DatabaseLogin {
    Login login;
    QString password;
};

/// The XML that is sent with the file. Every sheet is shown unless it is in `hiddenSheets`.
XmlNode publishPayload(Kind kind, const Values& values, const QStringList& hiddenSheets,
                       const QList<DatabaseLogin>& logins);
Request embedPasswordRequest(const ItemRef& connection, const QString& user, const QString& password);

} // namespace tw
