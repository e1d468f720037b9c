#include "services/tableau/sitecalls.h"

#include "services/core/text.h"
#include "services/tableau/listing.h"

#include <QRegularExpression>

namespace tw {
namespace {

QString snakeCase(QString key) {
    static const QRegularExpression boundary("([a-z0-9])([A-Z])");
    return key.replace(boundary, "\\1_\\2").toLower();
}

QVariant guessType(const QString& key, const QString& text) {
    if (key == "id" || key == "name" || key == "contentUrl") {
        return text;
    }
    if (text == "true" || text == "false") {
        return text == "true";
    }
    bool isNumber = false;
    const qint64 number = text.toLongLong(&isNumber);
    return isNumber ? QVariant(number) : text;
}

} // namespace

QMap<QString, QVariant> siteSettingsFrom(const XmlNode& reply) {
    QMap<QString, QVariant> settings;
    const XmlNode& site = reply.child("site");
    for (const auto& [key, value] : site.attributes + site.child("usage").attributes) {
        settings[snakeCase(key)] = guessType(key, value);
    }
    return settings;
}

Task<QMap<QString, QVariant>> readSiteSettings(Session* session, std::stop_token stop) {
    const Request request{.query = {{"includeUsage", "true"}}, .stop = stop};
    auto settings = siteSettingsFrom(co_await session->xml(request));
    const SignIn signIn = co_await session->open(stop);
    const Deployment deployment = co_await session->deployment(stop);
    settings["deployment"] = deployment == Deployment::Cloud ? "Cloud" : "Server";
    settings["server"] = signIn.server.address.toString();
    settings["api_version"] = signIn.server.apiVersion.toString();
    settings["product_version"] = signIn.server.productVersion.isEmpty() ? QVariant() : signIn.server.productVersion;
    co_return settings;
}

Task<QList<SiteEntry>> listSites(Session* session, std::stop_token stop) {
    if (co_await session->deployment(stop) == Deployment::Cloud) {
        throw Error(Fault::Refused, Tr::tr("Tableau Cloud does not list its sites. Add each site as a profile, with a "
                                           "token that was created on that site."));
    }
    Stream sites{.plural = Tr::tr("Sites"), .path = "/sites", .element = {"sites", "site"}, .serverOnly = true};
    sites.columns << QList<Column>{{.key = field::id, .sources = {{"id"}}},
                                   {.key = field::name, .sources = {{"name"}}},
                                   {.key = field::contentUrl, .sources = {{"contentUrl"}}},
                                   {.key = field::state, .sources = {{"state"}}}};
    const ListRequest request{.stream = &sites, .stop = stop};
    const QList<Record> records = co_await readList(session, request);
    QList<SiteEntry> entries;
    for (const Record& record : records) {
        entries.append({record.id(), record.name(), record[field::contentUrl], record[field::state] == u"Suspended"});
    }
    std::ranges::sort(entries, {}, [](const SiteEntry& entry) { return folded(entry.name); });
    co_return entries;
}

Task<QString> testConnection(Session* session, std::stop_token stop) {
    const SignIn signIn = co_await session->open(stop);
    const ItemRef self{Kind::User, signIn.userId};
    const auto [user, error] = co_await attempt(readItem(session, self, Priority::Interactive, stop));
    // Tableau may keep an account from reading itself. A refusal with no code is a gateway's, and would stop every
    // call.
    const bool tableauRefused =
        error && ((error->fault() == Fault::Refused && error->code() != 0) || error->fault() == Fault::MissingScope);
    if (error && !tableauRefused) {
        throw Error(*error);
    }
    const QString version = signIn.server.apiVersion.toString();
    if (user.isNull()) {
        co_return Tr::tr("Signed in, with API version %1.").arg(version);
    }
    const QString role = user[field::siteRole];
    const QString sentence =
        Tr::tr("Signed in as %1 (%2), with API version %3.").arg(user.name(), sentenceCase(role), version);
    co_return role.contains("Administrator")
        ? sentence
        : sentence + ' ' + Tr::tr("This user is not an administrator, so Tableau will show only part of the site.");
}

Task<QByteArray> readThumbnail(Session* session, Record item, std::stop_token stop) {
    const QString workbook =
        item.kind() == Kind::View ? "/workbooks" + pathSegment(item[field::workbookId]) : QString();
    const Request request{.path = workbook + itemPath(item.ref()) + "/previewImage", .tries = 1, .stop = stop};
    const Reply reply = co_await session->send(request);
    co_return reply.body;
}

QUrl webAddress(const Connection& connection, const Record& item) {
    // Only the route is taken from Tableau: behind a proxy it names an inner host, and it is not to be trusted.
    QString route = QUrl(item[field::webpageUrl]).fragment();
    const QString site = connection.site.isEmpty() ? QString() : "/site" + pathSegment(connection.site);
    if (item.isNull()) {
        route = site + "/home";
    } else if (item.kind() == Kind::View && !item[field::contentUrl].isEmpty()) {
        route = site + "/views/" + item[field::contentUrl].replace("/sheets/", "/");
    } else if (item.kind() == Kind::Collection) {
        route = site + "/collections" + pathSegment(item.id());
    } else if (item.kind() == Kind::BinnedItem) {
        route = site + "/recycleBin";
    }
    if (route.isEmpty()) {
        return {};
    }
    QUrl url = connection.server;
    url.setPath("/");
    url.setFragment(route);
    return url;
}

Task<QMultiMap<QString, QString>> readIdentityProviders(Session* session, std::stop_token stop) {
    const Request request{.path = "/site-auth-configurations", .stop = stop};
    const XmlNode reply = co_await session->xml(request);
    QMultiMap<QString, QString> providers;
    for (const XmlNode* each : reply.descendants({"siteAuthConfigurations", "siteAuthConfiguration"})) {
        if (folded(each->attribute("enabled")) != "false") {
            providers.insert(each->attribute("idpConfigurationName"), each->attribute("idpConfigurationId"));
        }
    }
    co_return providers;
}

} // namespace tw
