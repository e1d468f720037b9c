#pragma once

#include "services/domain/values.h"
#include "services/tableau/xml.h"

#include <QUrl>

// Turning replies into records, and values into requests, as each stream's description says.
namespace tw {

/// All that is kept of an address whose path may be a secret.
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

/// Throws Fault::Malformed if the reply is not this stream's list, so that it is never taken for an empty one. A row
/// that cannot be read does not cost the others.
Page pageFrom(const Stream& stream, const QByteArray& bytes);

/// From a reply about one item. Null if it holds none. That about a virtual connection may not repeat its id.
Record itemFrom(const Stream& stream, const XmlNode& reply, const QString& askedId = {});
/// Whether the reply to a write spells out each of the values. One that it leaves out proves nothing.
bool showsAll(const Record& reply, const Values& values);
/// The reply to a write, with what it leaves out taken from what was known.
Record completed(Record reply, const Record& known);

/// The request's element for the values.
XmlNode elementFor(const Stream& stream, const Values& values);

} // namespace tw
