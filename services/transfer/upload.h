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

    // Each throws Fault::BadInput, naming what is wrong.
    /// Looks only at its name and size, and leaves the outline empty.
    static Publishable named(const QString& path);
    /// Also reads its document, off the calling thread.
    static Task<Publishable> check(QString path);
};

enum class Chunking {
    IfLarge,
    Always, ///< For when a gateway has refused the file in one piece.
};

/// The request that publishes the file, with `payload` as its description. A file too large for one request is
/// uploaded first, in chunks; that changes nothing on the site, and its failure is Fault::Refused.
Task<Request> preparePublish(Session* session, Publishable file, QByteArray payload, Chunking chunking,
                             OnProgress onBytes, std::stop_token stop);

} // namespace tw
