#include "services/transfer/upload.h"

#include "services/core/text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QXmlStreamReader>

namespace tw {
namespace {

/// Tableau takes 64 MB in one request, the envelope included.
constexpr qint64 maxSingleBytes = 63'000'000;
constexpr qint64 usualChunkBytes = 8 << 20;
constexpr int uploadTries = 3;
constexpr qint64 zipDirectoryBytes = 4 << 20;
constexpr std::chrono::minutes uploadTimeout{10};

Part filePart(const QByteArray& name, const Publishable& what, qint64 offset, qint64 size) {
    return {
        name, "file." + what.suffix, "application/octet-stream", size, [=](QByteArray& body) {
            QFile file(what.path);
            body.resize(body.size() + size);
            if (!file.open(QIODevice::ReadOnly) || file.size() != what.size || !file.seek(offset) ||
                file.read(body.end() - size, size) != size) {
                throw Error(
                    Fault::Refused,
                    Tr::tr("%1 changed, or cannot be read any more. Nothing was published; try again.").arg(what.path));
            }
        }};
}

Task<QString> uploadInChunks(Session* session, Publishable file, OnProgress onBytes, std::stop_token stop) {
    const Request begin{.method = "POST", .path = "/fileUploads", .isWrite = true, .stop = stop};
    const XmlNode reply = co_await session->xml(begin);
    const QString id = reply.child("fileUpload").attribute("uploadSessionId");
    if (id.isEmpty()) {
        throw Error(Fault::Malformed, Tr::tr("The reply holds no upload."));
    }
    const qint64 mostChunks = reply.child("fileUpload").attribute("maxFileChunkCount").toLongLong();
    const qint64 chunk = std::max(usualChunkBytes, mostChunks > 0 ? file.size / mostChunks + 1 : 0);
    for (qint64 offset = 0; offset < file.size; offset += chunk) {
        // The id's colons go as they are.
        Request request{.method = "PUT",
                        .path = "/fileUploads" + pathSegment(id).replace("%3A", ":"),
                        .isWrite = true,
                        .timeout = uploadTimeout,
                        .stop = stop};
        if (onBytes) {
            request.onBytes = [=](qint64 done, qint64) { onBytes(std::min(offset + done, file.size), file.size); };
        }
        setParts(request, "mixed",
                 {Part::of("request_payload", "text/xml", {}),
                  filePart("tableau_file", file, offset, std::min(chunk, file.size - offset))});
        co_await session->send(request);
    }
    co_return id;
}

} // namespace

Publishable Publishable::check(const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    const auto refuse = [&path](const QString& reason) {
        return Error(Fault::BadInput, Tr::tr("%1 cannot be published: %2").arg(QDir::toNativeSeparators(path), reason));
    };
    QFile file(path);
    if (!QStringList{"twb", "twbx", "tds", "tdsx", "hyper", "tfl", "tflx"}.contains(suffix)) {
        throw refuse(Tr::tr("its name must end in .twb, .twbx, .tds, .tdsx, .hyper, .tfl or .tflx."));
    }
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly) || file.size() == 0) {
        throw refuse(Tr::tr("it is missing, empty or unreadable. Check the path."));
    }
    const Publishable checked{QFileInfo(path).absoluteFilePath(),
                              suffix.startsWith("twb") ? "workbook"
                                                       : (suffix.startsWith("tfl") ? "flow" : "datasource"),
                              suffix, file.size()};
    if (checked.kind == "flow") {
        return checked;
    }
    if (suffix.endsWith('x')) {
        const bool startsAsZip = file.read(2) == "PK";
        file.seek(std::max<qint64>(0, file.size() - zipDirectoryBytes));
        const QByteArray directory = file.readAll().toLower();
        if (!startsAsZip || !directory.contains("pk\x05\x06") ||
            !directory.contains('.' + suffix.chopped(1).toLatin1())) {
            throw refuse(Tr::tr("it is cut short, or is no packaged %1. Save it again from Tableau Desktop.")
                             .arg(lookOf(checked.kind).singular.toLower()));
        }
    } else if (QXmlStreamReader xml(&file);
               suffix != "hyper" && (!xml.readNextStartElement() || xml.name() != checked.kind)) {
        throw refuse(Tr::tr("it is not the XML of a %1. If it is a packaged one, end its name in .%2x.")
                         .arg(lookOf(checked.kind).singular.toLower(), suffix));
    }
    return checked;
}

Task<Request> preparePublish(Session* session, Publishable file, QByteArray payload, OnProgress onBytes,
                             std::stop_token stop) {
    Request request{.method = "POST",
                    .path = findKind(file.kind)->path,
                    .query = {{file.kind + "Type", file.suffix}},
                    .timeout = uploadTimeout,
                    .stop = stop};
    QList<Part> parts{Part::of("request_payload", "text/xml", payload)};
    if (file.size <= maxSingleBytes) {
        parts << filePart("tableau_" + file.kind.toLatin1(), file, 0, file.size);
        request.onBytes = onBytes;
    }
    // After a chunk of unknown fate there is no going on, only starting over.
    for (int tries = 1; file.size > maxSingleBytes; ++tries) {
        const auto [id, error] = co_await attempt(uploadInChunks(session, file, onBytes, stop));
        if (!error) {
            request.query.emplace_back("uploadSessionId", id);
            break;
        }
        if (!error->isTransient() || tries == uploadTries) {
            throw Error(Fault::Refused,
                        Tr::tr("The upload did not finish, so nothing was published. %1").arg(error->message()));
        }
    }
    setParts(request, "mixed", parts);
    co_return request;
}

} // namespace tw
