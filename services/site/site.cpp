#include "services/site/site.h"

#include "services/cache/query.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/tableau/listing.h"

#include <QUuid>

namespace tw {

Site::Site(const Connection& connection, const Secrets& secrets, const CacheFiles& files,
           std::shared_ptr<SharedSignIn> shared)
    : Site(std::make_unique<Session>(connection, secrets, std::move(shared)), files) {}

Site::Site(std::unique_ptr<Session> session, const CacheFiles& files) : m_cache(files), m_session(std::move(session)) {}

Task<MailServer> Site::mailServer(std::stop_token stop) {
    MailServer server;
    if (m_findMailServer) {
        server = co_await m_findMailServer(stop);
    }
    validate(server);
    co_return server;
}

Task<SignIn> Site::open(std::stop_token stop) {
    const SignIn signIn = co_await m_session->open(stop);
    if (!m_claimed) {
        const SiteIdentity identity{connection().server.toString(), connection().site, signIn.siteId};
        const auto claimed = m_cache.write([identity](Store& store) { claimSite(store.database(), identity); });
        co_await claimed;
        m_claimed = true;
    }
    co_return signIn;
}

Task<Record> Site::readSettled(ItemRef item, Priority priority, std::stop_token stop) {
    for (;;) {
        bool mayLag = false;
        if (!item.stream->readableById) {
            const QStringList lagging = co_await ask(laggingIds);
            mayLag = lagging.contains(item.id);
        }
        const Record fresh = co_await readItem(m_session.get(), item, priority, stop);
        if (!mayLag) {
            co_return fresh;
        }
        const Record cached = co_await ask(findRecord, item);
        if (supersedes(fresh, cached)) {
            co_return fresh;
        }
        co_await sleepFor(Milliseconds(500), stop);
    }
}

Task<Record> Site::refresh(ItemRef item, std::stop_token stop) {
    co_await open(stop);
    const Record fresh = co_await readSettled(item, Priority::Interactive, stop);
    const auto stored = m_cache.write([item, fresh](Store& store) { store.putOrRemove(item, fresh); });
    co_await stored;
    co_return co_await ask(findRecord, item);
}

Task<Record> Site::find(const Stream* stream, QString idOrName, std::stop_token stop) {
    const auto resolving =
        m_cache.read([=](Database& database) { return Resolver(database, *stream, QStringList(idOrName)); });
    const Resolver resolver = co_await resolving;
    co_return co_await find(&resolver, idOrName, stop);
}

Task<Record> Site::find(const Resolver* resolver, QString idOrName, std::stop_token stop) {
    const Stream* stream = &resolver->stream();
    Record found = resolver->find(idOrName);
    if (const QUuid luid = QUuid::fromString(idOrName.trimmed());
        found.isNull() && !luid.isNull() && stream->fetcher == Fetcher::List) {
        const ItemRef item{stream, luid.toString(QUuid::WithoutBraces)};
        found = co_await refresh(item, stop);
    }
    if (found.isNull()) {
        throw Error(Fault::BadInput, Tr::tr("There is no %1 %2. Check the spelling, or sync if it is new.")
                                         .arg(stream->singular.toLower(), inQuotes(idOrName)));
    }
    co_return found;
}

Task<QString> Site::signedInName(std::stop_token stop) {
    const SignIn signIn = co_await open(stop);
    const ItemRef account(Kind::User, signIn.userId);
    Record user = co_await ask(findRecord, account);
    if (user.isNull()) {
        const Outcome<Record> read = co_await attempt(readItem(m_session.get(), account, Priority::Interactive, stop));
        user = read.value;
    }
    co_return user.name().isEmpty() ? signIn.userId : user.name();
}

} // namespace tw
