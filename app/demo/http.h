#pragma once

#include <QMap>
#include <QStringList>

#include <functional>
#include <memory>

namespace tw::demo {

struct Call {
    QString method;
    QString path; ///< Still percent-encoded.
    QMap<QString, QString> query;
    QMap<QString, QString> headers; ///< By lower-case name.
    QByteArray body;
};

struct Answer {
    int status = 200;
    QByteArray body;
    QByteArray type = "application/xml";
    QMap<QByteArray, QByteArray> headers;
    /// The connection breaks half-way through the body.
    bool cut = false;
};

/// A server on loopback. The handler is called on several threads at once.
class HttpServer {
public:
    /// Port 0 takes a free one. With PEM files it speaks TLS. Throws if it cannot listen.
    HttpServer(int port, const QString& certificateFile, const QString& keyFile,
               std::function<Answer(const Call&)> handler);
    ~HttpServer();
    Q_DISABLE_COPY_MOVE(HttpServer)

    int port() const;

private:
    struct Running;
    std::unique_ptr<Running> m_running;
};

} // namespace tw::demo
