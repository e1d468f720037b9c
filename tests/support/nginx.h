#pragma once

#include <QProcess>
#include <QTemporaryDir>
#include <QUrl>

namespace tw::test {

/// Writes a self-signed certificate and its key, as `stem`.pem and `stem`.key.
void makeCertificate(const QString& stem, const QString& subject = "IP:127.0.0.1", int days = 2);

/// A real nginx on loopback, with TLS, in front of another server.
class Nginx {
public:
    static bool isInstalled();

    /// `directives` go into the server's block, and may use the zone `pace` of 25 requests a second.
    Nginx(const QUrl& upstream, const QString& directives);
    ~Nginx();
    Q_DISABLE_COPY_MOVE(Nginx)

    QUrl url() const { return {QString("https://127.0.0.1:%1").arg(m_port)}; }
    QString caFile() const { return m_folder.filePath("server.pem"); }
    /// How many requests it has answered with this status.
    qsizetype answered(int status) const;

private:
    QTemporaryDir m_folder;
    quint16 m_port;
    QProcess m_process;
};

} // namespace tw::test
