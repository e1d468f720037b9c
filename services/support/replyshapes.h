#pragma once

#include "services/domain/rules.h"
#include "services/domain/stream.h"

namespace tw {

// Comparing replies with what is expected of them, in words that hold nothing of the site's own.

struct Remarks {
    /// What would make an answer wrong or incomplete.
    QStringList differences;
    QStringList notes;
    bool hadNothingToTry = false;
};

/// A list or one item.
Remarks remarksOnRows(const Stream& stream, const QByteArray& bytes, bool isList);
Remarks remarksOnRules(const Rules& rules);
Remarks remarksOnGraphql(const QString& query, const QJsonObject& reply);

} // namespace tw
