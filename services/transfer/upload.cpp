#include "services/transfer/upload.h"

#include "services/core/text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QtConcurrentRun>

namespace tw {
namespace {

/// Tableau takes 64 MB in one request, the envelope included.
constexpr qint64 maxSingleBytes = 63'000'000;
constexpr qint64 usualChunkBytes = 8 << 20;
constexpr qint64 smallestChunkBytes = 256 << 10;
constexpr int uploadTries = 3;
constexpr std::chrono::minutes uploadTimeout{10};

Error unpublishable(const QString& path, const QString& reason) {
    return {Fault::BadInput, Tr::tr("%1 cannot be published: %2").arg(QDir::toNativeSeparators(path), reason)};
}

Part filePart(const QByteArray& name, const Publishable& what, qint64 offset, qint64 size) {
    return {
        name, "file." + what.suffix, "application/octet-stream", size, [=](QByteArray& body) {
            QFile file(what.path);
            body.resize(body.size() + size);
            if (!file.open(QIODevice::ReadOnly) || file.size() != what.size || !file.seek(offset) ||
                file.read(body.end() - size, size) != size) {
                throw Error(
                    Fault::Refused,
                    Tr::tr("%1 changed during the upload, or can no longer be read. Nothing was published; try again.")
                        .arg(what.path));
            }
        }};
}

Task<QString> uploadInChunks(Session* session, Publishable file, qint64 chunkBytes, OnProgress onBytes,
                             std::stop_token stop) {
    const Request begin{.method = "POST", .path = "/fileUploads", .isWrite = true, .stop = stop};
    const XmlNode reply = co_await session->xml(begin);
    const QString id = reply.child("fileUpload").attribute("uploadSessionId");
    if (id.isEmpty()) {
        throw Error(Fault::Malformed, Tr::tr("Tableau's reply contains no upload session."));
    }
    const qint64 mostChunks = reply.child("fileUpload").attribute("maxFileChunkCount").toLongLong();
    const qint64 chunk = std::max(chunkBytes, mostChunks > 0 ? file.size / mostChunks + 1 : 0);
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

/// After a chunk of unknown fate there is no going on, only starting over. Returns the upload's id.
Task<QString> uploadUntilWhole(Session* session, Publishable file, OnProgress onBytes, std::stop_token stop) {
    qint64 chunkBytes = std::clamp(file.size / 2, smallestChunkBytes, usualChunkBytes);
    for (int failures = 0;;) {
        const auto [id, error] = co_await attempt(uploadInChunks(session, file, chunkBytes, onBytes, stop));
        if (!error) {
            co_return id;
        }
        if (error->status() == 413 && chunkBytes > smallestChunkBytes) {
            chunkBytes = std::max(chunkBytes / 2, smallestChunkBytes);
        } else if (!error->isTransient() || ++failures == uploadTries) {
            throw Error(Fault::Refused,
                        Tr::tr("The upload did not finish, so nothing was published. %1").arg(error->message()));
        }
    }
}

} // namespace

Publishable Publishable::named(const QString& path) {
    static const QHash<QString, Kind> kinds{
        {"twb", Kind::Workbook},     {"twbx", Kind::Workbook}, {"tds", Kind::Datasource}, {"tdsx", Kind::Datasource},
        {"hyper", Kind::Datasource}, {"tfl", Kind::Flow},      {"tflx", Kind::Flow}};
    const QFileInfo file(path);
    const QString suffix = file.suffix().toLower();
    if (!kinds.contains(suffix)) {
        throw unpublishable(path, Tr::tr("its name must end in .twb, .twbx, .tds, .tdsx, .hyper, .tfl or .tflx."));
    }
    if (!file.isFile() || !file.isReadable() || file.size() == 0) {
        throw unpublishable(path, Tr::tr("it is missing, empty or unreadable. Check the path."));
    }
    return {file.absoluteFilePath(), kinds[suffix], suffix, file.size()};
}

Task<Publishable> Publishable::check(QString path) {
    const auto checking = QtConcurrent::run([path] {
        Publishable checked = named(path);
        QFile file(path);
        const bool isPackaged = file.open(QIODevice::ReadOnly) && file.peek(2) == "PK";
        // A flow is a zip file under either suffix.
        if (checked.kind != Kind::Flow && checked.suffix != "hyper" && isPackaged != checked.suffix.endsWith('x')) {
            throw unpublishable(
                path, isPackaged ? Tr::tr("it is a packaged file. End its name in .%1x.").arg(checked.suffix)
                                 : Tr::tr("it is not a packaged file. If it is plain XML, end its name in .%1.")
                                       .arg(checked.suffix.chopped(1)));
        }
        try {
            checked.outline = readOutline(path, checked.kind);
        } catch (const Error& error) {
            throw unpublishable(path, error.message() + ' ' + Tr::tr("Save it again from Tableau."));
        }
        return checked;
    });
    co_return co_await checking;
}

Task<Request> preparePublish(Session* session, Publishable file, QByteArray payload, Chunking chunking,
                             OnProgress onBytes, std::stop_token stop) {
    Request request{.method = "POST",
                    .path = stream(file.kind).path,
                    .query = {{kindName(file.kind) + "Type", file.suffix}},
                    .timeout = uploadTimeout,
                    .stop = stop};
    QList<Part> parts{Part::of("request_payload", "text/xml", payload)};
    if (file.size <= maxSingleBytes && chunking == Chunking::IfLarge) {
        parts << filePart("tableau_" + kindName(file.kind).toLatin1(), file, 0, file.size);
        request.onBytes = onBytes;
    } else {
        const QString id = co_await uploadUntilWhole(session, file, onBytes, stop);
        request.query.emplace_back("uploadSessionId", id);
    }
    setParts(request, "mixed", parts);
    co_return request;
}

} // namespace tw
