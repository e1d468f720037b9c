#include "services/cache/schema.h"
#include "services/core/error.h"
#include "services/formats/editfile.h"
#include "services/formats/tableaufile.h"
#include "services/jobs/job.h"
#include "services/lineage/impact.h"
#include "services/lineage/lineagestore.h"
#include "services/tableau/metadata.h"
#include "services/tableau/permissions.h"
#include "services/tableau/refusal.h"
#include "services/tableau/rows.h"
#include "services/tableau/session.h"
#include "services/tableau/sitecalls.h"
#include "services/watch/callbacks.h"

#include <QTemporaryDir>
#include <QTemporaryFile>

namespace tw {
namespace {

/// Anything but a result or an Error is a fault.
void tolerate(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        if (error.message().isEmpty() || error.fault() == Fault::Storage || error.fault() == Fault::Damaged) {
            throw;
        }
    }
}

void readRestReply(const QByteArray& bytes) {
    refusalOf(400, bytes);
    requestedWait(bytes.left(40), bytes);
    const XmlNode reply = parseXml(bytes);
    for (const Stream& each : allStreams()) {
        if (!each.element.isEmpty() &&
            !(reply.child(each.element.first()).isNull() && reply.child(each.element.last()).isNull())) {
            itemFrom(each, reply);
            tolerate([&] { pageFrom(each, bytes); });
        }
    }
    siteSettingsFrom(reply);
    tolerate([&] { jobFrom(reply); });
    rulesFrom(reply, ownScope);
}

/// On through the store and the walk, since a reply can describe any graph.
void readGraphqlReply(const QByteArray& bytes) {
    static const QTemporaryDir folder;
    static const std::unique_ptr<Database> database = [] {
        prepareFiles(folder.filePath("site.db"), {});
        return openFiles(folder.filePath("site.db"));
    }();
    const QJsonObject reply = parseJsonObject(bytes);
    judge(reply);
    database->transaction([&] {
        Store store(*database);
        LineageStore lineage(store, 1);
        lineage.put(reply["data"]["list"]["nodes"].toArray(), false);
        lineage.derive();
        for (const qint64 node : {1, 2, 3}) {
            impactReport(*database, {node}, Direction::Down);
            impactReport(*database, {node}, Direction::Up);
        }
        throw Error(Fault::Cancelled, "Rolled back.");
    });
}

void readWorkbookFile(const QByteArray& bytes) {
    QTemporaryFile file;
    if (file.open() && file.write(bytes) >= 0 && file.flush()) {
        readOutline(file.fileName(), Kind::Workbook, FileCheck::Everything);
    }
}

} // namespace

/// libFuzzer calls this. TABWARDEN_FUZZ names the parser.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) { // NOLINT(readability-identifier-naming)
    static const std::function<void(const QByteArray&)> parse =
        std::map<QString, std::function<void(const QByteArray&)>>{
            {"rest", readRestReply},
            {"graphql", readGraphqlReply},
            {"edits", [](const QByteArray& bytes) { EditFile::fromCsv(bytes); }},
            {"workbook", readWorkbookFile},
            {"callbacks", callbackFrom}}
            .at(qEnvironmentVariable("TABWARDEN_FUZZ"));
    tolerate([&] { parse(QByteArray(data, qsizetype(size))); });
    return 0;
}

} // namespace tw
