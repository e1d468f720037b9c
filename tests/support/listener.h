#pragma once

#include <QHostAddress>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>
#include <QUrl>

namespace tw::test {

/// Notes the first line of each request, sends `reply` and hangs up.
class Listener : public QTcpServer {
public:
    explicit Listener(const QByteArray& reply = {}) {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this, reply] {
            QTcpSocket* socket = nextPendingConnection();
            connect(
                socket, &QTcpSocket::readyRead, this,
                [this, socket, reply] {
                    lines << QString::fromLatin1(socket->readLine()).trimmed();
                    QTimer::singleShot(50, socket, [socket, reply] {
                        socket->write(reply);
                        socket->disconnectFromHost();
                    });
                },
                Qt::SingleShotConnection);
        });
    }

    QUrl url() const { return {QString("http://127.0.0.1:%1").arg(serverPort())}; }

    QStringList lines;
};

} // namespace tw::test
