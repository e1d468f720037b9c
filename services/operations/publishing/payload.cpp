#include "services/operations/publishing/payload.h"

#include "services/tableau/listing.h"
#include "services/tableau/rows.h"

namespace tw {

XmlNode publishPayload(Kind kind, const Values& values, const QStringList& hiddenSheets,
                       const QList<DatabaseLogin>& logins) {
    XmlNode payload = elementFor(stream(kind), values);
    XmlNode connections{.name = "connections"};
    for (const auto& [login, password] : logins) {
        const XmlNode credentials{"connectionCredentials",
                                  {{"name", login.user}, {"password", password}, {"embed", "true"}}};
        if (login.host.isEmpty()) {
            payload.children.insert(payload.children.begin(), credentials);
            continue;
        }
        XmlNode& connection =
            connections.children.emplace_back(XmlNode{"connection", {{"serverAddress", login.host}}, {credentials}});
        if (!login.port.isEmpty()) {
            connection.attributes.emplace_back("serverPort", login.port);
        }
    }
    if (!connections.children.empty()) {
        payload.children.insert(payload.children.begin(), connections);
    }
    if (!hiddenSheets.isEmpty()) {
        XmlNode& views = payload.children.emplace_back(XmlNode{.name = "views"});
        for (const QString& sheet : hiddenSheets) {
            views.children.push_back({"view", {{"name", sheet}, {"hidden", "true"}}});
        }
    }
    return payload;
}

Request embedPasswordRequest(const ItemRef& connection, const QString& user, const QString& password) {
    return {.method = "PUT",
            .path = itemPath(connection),
            .body =
                writeXml({{"connection", {{"userName", user}, {"password", password}, {"embedPassword", "true"}}}})};
}

} // namespace tw
