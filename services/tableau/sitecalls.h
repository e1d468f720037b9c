#pragma once

#include "services/domain/record.h"
#include "services/tableau/session.h"

#include <QMap>

// Calls about the site itself, and addresses of its pages.
namespace tw {

/// Every attribute of the site and its usage, by snake_case key, with the server's versions.
Task<QMap<QString, QVariant>> readSiteSettings(Session* session, std::stop_token stop);
QMap<QString, QVariant> siteSettingsFrom(const XmlNode& reply);

struct SiteEntry {
    QString id;
    QString name;
    QString contentUrl;
    bool isSuspended = false;
};

/// The sites of a Tableau Server, for a server administrator.
Task<QList<SiteEntry>> listSites(Session* session, std::stop_token stop);

/// Signs in, and returns a sentence that gives the user, their site role and the API version.
Task<QString> testConnection(Session* session, std::stop_token stop);

/// A workbook's or view's preview as PNG. Unlike an export, it does not render the view.
Task<QByteArray> readThumbnail(Session* session, Record item, std::stop_token stop);

/// The item's page in Tableau, always on the connection's own server. Empty if its address is not known.
/// A null item gives the site's home page.
QUrl webAddress(const Connection& connection, const Record& item);

/// The ids of the site's enabled identity providers, by name.
Task<QMultiMap<QString, QString>> readIdentityProviders(Session* session, std::stop_token stop);

} // namespace tw
