#include "services/operations/publishing/payload.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/tableau/listing.h"
#include "services/tableau/rows.h"

namespace tw {

XmlNode publishPayload(Kind kind, const Values& values, const QStringList& hiddenSheets, const DatabaseLogin& login) {
    XmlNode payload = elementFor(stream(kind), values);
    if (!login.user.isEmpty()) {
        const XmlNode credentials{"connectionCredentials",
                                  {{"name", login.user}, {"password", login.password}, {"embed", "true"}}};
        XmlNode connections{.name = "connections"};
        for (const FileOutline::Server& server : login.servers) {
            XmlNode& connection = connections.children.emplace_back(
                XmlNode{"connection", {{"serverAddress", server.host}}, {credentials}});
            if (!server.port.isEmpty()) {
                connection.attributes.emplace_back("serverPort", server.port);
            }
        }
        payload.children.insert(payload.children.begin(), login.servers.isEmpty() ? credentials : connections);
    }
    if (!hiddenSheets.isEmpty()) {
        XmlNode& views = payload.children.emplace_back(XmlNode{.name = "views"});
        for (const QString& sheet : hiddenSheets) {
            views.children.push_back({"view", {{"name", sheet}, {"hidden", "true"}}});
        }
    }
    return payload;
}

QList<FileOutline::Server> serversForLogin(Kind kind, const FileOutline& file, const QString& host) {
    // A flow's connections are not read from its file.
    if (kind == Kind::Flow) {
        if (host.isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("A login for a flow needs the database's host (--db-host)."));
        }
        return {{host}};
    }
    QStringList hosts;
    QList<FileOutline::Server> chosen;
    for (const FileOutline::Server& server : file.servers) {
        if (!hosts.contains(server.host, Qt::CaseInsensitive)) {
            hosts << server.host;
        }
        if (host.isEmpty() || host.compare(server.host, Qt::CaseInsensitive) == 0) {
            chosen << server;
        }
    }
    if (hosts.isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("The file connects to no database server, so it takes no login. Leave that out."));
    }
    if (chosen.isEmpty() || (host.isEmpty() && hosts.size() > 1)) {
        throw Error(
            Fault::BadInput,
            Tr::tr("The file connects to %1. Say which of those the login is for (--db-host).").arg(hosts.join(", ")));
    }
    return kind == Kind::Datasource && file.servers.size() == 1 ? QList<FileOutline::Server>() : chosen;
}

Request embedPasswordRequest(const ItemRef& connection, const QString& user, const QString& password) {
    return {.method = "PUT",
            .path = itemPath(connection),
            .body =
                writeXml({{"connection", {{"userName", user}, {"password", password}, {"embedPassword", "true"}}}})};
}

} // namespace tw
