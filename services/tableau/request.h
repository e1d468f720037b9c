#pragma once

#include "services/core/async.h"

#include <QUrl>

namespace tw {

constexpr qint64 maxReplyBytes = 64 << 20;

/// Receives a successful reply's body as it arrives, so that the body need not be held in memory.
class Sink {
public:
    virtual ~Sink() = default;
    /// Called before each try. The sink must discard what an earlier try delivered.
    virtual void restart() = 0;
    /// Returns false if the sink wants no more data.
    virtual bool take(const QByteArray& bytes) = 0;
};

struct Request {
    enum class Base {
        Site,   ///< /api/{version}/sites/{id}
        Api,    ///< /api/{version}
        Server, ///< Nothing before the path.
    };

    QByteArray method = "GET";
    Base base = Base::Site;
    /// Percent-encoded; see `pathSegment`.
    QString path;
    /// Not encoded.
    QList<std::pair<QString, QString>> query;
    QList<std::pair<QByteArray, QByteArray>> headers;
    QByteArray body;
    bool json = false;
    /// Set this only if the body is neither JSON nor XML.
    QByteArray contentType;
    /// The address is a secret, and is not Tableau's: it is never logged, and a 429 is not waited out.
    bool isForeign = false;
    /// The request changes the site, so it is never resent unless Tableau is known to have rejected it.
    bool isWrite = false;
    int tries = 5;
    /// The caller can retry with a smaller request, so a gateway's time-out is retried no more often than our own.
    bool canBeSmaller = false;
    /// Replaces the connection's timeout, for calls that make Tableau render something.
    std::optional<Milliseconds> timeout;
    Priority priority = Priority::Interactive;
    std::stop_token stop;
    std::shared_ptr<Sink> sink;
    /// Reports the progress of the upload or, with a sink, of the download. The total is -1 if it is not known.
    std::function<void(qint64 done, qint64 total)> onBytes;
    /// Runs on a worker thread with a successful reply's body. If it throws Fault::Malformed, a read request is
    /// retried; that is how a compressed reply that was cut short is caught.
    std::function<void(const QByteArray&)> parse;
};

struct Reply {
    QByteArray body;
    /// The target of a redirect that was not followed, for a request that allows that.
    QUrl elsewhere;
};

/// "/" and the text, encoded so that it stays one segment.
QString pathSegment(const QString& text);

/// `path` is encoded already.
QUrl urlOf(const QUrl& server, const QString& path, const QList<std::pair<QString, QString>>& query = {});

struct Part {
    QByteArray name;
    /// Empty for a part that is not a file.
    QString fileName;
    QByteArray type;
    /// The size of the content that `append` adds to the body. It must be given so that the body is allocated only
    /// once.
    qsizetype size = 0;
    std::function<void(QByteArray& body)> append;

    static Part of(const QByteArray& name, const QByteArray& type, const QByteArray& content,
                   const QString& fileName = {});
};

/// Gives the request a multipart body. Tableau expects the subtype "mixed", and no quotes around the boundary.
void setParts(Request& request, const QByteArray& subtype, const QList<Part>& parts);

} // namespace tw
