#pragma once

#include "services/domain/rules.h"
#include "services/domain/stream.h"

namespace tw {

// How a reply compares with what is expected, in words that contain none of the site's own data.

struct Remarks {
    /// Differences that would make an answer wrong or incomplete.
    QStringList differences;
    QStringList notes;
    bool hadNothingToTry = false;
};

/// Checks a reply that holds a list or, unless `isList`, one item.
Remarks remarksOnRows(const Stream& stream, const QByteArray& bytes, bool isList);
Remarks remarksOnRules(const Rules& rules);
Remarks remarksOnGraphql(const QString& query, const QJsonObject& reply);

} // namespace tw
