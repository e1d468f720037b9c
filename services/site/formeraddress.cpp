#include "services/site/formeraddress.h"

#include "services/core/loopback.h"
#include "services/tableau/signin.h"
#include "services/tableau/transport.h"

#include <QHostInfo>
#include <QtConcurrentRun>

namespace tw {

namespace {

int portOfServer(const QUrl& url) {
    return url.port(url.scheme() == "https" ? 443 : 80);
}

} // namespace

bool isPlainlyOneServer(const QUrl& first, const QUrl& second) {
    return first.port() == second.port() &&
           (first.host() == second.host() || (isOnThisComputer(first) && isOnThisComputer(second)));
}

Task<bool> leadToOnePlace(QUrl first, QUrl second) {
    const auto resolving = QtConcurrent::run([first, second] {
        const QList<QHostAddress> some = QHostInfo::fromName(first.host()).addresses();
        const QList<QHostAddress> others = QHostInfo::fromName(second.host()).addresses();
        return portOfServer(first) == portOfServer(second) && std::ranges::find_first_of(some, others) != some.end();
    });
    co_return co_await resolving;
}

Task<bool> stillAnswers(QUrl former, Connection present, Secrets secrets, std::stop_token stop) {
    const Connection connection{
        .server = former, .caFile = present.caFile, .proxy = present.proxy, .timeout = std::chrono::seconds(3)};
    Transport transport(connection);
    transport.setSecrets({.proxy = secrets.proxy});
    const auto [server, error] = co_await attempt(discoverServer(&transport, connection, stop));
    throwIfStopped(stop);
    co_return !error && !isPlainlyOneServer(server.address, present.server);
}

} // namespace tw
