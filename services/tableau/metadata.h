#pragma once

// Asking the Metadata API, and understanding its errors.

#include "services/tableau/session.h"

#include <QJsonObject>

namespace tw {

struct MetadataReply {
    QJsonObject json;
    /// Roughly how many nodes of the reply count towards Tableau's node limit.
    qsizetype objects = 0;
};

/// Sends one query, and waits out throttling. The reply may hold errors, with or without data. Throws
/// Fault::Unavailable if the API is off.
Task<MetadataReply> askMetadata(Session* session, QString query, QJsonObject variables, Priority priority,
                                std::stop_token stop);

/// What the errors of a reply mean for its data.
struct Judgement {
    /// From least to most serious.
    enum class Verdict {
        Usable,
        Passing, ///< A temporary error: the same query may work next time.
        Cut,     ///< Tableau hit a node or time limit: a smaller query may work.
        Throttled,
        Undefined, ///< The server's schema lacks something that was asked for.
        Invalid,
        Denied,
        Off,
    };
    Verdict verdict = Verdict::Usable;
    /// Tableau's error message, or advice for the user.
    QString message;
    /// Reasons why usable data may still be incomplete.
    QStringList doubts;
    int nodeLimit = 0;
};

Judgement judge(const QJsonObject& reply);

} // namespace tw
