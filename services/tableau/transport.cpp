#include "services/tableau/transport.h"

#include "services/core/text.h"
#include "services/tableau/refusal.h"

#include <QFile>
#include <QLoggingCategory>
#include <QNetworkAccessManager>
#include <QScopeGuard>
#include <QtConcurrentRun>

#include <array>

using namespace std::chrono_literals;

namespace tw {
namespace {

Q_LOGGING_CATEGORY(logHttp, "tabwarden.http", QtWarningMsg)

/// Qt opens no more to one host, and would let the rest time out while they wait.
constexpr int connectionsPerManager = 6;
constexpr int maxRedirects = 5;
constexpr int maxTimeouts = 2;
constexpr Milliseconds firstRetryDelay = 400ms;
constexpr Milliseconds longestPause = 1h;
constexpr std::array<Milliseconds, 8> unspokenPauses{1s, 3s, 10s, 30s, 60s, 60s, 60s, 60s};
constexpr int maxPausesPerRequest = 30;
constexpr int successesPerExtraRequest = 40;

bool isSameOrigin(const QUrl& first, const QUrl& second) {
    const auto port = [](const QUrl& url) { return url.port(url.scheme() == "https" ? 443 : 80); };
    return first.scheme() == second.scheme() && first.host() == second.host() && port(first) == port(second);
}

} // namespace

Transport::Transport(Connection connection)
    : m_connection(std::move(connection)), m_gate(m_connection.parallel),
      m_lanes((m_connection.parallel + connectionsPerManager - 1) / connectionsPerManager) {}

Task<Reply> Transport::send(QUrl url, Request request, Redirects redirects) {
    if (request.isWrite) {
        requireWritable(m_connection);
    }
    int failures = 0;
    int timeouts = 0;
    int pauses = 0;
    int hops = 0;
    for (;;) {
        Exchange result =
            co_await sendOnce(url, request, request.timeout.value_or(m_connection.timeout * (1 + 3 * timeouts)));
        qCDebug(logHttp).noquote() << request.method << (request.isForeign ? url.host() : url.path()) << result.status;
        std::optional<Error> failure = result.failure;
        if (!failure && result.status / 100 == 3) {
            const QUrl target = url.resolved(result.location);
            if (request.method == "GET" && !result.location.isEmpty() && isSameOrigin(url, target) &&
                ++hops <= maxRedirects) {
                url = target;
                continue;
            }
            if (redirects == Redirects::Report) {
                co_return Reply{{}, target};
            }
            failure = Error(Fault::Redirected,
                            Tr::tr("The server redirected the request to %1, which was not followed. If "
                                   "Tableau has moved there, connect to that address.")
                                .arg(target.toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery |
                                                     QUrl::RemoveFragment)),
                            result.status);
        } else if (!failure && result.status / 100 != 2) {
            failure = refusalOf(result.status, result.body);
        } else if (!failure && request.parse) {
            const QFuture<void> parsed = QtConcurrent::run(request.parse, std::exchange(result.body, {}));
            try {
                co_await parsed;
            } catch (const Error& error) {
                failure = error;
            }
        }
        if (!failure) {
            noteSuccess();
            co_return Reply{result.body, {}};
        }

        if (failure->fault() == Fault::Throttled && !request.isForeign) {
            if (requestedWait(result.retryAfter, result.body) > longestPause || ++pauses > maxPausesPerRequest ||
                m_pausesInARow > int(unspokenPauses.size())) {
                throw Error(Fault::Throttled,
                            Tr::tr("Tableau is limiting requests for longer than Tabwarden waits. Try again later. %1")
                                .arg(concealed(*failure).message()),
                            failure->status(), failure->code());
            }
            continue;
        }
        timeouts += failure->fault() == Fault::TimedOut ? 1 : 0;
        if (request.isWrite || !failure->isTransient() || ++failures >= request.tries || timeouts >= maxTimeouts) {
            throw concealed(*failure);
        }
        const Milliseconds asked = std::min<Milliseconds>(requestedWait(result.retryAfter, {}).value_or(0ms), 1min);
        co_await sleepFor(std::max(asked, firstRetryDelay * (1 << (failures - 1))), request.stop);
    }
}

void Transport::conceal(const QString& secret) {
    if (secret.size() >= 4 && !m_secrets.contains(secret)) {
        m_secrets << secret;
    }
}

Task<Exchange> Transport::sendOnce(QUrl url, Request request, Milliseconds timeout) {
    Gate::Ticket ticket;
    // The place is given up during a pause, so that afterwards the queue's narrower width holds.
    while (!ticket || !m_pause.hasExpired()) {
        ticket.reset();
        if (!m_pause.hasExpired()) {
            co_await sleepFor(Milliseconds(m_pause.remainingTime()), request.stop);
        }
        ticket = co_await m_gate.enter(request.priority, request.stop);
    }
    Lane& lane = *std::ranges::min_element(m_lanes, {}, &Lane::busy);
    if (lane.manager == nullptr) {
        lane.manager = new QNetworkAccessManager(this);
    }
    ++lane.busy;
    const auto leave = qScopeGuard([&lane] { --lane.busy; });
    const ExchangeSettings settings{url, timeout, tls()};
    const Exchange result = co_await exchange(lane.manager, request, settings);
    if (result.status == 429 && !request.isForeign) {
        pause(result);
    }
    co_return result;
}

void Transport::pause(const Exchange& refusal) {
    const bool isNew = m_pause.hasExpired();
    if (isNew) {
        ++m_pausesInARow;
        m_successesSincePause = 0;
        m_gate.setWidth(std::max(1, m_gate.width() / 2));
    }
    const Milliseconds unspoken = unspokenPauses[std::clamp<size_t>(m_pausesInARow, 1, unspokenPauses.size()) - 1];
    const Milliseconds wait =
        std::max<Milliseconds>(requestedWait(refusal.retryAfter, refusal.body).value_or(unspoken), 100ms);
    if (wait <= longestPause && wait.count() > m_pause.remainingTime()) {
        const bool isNews = isNew || wait.count() > m_pause.remainingTime() + 1000;
        m_pause.setRemainingTime(wait, Qt::PreciseTimer);
        if (isNews) {
            emit throttled(QDateTime::currentDateTimeUtc().addMSecs(wait.count()));
        }
    }
}

void Transport::noteSuccess() {
    m_pausesInARow = 0;
    if (m_gate.width() < m_connection.parallel && ++m_successesSincePause % successesPerExtraRequest == 0) {
        m_gate.setWidth(m_gate.width() + 1);
    }
}

std::optional<QSslConfiguration> Transport::tls() {
    if (!m_tls && !m_connection.caFile.isEmpty()) {
        QFile file(m_connection.caFile);
        const auto authorities =
            file.open(QIODevice::ReadOnly) ? QSslCertificate::fromDevice(&file) : QList<QSslCertificate>();
        if (authorities.isEmpty()) {
            throw Error(Fault::BadInput,
                        Tr::tr("No certificate can be read from %1. Give a PEM file, which starts with "
                               "-----BEGIN CERTIFICATE-----.")
                            .arg(m_connection.caFile));
        }
        m_tls = QSslConfiguration::defaultConfiguration();
        m_tls->setCaCertificates(QSslConfiguration::systemCaCertificates() + authorities);
    }
    return m_tls;
}

Error Transport::concealed(const Error& error) const {
    QString message = error.message();
    for (const QString& secret : m_secrets) {
        message.replace(secret, "[secret]");
    }
    return {error.fault(), message, error.status(), error.code(), error.body()};
}

} // namespace tw
