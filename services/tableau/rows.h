#pragma once

#include "services/streams/record.h"
#include "services/tableau/xml.h"

// Turning replies into records, as each stream's description says.
namespace tw {

/// A value that is absent or makes no sense, such as the 31st of June, is null.
Record recordFrom(const Stream& stream, const XmlNode& element);

struct Page {
    QList<Record> records;
    qint64 total = -1; ///< -1 if the reply gives none.
    int size = 0;
    int number = 0;
};

/// Throws Fault::Malformed if the reply is not this stream's list, so that it is never taken for an empty one.
Page pageFrom(const Stream& stream, const QByteArray& bytes);

/// From a reply about one item. Null if it holds none.
Record itemFrom(const Stream& stream, const XmlNode& reply);

} // namespace tw
