#pragma once

#include "services/tableau/session.h"
#include "services/transfer/batch.h"

namespace tw {

/// A file that can be published.
struct Publishable {
    QString path;
    QString kind;   ///< "workbook", "datasource" or "flow".
    QString suffix; ///< In lower case.
    qint64 size = 0;

    /// Looks at its name and at its start or end. Throws Fault::BadInput, naming what is wrong.
    static Publishable check(const QString& path);
};

/// The request that publishes the file, with `payload` as its description. A file too large for one request is
/// uploaded first, in chunks; that changes nothing on the site, and its failure is Fault::Refused.
Task<Request> preparePublish(Session* session, Publishable file, QByteArray payload, OnProgress onBytes,
                             std::stop_token stop);

} // namespace tw
