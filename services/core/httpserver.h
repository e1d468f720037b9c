#pragma once

#include <QMap>
#include <QStringList>

#include <functional>
#include <memory>

namespace tw {

struct Call {
    QString method;
    QString path; ///< Still percent-encoded.
    QMap<QString, QString> query;
    QMap<QString, QString> headers; ///< By lower-case name.
    QByteArray body;
};

struct Response {
    int status = 200;
    QByteArray body;
    QByteArray type = "application/xml";
    QMap<QByteArray, QByteArray> headers;
    /// The length to announce, if the body is only the start of the reply. The connection then ends after the body.
    qsizetype wholeLength = 0;
};

/// A small HTTP server. Its handler is called on several threads at once.
class HttpServer {
public:
    struct Options {
        QString host = "127.0.0.1";
        /// 0 picks a free port.
        int port = 0;
        /// Each kept-alive connection occupies one thread.
        int threads = 4;
        /// An idle connection is closed after this long, and may delay the destructor by as much.
        int keepAliveSeconds = 1;
        /// A longer body is answered with 413, and is not read to its end.
        qsizetype maxBodyBytes = 1 << 16;
        /// If these PEM files are given, the server uses TLS.
        QString certificateFile;
        QString keyFile;
    };

    /// Throws if it cannot listen.
    HttpServer(const Options& options, std::function<Response(const Call&)> handler);
    ~HttpServer();
    Q_DISABLE_COPY_MOVE(HttpServer)

    int port() const;

private:
    struct Running;
    std::unique_ptr<Running> m_running;
};

} // namespace tw
