#pragma once

#include "services/domain/values.h"
#include "services/formats/tableaufile.h"
#include "services/tableau/request.h"
#include "services/tableau/xml.h"

namespace tw {

/// A database login to embed in what is published.
struct DatabaseLogin {
    QString user;
    /// The file's connections that it is for. With none, it is for a data source's only connection.
    QList<FileOutline::Server> servers;
    QString password;
};

/// The description that goes with the file. Every sheet shows unless it is named here.
XmlNode publishPayload(Kind kind, const Values& values, const QStringList& hiddenSheets, const DatabaseLogin& login);

/// Those of the file's servers that a login is for. A password goes only where it was meant to, so a file with several
/// hosts needs `host`. Throws Fault::BadInput.
QList<FileOutline::Server> serversForLogin(Kind kind, const FileOutline& file, const QString& host);
Request embedPasswordRequest(const ItemRef& connection, const QString& user, const QString& password);

} // namespace tw
