#pragma once

#include "services/domain/values.h"
#include "services/tableau/xml.h"

#include <QUrl>

// Turning replies into records, and values into requests, as each stream's description says.
namespace tw {

/// The scheme, host and port of a URL: all that is stored of an address whose path may be a secret.
QString originOf(const QUrl& address);

/// A value that is absent or makes no sense, such as the 31st of June, is null.
Record recordFrom(const Stream& stream, const XmlNode& element);

struct Page {
    QList<Record> records;
    qint64 total = -1; ///< -1 if the reply gives none.
    int size = 0;
    int number = 0;
    /// The rows that were left out because they are not well-formed.
    int unreadable = 0;

    qsizetype rowsSent() const { return records.size() + unreadable; }
};

/// Throws Fault::Malformed if the reply is not this stream's list, so that it is never mistaken for an empty list. A
/// row that cannot be read is skipped, and the others are kept.
Page pageFrom(const Stream& stream, const QByteArray& bytes);

/// The record in a reply about one item, or null if there is none. `askedId` fills in the id, which a reply about a
/// virtual connection may omit.
Record itemFrom(const Stream& stream, const XmlNode& reply, const QString& askedId = {});
/// Whether the reply to a write confirms each of the values. A value that the reply omits is not confirmed.
bool showsAll(const Record& reply, const Values& values);
/// The reply to a write, with the columns that it omits filled in from `known`.
Record completed(Record reply, const Record& known);

/// The XML element that sets these values in a request.
XmlNode elementFor(const Stream& stream, const Values& values);

} // namespace tw
