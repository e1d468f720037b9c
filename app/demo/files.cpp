#include "app/demo/answers.h"
#include "app/demo/samples.h"
#include "services/core/text.h"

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

QByteArrayList revisionsOf(const QString& path, const Item& item) {
    const QString kind = path.chopped(1);
    return item.revisions.isEmpty()
               ? QByteArrayList{QString("<?xml version='1.0'?>\n<%1 version='18.1' id='%2'></%1>\n")
                                    .arg(kind, item.id())
                                    .toUtf8()}
               : item.revisions;
}

Response publish(Content& content, const Options& options, const Call& call, const QString& path) {
    Item given{.fields = {{"id", newLuid()},
                          {"owner/id", content.adminId},
                          {"createdAt", isoNow()},
                          {"description", ""},
                          {"hasExtracts", "false"},
                          {"size", "1"}}};
    takeFields(given, parseXml(partOf(call, "request_payload")).child(path.chopped(1)));
    given.rules = defaultsOf(existing(content, "projects", given["project/id"]), path);
    const QByteArray file = call.query.contains("uploadSessionId")
                                ? content.uploads.take(call.query["uploadSessionId"])
                                : partOf(call, "tableau_" + path.chopped(1).toLatin1());
    QList<Item>& items = content[path].edit();
    const auto taken = std::ranges::find_if(items, [&given](const Item& other) {
        return other["project/id"] == given["project/id"] && folded(other.name()) == folded(given.name());
    });
    const bool isNew = taken == items.end();
    if (!isNew && call.query.value("overwrite") != "true") {
        throw Refusal{403130, "The name is taken in this project."};
    }
    Item& item = isNew ? content[path].add(given) : *taken;
    item.revisions = (isNew ? QByteArrayList() : revisionsOf(path, item)) << file;
    item.fields.insert({{"updatedAt", isoNow()}, {"lastPublishedAt", isoNow()}});
    if (isNew && path == "workbooks") {
        // The same file gives the same sheets.
        for (const QString& sheet : content.sheetsByFile.value(file, {"Sheet 1"})) {
            content["views"].add({.fields = {{"id", newLuid()},
                                             {"name", sheet},
                                             {"workbook/id", item.id()},
                                             {"project/id", item["project/id"]},
                                             {"owner/id", item["owner/id"]},
                                             {"createdAt", isoNow()},
                                             {"updatedAt", isoNow()}},
                                  .rules = item.rules});
        }
    }
    return call.query.contains("asJob") ? startJob(content, options, "publish", item)
                                        : xmlAnswer({elementOf(content, path, item)}, 201);
}

Response fileAnswer(Content& content, const QStringList& path) {
    const Item& item = existing(content, path[0], path[1]);
    const QByteArrayList revisions = revisionsOf(path[0], item);
    if (path.last() == "revisions") {
        XmlNode list{.name = "revisions"};
        for (qsizetype number = 1; number <= revisions.size(); ++number) {
            list.children.push_back({"revision",
                                     {{"revisionNumber", QString::number(number)},
                                      {"publishedAt", item[number == 1 ? "createdAt" : "updatedAt"]},
                                      {"current", number == revisions.size() ? "true" : "false"}}});
        }
        return xmlAnswer({list});
    }
    const qsizetype number = path[2] == "revisions" ? path.value(3).toLongLong() : 0;
    if (number >= revisions.size()) {
        throw Refusal{400057, "The current revision cannot be asked for by its number."};
    }
    const QByteArray file = revisions.value(number - 1, revisions.last());
    QStringList sheets;
    for (const Item& view : content["views"].items()) {
        if (view["workbook/id"] == item.id()) {
            sheets << view.name();
        }
    }
    content.sheetsByFile[file] = sheets;
    return {200, file, "application/octet-stream"};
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
