#include "services/cache/schema.h"
#include "services/core/error.h"
#include "services/documents/difference.h"
#include "services/documents/formula.h"
#include "services/documents/parts.h"
#include "services/documents/references.h"
#include "services/documents/rewrite.h"
#include "services/exports/viewdata.h"
#include "services/formats/editfile.h"
#include "services/formats/shownnumber.h"
#include "services/formats/tableaufile.h"
#include "services/formats/xlsxreader.h"
#include "services/jobs/job.h"
#include "services/lineage/impact.h"
#include "services/lineage/lineagestore.h"
#include "services/lineage/sqlnames.h"
#include "services/tableau/metadata.h"
#include "services/tableau/permissions.h"
#include "services/tableau/refusal.h"
#include "services/tableau/rows.h"
#include "services/tableau/session.h"
#include "services/tableau/sitecalls.h"
#include "services/warehouse/dbt.h"
#include "services/watch/callbacks.h"

#include <QBuffer>
#include <QTemporaryDir>
#include <QTemporaryFile>

#include <zip.h>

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
        tolerate([&] { readOutline(file.fileName(), Kind::Workbook, FileCheck::Everything); });
        const Document document = parseDocument(file.fileName());
        if (!differenceOf(document, Document::fromJson(document.toJson())).table.rows.isEmpty() ||
            rewritten(bytes, {}) != bytes) {
            qFatal("A document changed on its way through the cache, or through a rewrite of nothing.");
        }
        const QString url = document.contentUrls().value(0);
        rewritten(bytes, {{{url, {"a'b", "<", {}}}}, Rewrite::Address{QUrl("https://x"), {}}, {{"db", "other"}}});
    }
}

void readFormula(const QByteArray& bytes) {
    const QString text = QString::fromUtf8(bytes);
    factsOfFormula(text);
    nameParts(text);
    formulaHtml(text, false);
    tablesIn(text);
}

/// The sheets must be the same however the reply is cut into pieces.
void readAllSheets(const QByteArray& bytes) {
    const SheetTarget target{.onRow = [](const SheetData&, const QStringList& cells) {
        parseShownNumber(cells.last(), u',').value_or(ShownNumber()).value();
    }};
    const auto read = [&](qsizetype pieceSize) {
        QStringList found;
        tolerate([&] {
            AllSheetsSink sink({}, target);
            sink.restart();
            for (qsizetype at = 0; at < bytes.size(); at += pieceSize) {
                sink.take(bytes.mid(at, pieceSize));
            }
            for (const SheetData& sheet : sink.finish()) {
                found << sheet.name << sheet.failure << sheet.header << QString::number(sheet.digest);
            }
        });
        return found;
    };
    if (read(1 + bytes.size() % 7) != read(bytes.size() + 1)) {
        qFatal("A multipart reply reads differently in small pieces.");
    }
}

/// The input is two manifests and two catalogs, with | between them.
void readDbtFiles(const QByteArray& bytes) {
    const QByteArrayList files = bytes.split('|');
    changesBetween(
        {parseManifest(files.value(0), "manifest", {{"db", "other"}}), parseCatalog(files.value(1), "catalog")},
        {parseManifest(files.value(2), "manifest"), parseCatalog(files.value(3), "catalog")});
}

void readFlowFile(QByteArray bytes) {
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    const Document flow = parseDocument(buffer);
    differenceOf(flow, Document::fromJson(flow.toJson()));
    summaryOf(flow);
}

/// The input is the parts of the package, with | between them, since few changes to a zip file leave it whole.
void readSpreadsheet(const QByteArray& bytes) {
    static const QTemporaryDir folder;
    static const QByteArrayList names{"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/sharedStrings.xml",
                                      "xl/worksheets/sheet1.xml"};
    const QString path = folder.filePath("book.xlsx");
    const QByteArrayList parts = bytes.split('|').mid(0, names.size());
    zip_t* archive = zip_open(path.toUtf8().constData(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (qsizetype index = 0; index < parts.size(); ++index) {
        zip_file_add(archive, names[index].constData(),
                     zip_source_buffer(archive, parts[index].constData(), parts[index].size(), 0), 0);
    }
    zip_close(archive);
    const XlsxReader reader(path);
    for (qsizetype sheet = 0; sheet < reader.sheetNames().size(); ++sheet) {
        reader.readSheet(sheet, [](qsizetype, const QStringList&) { return true; });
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
            {"formula", readFormula},
            {"xlsx", readSpreadsheet},
            {"sheets", readAllSheets},
            {"dbt", readDbtFiles},
            {"flow", readFlowFile},
            {"callbacks", callbackFrom}}
            .at(qEnvironmentVariable("TABWARDEN_FUZZ"));
    tolerate([&] { parse(QByteArray(data, qsizetype(size))); });
    return 0;
}

} // namespace tw
