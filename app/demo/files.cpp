#include "app/demo/answers.h"
#include "app/demo/documents.h"
#include "app/demo/samples.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/documents/document.h"
#include "services/domain/stream.h"
#include "services/formats/tableaufile.h"

#include <QTemporaryDir>
#include <QUrl>

namespace tw::demo {
namespace {

QByteArray partOf(const Call& call, const QByteArray& name) {
    const QString type = call.headers.value("content-type");
    const qsizetype header = call.body.indexOf("name=\"" + name + '"');
    if (!type.startsWith("multipart/mixed") || type.contains('"') || header < 0) {
        throw Refusal{406000, "Send multipart/mixed, with an unquoted boundary."};
    }
    const qsizetype start = call.body.indexOf("\r\n\r\n", header) + 4;
    return call.body.mid(start, call.body.indexOf("\r\n--" + type.section("boundary=", 1).toLatin1(), start) - start);
}

QByteArrayList revisionsOf(Content& content, const QString& path, const Item& item) {
    if (!item.revisions.isEmpty()) {
        return item.revisions;
    }
    return {path == "flows" ? flowFileOf(item) : documentOf(content, path, item)};
}

struct Upload : FileOutline {
    /// The ids of the published sources that a workbook reads.
    QStringList reads;
    /// By host, as the file has them.
    QHash<QString, QString> users;
    QStringList hiddenSheets;
};

Upload readUpload(Content& content, const QByteArray& bytes, const QString& path, const QString& suffix) {
    const QTemporaryDir folder;
    WholeFile file(folder.filePath("file." + suffix));
    file.write(bytes);
    file.commit();
    Upload upload;
    QStringList urls;
    try {
        upload = {readOutline(folder.filePath("file." + suffix), findStream(path)->kind)};
        const bool isXml = path != "flows" && suffix != "hyper";
        const Document document = isXml ? parseDocument(folder.filePath("file." + suffix)) : Document();
        urls = document.contentUrls();
        for (const Document::Sheet& sheet : document.sheets) {
            upload.hiddenSheets << (sheet.isHidden ? QStringList{sheet.name} : QStringList());
        }
        for (const Document::Source& source : document.sources) {
            for (const Document::Link& link : source.links) {
                upload.users[link.server] = link.user;
            }
        }
    } catch (const Error&) {
        throw Refusal{400011, "The file cannot be read."};
    }
    const QList<Item>& sources = content["datasources"].items();
    for (const QString& url : std::as_const(urls)) {
        const auto found = std::ranges::find(sources, url, [](const Item& each) { return each["contentUrl"]; });
        if (found == sources.end()) {
            throw Refusal{400011, "A published data source of the workbook was not found."};
        }
        upload.reads << found->id();
    }
    return upload;
}

/// A password is embedded only if the payload gives it.
QList<Item> connectionsFor(const Upload& file, const XmlNode& payload) {
    QList<Item> connections;
    for (const FileOutline::Server& server : file.servers) {
        XmlNode login = payload.child("connectionCredentials");
        for (const XmlNode& offer : payload.child("connections").children) {
            login = offer.attribute("serverAddress") == server.host ? offer.child("connectionCredentials") : login;
        }
        connections.append({.fields = {{"id", newLuid()},
                                       {"type", "postgres"},
                                       {"serverAddress", server.host},
                                       {"serverPort", server.port},
                                       {"userName", login.isNull() ? file.users[server.host] : login.attribute("name")},
                                       {"embedPassword", login.isNull() ? "false" : "true"}}});
    }
    return connections;
}

/// Every sheet is a view unless the payload or the file hides it. A view keeps its id while its sheet keeps its name,
/// and loses its tags.
void setViews(Content& content, const Item& workbook, QStringList sheets, bool hadTabs) {
    QStringList gone;
    for (Item& view : content["views"].edit()) {
        if (view["workbook/id"] == workbook.id()) {
            view.fields["owner/id"] = workbook["owner/id"];
            view.tags.clear();
            view.rules = hadTabs ? workbook.rules : view.rules;
            gone << (sheets.removeAll(view.name()) == 0 ? view.id() : QString());
        }
    }
    gone.removeAll(QString());
    content.remove("views", gone);
    for (const QString& sheet : sheets) {
        content["views"].add({.fields = {{"id", newLuid()},
                                         {"name", sheet},
                                         {"workbook/id", workbook.id()},
                                         {"project/id", workbook["project/id"]},
                                         {"owner/id", workbook["owner/id"]},
                                         {"createdAt", isoNow()},
                                         {"updatedAt", isoNow()}},
                              .rules = workbook.rules});
    }
}

/// An overwrite keeps the id, tags and rules. The owner, description, tabs, views, connections, Bridge and encryption
/// come from this call.
Response publish(Content& content, const Options& options, const Call& call, const QString& path) {
    const QString kind = path.chopped(1);
    const XmlNode payload = parseXml(partOf(call, "request_payload")).child(kind);
    Item given{.fields = {{"owner/id", content.adminId},
                          {"description", ""},
                          {"updatedAt", isoNow()},
                          {"lastPublishedAt", isoNow()}}};
    if (path == "workbooks") {
        given.fields["showTabs"] = "false";
    }
    if (path == "datasources") {
        given.fields["useRemoteQueryAgent"] = "false";
    }
    if (path != "flows") {
        given.fields["encryptExtracts"] = "false";
    }
    takeFields(given, payload);
    const QMap<QString, QString> defaults = defaultsOf(existing(content, "projects", given["project/id"]), path);
    const QByteArray file = call.query.contains("uploadSessionId") ? content.uploads.take(call.query["uploadSessionId"])
                                                                   : partOf(call, "tableau_" + kind.toLatin1());
    const Upload outline = readUpload(content, file, path, call.query.value(kind + "Type") == "hyper" ? "hyper" : kind);
    const QList<Item> connections = connectionsFor(outline, payload);
    const auto lacksPassword = [](const Item& connection) { return connection["embedPassword"] != "true"; };
    if (path == "workbooks" && call.query.value("skipConnectionCheck") != "true" &&
        std::ranges::any_of(connections, lacksPassword)) {
        throw Refusal{403132, "A data source of the workbook could not be reached."};
    }
    QStringList sheets = outline.sheets.isEmpty() ? QStringList{"Sheet 1"} : outline.sheets;
    sheets.removeIf([&outline](const QString& sheet) { return outline.hiddenSheets.contains(sheet); });
    for (const XmlNode& view : payload.child("views").children) {
        sheets.removeAll(view.attribute("hidden") == "true" ? view.attribute("name") : QString());
    }
    QList<Item>& items = content[path].edit();
    const auto taken = std::ranges::find_if(items, [&given](const Item& other) {
        return other["project/id"] == given["project/id"] && folded(other.name()) == folded(given.name());
    });
    const bool isNew = taken == items.end();
    if (!isNew && call.query.value("overwrite") != "true") {
        throw Refusal{403130, "The name is taken in this project."};
    }
    Item& item =
        isNew ? content[path].add(
                    {.fields = {{"id", newLuid()}, {"createdAt", isoNow()}, {"hasExtracts", "false"}, {"size", "1"}},
                     .rules = defaults})
              : *taken;
    item.revisions = (isNew ? QByteArrayList() : revisionsOf(content, path, item)) << file;
    const bool hadTabs = item["showTabs"] == "true";
    item.fields.insert(given.fields);
    item.connections = connections;
    item.fields["hasExtracts"] = file.contains("<extract") ? "true" : item["hasExtracts"];
    item.reads = outline.reads.value(0);
    for (const QString& source : outline.reads) {
        item.connections.append(
            {.fields = {
                 {"id", newLuid()}, {"type", "sqlproxy"}, {"embedPassword", "false"}, {"datasource/id", source}}});
    }
    if (isNew && path != "flows") {
        item.fields["contentUrl"] = item.name().remove(' ') + '_' + item.id().left(8);
    }
    item.publisherId = content.adminId;
    item.publishedAt = isoNow();
    if (path == "workbooks") {
        setViews(content, item, sheets, hadTabs);
    }
    return call.query.contains("asJob") ? startJob(content, options, "publish", item)
                                        : xmlAnswer({elementOf(content, path, item)}, 201);
}

Response fileAnswer(Content& content, const QStringList& path) {
    const Item& item = existing(content, path[0], path[1]);
    if (path[0] == "flows" && path[2] == "revisions") {
        throw Refusal{404003, "Flows have no revisions."};
    }
    const QByteArrayList revisions = revisionsOf(content, path[0], item);
    if (path.last() == "revisions") {
        XmlNode list{.name = "revisions"};
        for (qsizetype number = 1; number <= revisions.size(); ++number) {
            const bool isLatest = number == revisions.size() && !item.publishedAt.isEmpty();
            list.children.push_back({"revision",
                                     {{"revisionNumber", QString::number(number)},
                                      {"publishedAt", isLatest ? item.publishedAt : item["createdAt"]},
                                      {"current", number == revisions.size() ? "true" : "false"}},
                                     {{"publisher", {{"id", isLatest ? item.publisherId : item["owner/id"]}}}}});
        }
        return xmlAnswer({list});
    }
    const qsizetype number = path[2] == "revisions" ? path.value(3).toLongLong() : 0;
    if (number >= revisions.size()) {
        throw Refusal{400057, "The current revision cannot be asked for by its number."};
    }
    const QByteArray file = revisions.value(number - 1, revisions.last());
    static const QHash<QString, QByteArray> endings{{"workbooks", ".twb"}, {"datasources", ".tds"}, {"flows", ".tfl"}};
    const QByteArray name = QUrl::toPercentEncoding(item["name"]) + endings[path[0]] +
                            (file.startsWith("PK") && path[0] != "flows" ? "x" : "");
    return {200, file, "application/octet-stream", {{"Content-Disposition", "attachment; filename*=UTF-8''" + name}}};
}

} // namespace

std::optional<Response> answerFiles(Content& content, const Options& options, const Call& call,
                                    const QStringList& path) {
    if (path.value(0) == "fileUploads") {
        const QString id = path.value(1, "1:" + newLuid());
        content.uploads[id] += call.method == "PUT" ? partOf(call, "tableau_file") : QByteArray();
        return xmlAnswer({{"fileUpload", {{"uploadSessionId", id}}}});
    }
    if (call.method == "POST" &&
        (path == QStringList{"workbooks"} || path == QStringList{"datasources"} || path == QStringList{"flows"})) {
        return publish(content, options, call, path[0]);
    }
    if (path.size() > 2 && (path.last() == "content" || path.last() == "revisions")) {
        return fileAnswer(content, path);
    }
    if (path.size() > 2 && path[0] == "views" && QStringList{"image", "pdf", "excel"}.contains(path.last())) {
        const Item& view = existing(content, path[0], path[1]);
        return Response{
            200, path.last() == "image" ? thumbnailOf(view) : (path.last() == "pdf" ? pdfOf(view) : crosstabOf(view)),
            "application/octet-stream"};
    }
    return std::nullopt;
}

} // namespace tw::demo
