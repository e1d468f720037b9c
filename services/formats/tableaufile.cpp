#include "services/formats/tableaufile.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/domain/stream.h"
#include "services/formats/ziparchive.h"

#include <QCryptographicHash>
#include <QFile>
#include <QJsonDocument>
#include <QXmlStreamReader>

namespace tw {
namespace {

Error brokenArchive(Kind kind) {
    return {Fault::BadInput, Tr::tr("it is cut short, or is no packaged %1.").arg(stream(kind).singular.toLower())};
}

Error documentTooLarge() {
    return {Fault::BadInput, Tr::tr("its document is over 1 GiB.")};
}

void noteElement(FileOutline& outline, const QStringList& path, const QXmlStreamAttributes& attributes) {
    static const QList<QStringList> sheetPaths{{"workbook", "worksheets", "worksheet"},
                                               {"workbook", "dashboards", "dashboard"}};
    if (sheetPaths.contains(path)) {
        outline.sheets << attributes.value("name").toString();
    } else if (path.last() == u"connection" && !path.contains("extract") && attributes.value("class") != u"sqlproxy") {
        const FileOutline::Server server{attributes.value("server").toString(), attributes.value("port").toString()};
        if (!server.host.isEmpty() && !outline.servers.contains(server)) {
            outline.servers << server;
        }
    }
}

FileOutline readDocument(QIODevice& device, Kind kind) {
    constexpr qsizetype mostDepth = 1000;
    const QString noun = stream(kind).singular.toLower();
    if (kind == Kind::Flow) {
        if (!QJsonDocument::fromJson(device.readAll()).isObject()) {
            throw Error(Fault::BadInput, Tr::tr("it is cut short, or is no flow."));
        }
        return {};
    }
    QXmlStreamReader xml(&device);
    // Tableau uses prefixes that it does not always declare.
    xml.setNamespaceProcessing(false);
    FileOutline outline;
    QCryptographicHash gist(QCryptographicHash::Sha256);
    QStringList path;
    for (bool ended = false; !ended;) {
        const QXmlStreamReader::TokenType token = xml.readNext();
        if (token == QXmlStreamReader::StartElement) {
            path << xml.qualifiedName().toString();
            noteElement(outline, path, xml.attributes());
            gist.addData(xml.attributes().value("formula").toUtf8());
        } else if (token == QXmlStreamReader::EndElement) {
            path.removeLast();
            ended = path.isEmpty();
        } else if (token == QXmlStreamReader::Characters && !xml.isWhitespace() && !path.contains("thumbnails")) {
            gist.addData(xml.text().trimmed().toUtf8());
        }
        if ((path.isEmpty() && xml.hasError()) || (!path.isEmpty() && path.first() != kindName(kind))) {
            throw Error(Fault::BadInput, Tr::tr("it is not the XML of a %1.").arg(noun));
        }
        if (path.size() > mostDepth) {
            throw Error(Fault::BadInput, Tr::tr("its XML is nested over 1,000 levels deep."));
        }
        if (xml.hasError()) {
            throw Error(Fault::BadInput, Tr::tr("its XML is cut short or broken at line %L1.").arg(xml.lineNumber()));
        }
        if (xml.characterOffset() > maxDocumentBytes) {
            throw documentTooLarge();
        }
    }
    gist.addData(outline.sheets.join('\n').toUtf8());
    outline.gist = QString::fromLatin1(gist.result().left(12).toHex());
    return outline;
}

bool isDocument(const QString& member, Kind kind) {
    if (kind == Kind::Flow) {
        return member == u"flow";
    }
    return !member.contains('/') && member.endsWith(kind == Kind::Workbook ? ".twb" : ".tds", Qt::CaseInsensitive);
}

FileOutline readArchive(const QString& path, Kind kind, FileCheck check) {
    const ZipArchive archive(path);
    std::optional<FileOutline> outline;
    for (const ZipArchive::Entry& entry : archive.entries()) {
        const bool isIt = !outline && isDocument(entry.name, kind);
        if (!isIt && check == FileCheck::Document) {
            continue;
        }
        if (isIt && entry.size > quint64(maxDocumentBytes)) {
            throw documentTooLarge();
        }
        ZipMember member(archive, entry);
        if (isIt) {
            outline = readDocument(member, kind);
        }
        if (!member.isSound()) {
            throw brokenArchive(kind);
        }
    }
    if (!outline) {
        throw brokenArchive(kind);
    }
    return *outline;
}

} // namespace

FileOutline readOutline(const QString& path, Kind kind, FileCheck check) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(Fault::BadInput, Tr::tr("it is missing or unreadable."));
    }
    if (path.endsWith(".hyper", Qt::CaseInsensitive)) {
        return {};
    }
    if (file.peek(2) == "PK") {
        return readArchive(path, kind, check);
    }
    if (file.size() > maxDocumentBytes) {
        throw documentTooLarge();
    }
    return readDocument(file, kind);
}

} // namespace tw
