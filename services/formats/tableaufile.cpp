#include "services/formats/tableaufile.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/domain/stream.h"
#include "services/formats/ziparchive.h"

#include <QCryptographicHash>
#include <QFile>
#include <QJsonDocument>
#include <QSet>
#include <QXmlStreamReader>

namespace tw {
namespace {

Error brokenArchive(const Kinds& kinds) {
    return {Fault::BadInput,
            kinds.size() > 1
                ? Tr::tr("it is cut short, or is not a packaged workbook, data source or flow.")
                : Tr::tr("it is cut short, or is not a packaged %1.").arg(stream(kinds.first()).singular.toLower())};
}

Error documentTooLarge() {
    return {Fault::BadInput, Tr::tr("its definition, not counting any extract, is over the limit of 1 GiB.")};
}

void noteElement(FileOutline& outline, QSet<std::pair<QString, QString>>& servers, const QStringList& path,
                 const QXmlStreamAttributes& attributes) {
    static const QList<QStringList> sheetPaths{{"workbook", "worksheets", "worksheet"},
                                               {"workbook", "dashboards", "dashboard"}};
    if (sheetPaths.contains(path)) {
        outline.sheets << attributes.value("name").toString();
    } else if (path.last() == u"connection" && attributes.value("class") == u"sqlproxy") {
        outline.publishedSources << attributes.value("dbname").toString();
    } else if (path.last() == u"connection" && !path.contains("extract")) {
        const FileOutline::Server server{attributes.value("server").toString(), attributes.value("port").toString()};
        if (!server.host.isEmpty() && !servers.contains({server.host, server.port})) {
            servers.insert({server.host, server.port});
            outline.servers << server;
        }
    }
}

/// Leaves out what Tableau may rewrite when it publishes a file, or gives it without its extract.
void addToGist(QCryptographicHash& gist, const QStringList& path, const QXmlStreamAttributes& attributes) {
    static const QStringList rewritten{"workbook", "datasource", "repository-location", "named-connection"};
    static const QStringList rewrittenWithin{"extract", "metadata-records", "object-graph", "thumbnails", "windows"};
    if (path.last() == u"connection") {
        gist.addData(attributes.value("class") == u"sqlproxy" ? attributes.value("dbname").toUtf8() : QByteArray());
    } else if (!rewritten.contains(path.last()) &&
               std::ranges::none_of(path, [](const QString& name) { return rewrittenWithin.contains(name); })) {
        QStringList texts;
        for (const QXmlStreamAttribute& each : attributes) {
            texts << each.qualifiedName().toString() + '=' + each.value().toString();
        }
        texts.sort();
        gist.addData((path.last() + texts.join('\n')).toUtf8());
    }
}

FileOutline outlineFrom(QIODevice& device, Kind kind) {
    const QString noun = stream(kind).singular.toLower();
    if (kind == Kind::Flow) {
        if (!QJsonDocument::fromJson(device.readAll()).isObject()) {
            throw Error(Fault::BadInput, Tr::tr("it is cut short, or is not a flow."));
        }
        return {};
    }
    QXmlStreamReader xml(&device);
    // Tableau uses prefixes that it does not always declare.
    xml.setNamespaceProcessing(false);
    FileOutline outline;
    QSet<std::pair<QString, QString>> servers;
    QCryptographicHash gist(QCryptographicHash::Sha256);
    QStringList path;
    for (bool ended = false; !ended;) {
        const QXmlStreamReader::TokenType token = path.isEmpty() ? xml.readNext() : readNextChecked(xml, path.size());
        if (token == QXmlStreamReader::StartElement) {
            path << xml.qualifiedName().toString();
            noteElement(outline, servers, path, xml.attributes());
            addToGist(gist, path, xml.attributes());
        } else if (token == QXmlStreamReader::EndElement) {
            path.removeLast();
            ended = path.isEmpty();
        } else if (token == QXmlStreamReader::Characters && !xml.isWhitespace() && !path.contains("thumbnails")) {
            gist.addData(xml.text().trimmed().toUtf8());
        }
        if ((path.isEmpty() && xml.hasError()) || (!path.isEmpty() && path.first() != kindName(kind))) {
            throw Error(Fault::BadInput, Tr::tr("it is not the XML of a %1.").arg(noun));
        }
    }
    outline.publishedSources.removeDuplicates();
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

QString readArchive(const QString& path, const Kinds& kinds, FileCheck check,
                    const std::function<void(QIODevice&)>& read) {
    const ZipArchive archive(path);
    const QList<ZipArchive::Entry>& entries = archive.entries();
    auto document = entries.end();
    for (const Kind kind : kinds) {
        if (document == entries.end()) {
            document = std::ranges::find_if(entries, [kind](const auto& each) { return isDocument(each.name, kind); });
        }
    }
    if (document == entries.end()) {
        throw brokenArchive(kinds);
    }
    if (document->size > quint64(maxDocumentBytes)) {
        throw documentTooLarge();
    }
    for (const ZipArchive::Entry& entry : check == FileCheck::Everything ? entries : QList{*document}) {
        ZipMember member(archive, entry);
        if (entry.index == document->index) {
            read(member);
        }
        if (!member.isSound()) {
            throw brokenArchive(kinds);
        }
    }
    return document->name;
}

} // namespace

FileOutline readOutline(const QString& path, Kind kind, FileCheck check) {
    FileOutline outline;
    readDocumentIn(path, {kind}, check, [&](QIODevice& device) {
        if (!path.endsWith(".hyper", Qt::CaseInsensitive)) {
            outline = outlineFrom(device, kind);
        }
    });
    return outline;
}

bool holdsAnExtract(const QString& path) {
    const auto isExtract = [](const QString& name) {
        return name.endsWith(".hyper", Qt::CaseInsensitive) || name.endsWith(".tde", Qt::CaseInsensitive);
    };
    if (QFile file(path); !file.open(QIODevice::ReadOnly) || file.peek(2) != "PK") {
        return isExtract(path);
    }
    return std::ranges::any_of(ZipArchive(path).entries(), isExtract, &ZipArchive::Entry::name);
}

QString readDocumentIn(const QString& path, const Kinds& kinds, FileCheck check,
                       const std::function<void(QIODevice&)>& read) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(Fault::BadInput, Tr::tr("it is missing or unreadable."));
    }
    if (file.peek(2) == "PK") {
        return readArchive(path, kinds, check, read);
    }
    if (file.size() > maxDocumentBytes && !path.endsWith(".hyper", Qt::CaseInsensitive)) {
        throw documentTooLarge();
    }
    read(file);
    return {};
}

QXmlStreamReader::TokenType readNextChecked(QXmlStreamReader& xml, qsizetype depth) {
    constexpr qsizetype mostDepth = 1000;
    const QXmlStreamReader::TokenType token = xml.readNext();
    if (xml.hasError()) {
        throw Error(Fault::BadInput, Tr::tr("its XML is cut short or broken at line %L1.").arg(xml.lineNumber()));
    }
    if (depth > mostDepth) {
        throw Error(Fault::BadInput, Tr::tr("its XML is nested over 1,000 levels deep."));
    }
    if (xml.characterOffset() > maxDocumentBytes) {
        throw documentTooLarge();
    }
    return token;
}

} // namespace tw
