#include "services/tableau/exchange.h"

#include "services/core/text.h"
#include "services/tableau/network.h"

#include <QBuffer>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

namespace tw {
namespace {

/// A reply that trickles is given this many times the silence timeout in all, unless it streams to a sink.
constexpr int deadlineFactor = 10;
/// The most that waits in memory for a slow disk.
constexpr qint64 sinkBufferBytes = 4 << 20;

/// Qt sends a request again when the connection drops, unless it cannot rewind the body.
class OnceOnlyBody : public QIODevice {
public:
    explicit OnceOnlyBody(QByteArray bytes) : m_bytes(std::move(bytes)) { open(ReadOnly | Unbuffered); }
    bool isSequential() const override { return true; }
    bool reset() override { return false; }
    qint64 bytesAvailable() const override { return m_bytes.size() - m_sent; }

protected:
    qint64 readData(char* data, qint64 maxSize) override {
        const qint64 size = std::min(maxSize, bytesAvailable());
        std::copy_n(m_bytes.constData() + m_sent, size, data);
        m_sent += size;
        return size > 0 ? size : -1;
    }
    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

private:
    QByteArray m_bytes;
    qint64 m_sent = 0;
};

QNetworkReply* start(QNetworkAccessManager& manager, const Request& request, const ExchangeSettings& settings) {
    QNetworkRequest outgoing(settings.url);
    outgoing.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    // The queue's arithmetic and the guard against resending both rest on HTTP/1.1.
    outgoing.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    // Servers close idle connections, Apache after five seconds. A write sent at that moment would get no reply.
    outgoing.setAttribute(QNetworkRequest::ConnectionCacheExpiryTimeoutSecondsAttribute, 2);
    outgoing.setDecompressedSafetyCheckThreshold(2 * maxReplyBytes);
    outgoing.setHeader(QNetworkRequest::UserAgentHeader, "Tabwarden/" TABWARDEN_VERSION);
    outgoing.setRawHeader("Accept", request.json ? "application/json" : "*/*");
    if (request.sink) {
        // Qt takes a compressed reply that was cut short for a whole one, and a file has no parser to notice.
        outgoing.setRawHeader("Accept-Encoding", "identity");
    }
    for (const auto& [name, value] : request.headers) {
        outgoing.setRawHeader(name, value);
    }
    if (settings.tls) {
        outgoing.setSslConfiguration(*settings.tls);
    }
    if (request.method == "GET") {
        return manager.get(outgoing);
    }
    outgoing.setHeader(QNetworkRequest::ContentTypeHeader,
                       request.contentType.isEmpty() ? QByteArray(request.json ? "application/json" : "application/xml")
                                                     : request.contentType);
    outgoing.setHeader(QNetworkRequest::ContentLengthHeader, request.body.size());
    outgoing.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
    auto* body = new OnceOnlyBody(request.body);
    QNetworkReply* reply = manager.sendCustomRequest(outgoing, request.method, body);
    body->setParent(reply);
    return reply;
}

} // namespace

Task<Exchange> exchange(QNetworkAccessManager* manager, Request request, ExchangeSettings settings) {
    throwIfStopped(request.stop);
    if (request.sink) {
        request.sink->restart();
    }
    const std::unique_ptr<QNetworkReply> reply(start(*manager, request, settings));
    Exchange result;
    bool ended = false;
    const Latch finished;
    const auto end = [&](const std::optional<Error>& failure) {
        if (!std::exchange(ended, true)) {
            result.failure = failure;
            finished.open();
        }
    };

    QTimer silence;
    QTimer deadline;
    const auto timeOut = [&] {
        const QString host = settings.url.adjusted(QUrl::RemoveUserInfo).authority();
        end(Error(Fault::TimedOut,
                  Tr::tr("%1 did not answer in time (%2 s). It may be overloaded or unreachable; try again later.")
                      .arg(settings.proxy.isEmpty() ? host : Tr::tr("%1, or the proxy %2,").arg(host, settings.proxy),
                           QString::number(double(settings.timeout.count()) / 1000))));
    };
    QObject::connect(&silence, &QTimer::timeout, &silence, timeOut);
    QObject::connect(&deadline, &QTimer::timeout, &deadline, timeOut);
    silence.start(settings.timeout);
    if (!request.sink) {
        deadline.start(settings.timeout * deadlineFactor);
    }

    const auto receive = [&] {
        if (ended) {
            return;
        }
        silence.start();
        result.status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        try {
            if (request.sink && result.status / 100 == 2) {
                if (reply->header(QNetworkRequest::ContentTypeHeader).toString().startsWith("text/html")) {
                    throw Error(Fault::Malformed, Tr::tr("The server sent a web page instead of the file. A proxy or "
                                                         "gateway may be in the way; try again."));
                }
                if (!request.sink->take(reply->readAll())) {
                    end(std::nullopt);
                }
                return;
            }
            // In pieces, since a small compressed reply can be huge.
            for (QByteArray piece; !(piece = reply->read(1 << 18)).isEmpty();) {
                result.body += piece;
                if (result.body.size() > maxReplyBytes) {
                    throw Error(
                        Fault::OverLimit,
                        Tr::tr("The reply is larger than the limit of %1 MB. Check the server address and any proxy.")
                            .arg(maxReplyBytes >> 20));
                }
            }
        } catch (const Error& error) {
            end(error);
        }
    };
    if (request.sink) {
        reply->setReadBufferSize(sinkBufferBytes);
    }
    QObject::connect(reply.get(), request.sink ? &QNetworkReply::downloadProgress : &QNetworkReply::uploadProgress,
                     &silence, [&](qint64 done, qint64 total) {
                         if (!ended) {
                             silence.start();
                         }
                         if (!ended && request.onBytes) {
                             request.onBytes(done, total);
                         }
                     });
    QObject::connect(reply.get(), &QNetworkReply::readyRead, &silence, receive);
    QList<QSslError> tlsErrors;
    QObject::connect(reply.get(), &QNetworkReply::sslErrors, &silence,
                     [&](const QList<QSslError>& errors) { tlsErrors = errors; });
    QObject::connect(reply.get(), &QNetworkReply::finished, &silence, [&] {
        receive();
        end(networkFailure(*reply, result.status, tlsErrors, settings.proxy));
    });
    const auto cancel = [&] { end(std::nullopt); };
    const std::stop_callback onStop(request.stop, cancel);

    co_await finished.opened();
    result.date =
        QDateTime::fromString(QString::fromLatin1(reply->rawHeader("Date")).replace("GMT", "+0000"), Qt::RFC2822Date);
    result.retryAfter = reply->rawHeader("Retry-After");
    result.validationCode = reply->rawHeader("validation_code").toInt();
    result.location = reply->attribute(QNetworkRequest::RedirectionTargetAttribute).toUrl();
    reply->abort();
    throwIfStopped(request.stop);
    co_return result;
}

} // namespace tw
