#include "services/tableau/network.h"

#include "services/core/text.h"
#include "services/core/wholefile.h"

#include <QFile>
#include <QNetworkReply>
#include <QSslKey>

namespace tw {
namespace {

constexpr qint64 maxCertificateBytes = 4 << 20;

/// In PEM, or as Windows exports one by default.
QList<QSslCertificate> readAuthorities(const QString& path) {
    QFile file(path);
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? readAtMost(file, maxCertificateBytes) : QByteArray();
    const auto authorities = QSslCertificate::fromData(bytes, bytes.contains("-----BEGIN") ? QSsl::Pem : QSsl::Der);
    if (authorities.isEmpty()) {
        throw Error(
            Fault::BadInput,
            Tr::tr(
                "No certificate can be read from %1. Give a PEM file, which starts with -----BEGIN CERTIFICATE-----.")
                .arg(path));
    }
    return authorities;
}

void addClientCertificate(QSslConfiguration& tls, const QString& path, const QByteArray& passphrase) {
    QFile file(path);
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.peek(maxCertificateBytes) : QByteArray();
    QList<QSslCertificate> chain;
    QSslKey key;
    if (bytes.contains("-----BEGIN")) {
        chain = QSslCertificate::fromData(bytes);
        key = QSslKey(bytes, QSsl::Rsa, QSsl::Pem, QSsl::PrivateKey, passphrase);
        if (key.isNull()) {
            key = QSslKey(bytes, QSsl::Ec, QSsl::Pem, QSsl::PrivateKey, passphrase);
        }
    } else if (QSslCertificate own; !bytes.isEmpty() && bytes.size() < maxCertificateBytes &&
                                    QSslCertificate::importPkcs12(&file, &key, &own, &chain, passphrase)) {
        chain.prepend(own);
    }
    if (chain.isEmpty() || key.isNull()) {
        throw Error(Fault::BadInput,
                    Tr::tr("No client certificate with its key can be read from %1. Give a .p12 or .pfx file, or a PEM "
                           "file that holds both, and check its passphrase. On the command line, the passphrase is set "
                           "in TABWARDEN_CERTIFICATE_PASSPHRASE.")
                        .arg(path));
    }
    tls.setLocalCertificateChain(chain);
    tls.setPrivateKey(key);
}

QString tlsAdvice(const QList<QSslError>& errors) {
    for (const QSslError& error : errors) {
        if (error.error() == QSslError::CertificateExpired) {
            return Tr::tr("The certificate expired on %1. Ask the server's administrator to renew it, or check this "
                          "computer's clock.")
                .arg(error.certificate().expiryDate().date().toString(Qt::ISODate));
        }
        if (error.error() == QSslError::CertificateNotYetValid) {
            return Tr::tr("The certificate is not valid yet. Check this computer's clock.");
        }
    }
    if (errors.isEmpty()) {
        return Tr::tr("Check that the port accepts https, and whether a gateway asks for a client certificate.");
    }
    if (errors.size() == 1 && errors.first().error() == QSslError::HostNameMismatch) {
        return Tr::tr("The certificate is for another name. Use the host name that your browser shows.");
    }
    return Tr::tr("If the server's certificate comes from your company's own authority, give that authority's CA file "
                  "(in the connection's settings, or TABWARDEN_CA_FILE).");
}

} // namespace

std::optional<QSslConfiguration> tlsFor(const QString& caFile, const QString& clientCertificate,
                                        const QString& passphrase) {
    if (caFile.isEmpty() && clientCertificate.isEmpty()) {
        return std::nullopt;
    }
    QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
    if (!caFile.isEmpty()) {
        tls.setCaCertificates(QSslConfiguration::systemCaCertificates() + readAuthorities(caFile));
    }
    if (!clientCertificate.isEmpty()) {
        addClientCertificate(tls, clientCertificate, passphrase.toUtf8());
    }
    return tls;
}

QNetworkProxy proxyFor(const Route& route, const QUrl& url) {
    if (route.proxy.isEmpty()) {
        return QNetworkProxyFactory::proxyForQuery(QNetworkProxyQuery(url)).value(0);
    }
    return {route.proxy.scheme() == "socks5" ? QNetworkProxy::Socks5Proxy : QNetworkProxy::HttpProxy,
            route.proxy.host(), quint16(route.proxy.port()), route.proxy.userName(), route.proxyPassword};
}

QString proxyName(const QNetworkProxy& proxy) {
    return proxy.hostName().isEmpty() ? QString() : proxy.hostName() + ':' + QString::number(proxy.port());
}

std::optional<Error> networkFailure(const QNetworkReply& reply, int status, const QList<QSslError>& tlsErrors,
                                    const QString& proxy) {
    const QString host = reply.url().adjusted(QUrl::RemoveUserInfo).authority();
    const QString target = proxy.isEmpty() ? host : Tr::tr("%1 through the proxy %2").arg(host, proxy);
    const auto unreachable = [&](const QString& cause, const QString& advice) {
        return Error(Fault::Unreachable,
                     Tr::tr("Cannot reach %1: %2. %3")
                         .arg(target, cause,
                              proxy.isEmpty()
                                  ? advice
                                  : Tr::tr("Check the proxy in the connection's settings or, if none is set there, the "
                                           "system's proxy. On the command line, also check TABWARDEN_PROXY.")));
    };
    switch (reply.error()) {
    case QNetworkReply::NoError:
        return std::nullopt;
    case QNetworkReply::HostNotFoundError:
        return unreachable(Tr::tr("no such host"), Tr::tr("Check the address, your network and your VPN."));
    case QNetworkReply::ConnectionRefusedError:
        return unreachable(Tr::tr("the connection was refused"),
                           Tr::tr("Check the address and port, your VPN, and that the server is running."));
    case QNetworkReply::SslHandshakeFailedError:
        return Error(
            Fault::Tls,
            Tr::tr("No secure (TLS) connection to %1 could be made: %2. %3 Certificate errors are never ignored.")
                .arg(target, reply.errorString(), tlsAdvice(tlsErrors)));
    case QNetworkReply::ProxyAuthenticationRequiredError:
        return Error(Fault::Unreachable,
                     Tr::tr("Cannot reach %1: the proxy wants a user name and password, or refused those given. Enter "
                            "the proxy as user@host:port in the connection's settings, with its password. On the "
                            "command line, set TABWARDEN_PROXY and TABWARDEN_PROXY_PASSWORD.")
                         .arg(target));
    case QNetworkReply::ProxyConnectionRefusedError:
    case QNetworkReply::ProxyNotFoundError:
        return unreachable(reply.errorString(), Tr::tr("Check the system's proxy settings."));
    default:
        if (status >= 300) {
            return std::nullopt;
        }
        return Error(Fault::Broken,
                     Tr::tr("The connection to %1 broke: %2. Check your network and try again.")
                         .arg(target, reply.error() == QNetworkReply::ContentReSendError ? Tr::tr("no reply came")
                                                                                         : reply.errorString()));
    }
}

} // namespace tw
