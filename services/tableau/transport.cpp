#include "services/tableau/transport.h"

#include "services/core/log.h"
#include "services/core/text.h"
#include "services/tableau/network.h"
#include "services/tableau/refusal.h"

#include <QNetworkAccessManager>
#include <QScopeGuard>
#include <QtConcurrentRun>

using namespace std::chrono_literals;

namespace tw {
namespace {

constexpr int maxRedirects = 5;
constexpr int maxTimeouts = 2;
constexpr Milliseconds firstRetryDelay = 400ms;
constexpr int maxPausesPerRequest = 30;

bool isSameOrigin(const QUrl& first, const QUrl& second) {
    const auto port = [](const QUrl& url) { return url.port(url.scheme() == "https" ? 443 : 80); };
    return first.scheme() == second.scheme() && first.host() == second.host() && port(first) == port(second);
}

} // namespace

Transport::Transport(Connection connection) : m_connection(std::move(connection)), m_throttle(m_connection.parallel) {}

Transport::Transport(const Route& route) : Transport(Connection{.caFile = route.caFile, .proxy = route.proxy}) {
    setSecrets({.proxy = route.proxyPassword});
}

void Transport::setSecrets(const Secrets& secrets) {
    m_secrets = secrets;
    m_proxies.clear();
    m_tls.reset();
    for (const QString& secret : {secrets.signIn, secrets.cloudManager, secrets.proxy, secrets.certificate}) {
        m_redactor.add(secret);
    }
}

Task<Reply> Transport::send(QUrl url, Request request, Redirects redirects) {
    if (request.isWrite) {
        requireWritable(m_connection);
    }
    int failures = 0;
    int timeouts = 0;
    int pauses = 0;
    int hops = 0;
    for (;;) {
        const qint64 successesBefore = m_throttle.successes();
        Exchange result =
            co_await sendOnce(url, request, request.timeout.value_or(m_connection.timeout * (1 + 3 * timeouts)));
        qCDebug(logHttp).noquote() << request.method
                                   << (request.isForeign ? "elsewhere" : url.path().section("/tags/", 0, 0))
                                   << result.status << (result.failure ? codesOf(*result.failure) : QString());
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
                            Tr::tr("The server redirected the request to %1, and Tabwarden did not follow the "
                                   "redirect. If Tableau has moved there, connect to that address.")
                                .arg(target.toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery |
                                                     QUrl::RemoveFragment)),
                            result.status);
        } else if (!failure && result.status / 100 != 2) {
            failure = refusal(url, result);
        } else if (!failure && request.parse) {
            const QFuture<void> parsed = QtConcurrent::run(request.parse, std::exchange(result.body, {}));
            try {
                co_await parsed;
            } catch (const std::exception& exception) {
                failure = errorFrom(exception);
            }
        }
        if (!failure) {
            m_throttle.noteSuccess();
            co_return Reply{result.body, {}};
        }

        qCDebug(logHttp).noquote() << "That failed:" << codesOf(*failure) << "after" << failures << "failures and"
                                   << pauses << "pauses";
        if (failure->fault() == Fault::Throttled && !request.isForeign) {
            if (failure->retryAfter() > Throttle::longestPause || ++pauses > maxPausesPerRequest ||
                m_throttle.hasGivenUp()) {
                throw Error(
                    Fault::Throttled,
                    Tr::tr("Tableau is limiting requests for longer than Tabwarden can wait. Try again later. %1")
                        .arg(concealed(*failure).message()),
                    failure->status(), failure->code());
            }
            continue;
        }
        // While other requests get through, the server is not down, and this one only has to wait its turn.
        if (failure->isGatewayBusy() && !request.isWrite && request.tries > 1 &&
            m_throttle.successes() > successesBefore && ++pauses <= maxPausesPerRequest) {
            continue;
        }
        timeouts += failure->fault() == Fault::TimedOut || (failure->status() == 504 && request.canBeSmaller) ? 1 : 0;
        if (request.isWrite || !failure->isTransient() || ++failures >= request.tries || timeouts >= maxTimeouts) {
            throw concealed(*failure);
        }
        const Milliseconds asked = std::min<Milliseconds>(requestedWait(result.retryAfter, {}).value_or(0ms), 1min);
        co_await sleepFor(std::max(asked, firstRetryDelay * (1 << (failures - 1))), request.stop);
    }
}

Task<Exchange> Transport::sendOnce(QUrl url, Request request, Milliseconds timeout) {
    const Gate::Ticket ticket = co_await m_throttle.enter(request.priority, request.stop);
    QNetworkAccessManager* manager =
        m_freeManagers.isEmpty() ? new QNetworkAccessManager(this) : m_freeManagers.takeLast();
    const auto leave = qScopeGuard([this, manager] { m_freeManagers << manager; });
    if (!m_connection.proxy.isEmpty()) {
        manager->setProxy(proxy(url));
    }
    if (!m_tls) {
        m_tls = tlsFor(m_connection.caFile, m_connection.clientCertificate, m_secrets.certificate);
    }
    const ExchangeSettings settings{url, timeout, m_tls, proxyName(proxy(url))};
    const Exchange result = co_await exchange(manager, request, settings);
    // A file can take long to arrive after its reply was dated.
    if (result.date.isValid() && !request.sink && !request.isForeign) {
        const std::chrono::seconds lead(QDateTime::currentDateTimeUtc().secsTo(result.date));
        m_clockLead = std::chrono::abs(lead) < 2min ? 0s : lead;
    }
    if ((result.status == 429 || result.status == 503) && !request.isForeign) {
        const std::optional<Milliseconds> asked = requestedWait(result.retryAfter, result.body);
        if (const auto pause = result.status == 429 ? m_throttle.noteQuota(asked) : m_throttle.noteOverload(asked)) {
            emit throttled(QDateTime::currentDateTimeUtc().addMSecs(pause->count()));
        }
    }
    co_return result;
}

Error Transport::refusal(const QUrl& url, const Exchange& result) {
    Error error = refusalOf(result.status, result.body, m_redactor);
    if (error.code() == 0 && result.validationCode != 0) {
        error = Error(error.fault(), error.message(), error.status(), result.validationCode, error.body());
    }
    if (const QString name = proxyName(proxy(url)); error.code() == 0 && !name.isEmpty()) {
        error = error.withMessage(
            joinSentences({error.message(), Tr::tr("The request went through the proxy %1.").arg(name)}));
    }
    error.setRetryAfter(requestedWait(result.retryAfter, result.body));
    return error;
}

const QNetworkProxy& Transport::proxy(const QUrl& url) {
    const QString origin = url.scheme() + url.authority();
    if (!m_proxies.contains(origin)) {
        m_proxies[origin] = proxyFor(routeOf(m_connection, m_secrets), url);
    }
    return m_proxies[origin];
}

Error Transport::concealed(const Error& error) const {
    return error.withMessage(m_redactor(error.message()));
}

} // namespace tw
