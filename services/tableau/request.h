#pragma once

#include "services/core/async.h"

#include <QUrl>

namespace tw {

constexpr qint64 maxReplyBytes = 64 << 20;

/// Takes a successful reply's body as it arrives, instead of having it held in memory.
class Sink {
public:
    virtual ~Sink() = default;
    /// Called before each try, so it must forget what an earlier one delivered.
    virtual void restart() = 0;
    /// Returns false when it has had enough.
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
    /// If it is neither JSON nor XML.
    QByteArray contentType;
    /// The address is a secret, and is not Tableau's: it is never logged, and a 429 is not waited out.
    bool isForeign = false;
    /// It changes the site, so it is never sent again unless Tableau is known to have turned it away.
    bool isWrite = false;
    int tries = 5;
    /// The caller can ask for less at a time, so a gateway's time-out is given up on as soon as our own.
    bool canBeSmaller = false;
    /// Replaces the connection's timeout, for calls that make Tableau render something.
    std::optional<Milliseconds> timeout;
    Priority priority = Priority::Interactive;
    std::stop_token stop;
    std::shared_ptr<Sink> sink;
    /// Of the body on its way out or, with a sink, of the reply. The total is -1 if it is not known.
    std::function<void(qint64 done, qint64 total)> onBytes;
    /// Runs on a worker thread with a successful reply's body. Throwing Fault::Malformed gets a read tried again,
    /// which is how a compressed reply that was cut short is caught.
    std::function<void(const QByteArray&)> parse;
};

struct Reply {
    QByteArray body;
    /// Where a redirect pointed that was not followed, for a request that allows that.
    QUrl elsewhere;
};

/// "/" and the text, encoded so that it stays one segment.
QString pathSegment(const QString& text);

/// `path` is encoded already.
QUrl urlOf(const QUrl& server, const QString& path, const QList<std::pair<QString, QString>>& query = {});

struct Part {
    QByteArray name;
    /// Empty for a part that is no file.
    QString fileName;
    QByteArray type;
    /// Appends the content, whose size must be given so that the body is allocated once.
    qsizetype size = 0;
    std::function<void(QByteArray& body)> append;

    static Part of(const QByteArray& name, const QByteArray& type, const QByteArray& content,
                   const QString& fileName = {});
};

/// Gives the request a multipart body. Tableau takes the subtype "mixed", and no quotes around the boundary.
void setParts(Request& request, const QByteArray& subtype, const QList<Part>& parts);

} // namespace tw
