#pragma once

#include "services/formats/tableaufile.h"
#include "services/tableau/session.h"
#include "services/transfer/batch.h"

namespace tw {

/// A file that can be published.
struct Publishable {
    QString path;
    Kind kind{};
    QString suffix; ///< In lower case.
    qint64 size = 0;
    FileOutline outline;

    // `named` and `check` throw Fault::BadInput, saying what is wrong with the file.
    /// Checks only the file's name and size, and leaves the outline empty.
    static Publishable named(const QString& path);
    /// Like `named`, but also reads the file's outline, off the calling thread.
    static Task<Publishable> check(QString path);
};

enum class Chunking {
    IfLarge,
    Always, ///< For when a gateway has refused the file in one piece.
};

/// Builds the request that publishes the file, with `payload` as its XML description. A file too large for one request
/// is first uploaded in chunks. That upload changes nothing on the site, and throws Fault::Refused if it fails.
Task<Request> preparePublish(Session* session, Publishable file, QByteArray payload, Chunking chunking,
                             OnProgress onBytes, std::stop_token stop);

} // namespace tw
