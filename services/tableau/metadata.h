#pragma once

// Asking the Metadata API, and understanding its errors.

#include "services/tableau/session.h"

#include <QJsonObject>

namespace tw {

struct MetadataReply {
    QJsonObject json;
    /// Roughly what counts towards the node limit.
    qsizetype objects = 0;
};

/// Sends one query, and waits out throttling. The reply may hold errors, with or without data. Throws
/// Fault::Unavailable if the API is off.
Task<MetadataReply> askMetadata(Session* session, QString query, QJsonObject variables, Priority priority,
                                std::stop_token stop);

/// What the errors of a reply mean for its data.
struct Judgement {
    /// By rising weight.
    enum class Verdict {
        Usable,
        Passing, ///< The same query may work next time.
        Cut,     ///< A smaller one may.
        Throttled,
        Undefined, ///< The server's schema lacks something that was asked for.
        Invalid,
        Denied,
        Off,
    };
    Verdict verdict = Verdict::Usable;
    /// Tableau's words, or advice.
    QString message;
    /// Why usable data may lack something.
    QStringList doubts;
    int nodeLimit = 0;
};

Judgement judge(const QJsonObject& reply);

} // namespace tw
