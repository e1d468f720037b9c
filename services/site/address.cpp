#include "services/site/address.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QUrl>

namespace tw {
namespace {

/// What follows the site: {"workbooks", "1022", "views"}. Tableau's pages have it after a #, and its links for sharing
/// and embedding in the path.
QStringList routeOf(const QUrl& url, QString& site) {
    const QString route =
        url.fragment().startsWith('/') ? url.fragment(QUrl::FullyEncoded) : url.path(QUrl::FullyEncoded);
    QStringList parts;
    for (const QString& part : route.section('?', 0, 0).split('/', Qt::SkipEmptyParts)) {
        parts << QUrl::fromPercentEncoding(part.toUtf8());
    }
    const bool namesSite = parts.value(0) == "site" || parts.value(0) == "t";
    site = namesSite ? parts.value(1) : QString();
    return parts.mid(namesSite ? 2 : 0);
}

Record firstWhere(Database& database, const Stream& stream, const QString& condition, const QString& value) {
    return findRecord(
        database,
        {&stream, database.value("SELECT id FROM " + stream.table + " WHERE " + condition, {value}).toString()});
}

Record itemAtRoute(Database& database, const QStringList& route) {
    const QString page = route.value(0);
    if (page == "views" || page == "authoring") {
        const QString byContentUrl = "content_url = ? COLLATE NOCASE";
        const Record view = firstWhere(database, stream(Kind::View), byContentUrl,
                                       route.value(1) + "/sheets/" + route.value(2).section('.', 0, 0));
        return view.isNull() ? firstWhere(database, stream(Kind::Workbook), byContentUrl, route.value(1)) : view;
    }
    const Stream* kind = findStream(page);
    if (kind == nullptr || kind->fetcher != Fetcher::List) {
        return {};
    }
    const Record byId = findRecord(database, {kind, route.value(1).toLower()});
    if (!byId.isNull() || kind->column(field::webpageUrl) == nullptr) {
        return byId;
    }
    return firstWhere(database, *kind, "substr(webpage_url, -length(?1)) = ?1", '/' + page + '/' + route.value(1));
}

} // namespace

bool isWebAddress(const QString& text) {
    return text.startsWith("https://", Qt::CaseInsensitive) || text.startsWith("http://", Qt::CaseInsensitive);
}

Record itemAtAddress(Database& database, const Connection& connection, const QString& address) {
    const QUrl url(address);
    QString site;
    const QStringList route = routeOf(url, site);
    const Record item = itemAtRoute(database, route);
    // The numbers in addresses repeat from server to server. Behind a gateway, Tableau knows itself by another name.
    const bool isOurServer =
        url.host() == connection.server.host() || url.host() == QUrl(item[field::webpageUrl]).host();
    if (!isOurServer || site.compare(connection.site, Qt::CaseInsensitive) != 0) {
        throw Error(Fault::BadInput, Tr::tr("That address belongs to another site. Switch to that site first."));
    }
    if (item.isNull()) {
        throw Error(Fault::BadInput,
                    route.value(0) == "projects"
                        ? Tr::tr("A project cannot be found by its address, because Tableau's API does not give the "
                                 "number in it. Type the project's name instead.")
                        : Tr::tr("The cache has no item at that address. If the item is new, sync first."));
    }
    return item;
}

} // namespace tw
