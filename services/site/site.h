#pragma once

#include "services/cache/cache.h"
#include "services/cache/resolve.h"
#include "services/core/launcher.h"
#include "services/mail/mailserver.h"
#include "services/site/progress.h"
#include "services/tableau/session.h"

namespace tw {

/// One Tableau site, as the window and the command line use it: its cache, and a session that signs in when first
/// needed.
class Site {
public:
    Site(const Connection& connection, const Secrets& secrets, const CacheFiles& files,
         std::shared_ptr<SharedSignIn> shared = {});

    /// With a session that may have signed in already.
    Site(std::unique_ptr<Session> session, const CacheFiles& files);

    Cache& cache() { return m_cache; }
    /// Calls `function(database, arguments...)` on the cache's pool. Awaiting this needs no lambda, which g++ 12 would
    /// miscompile. Pass a stream as `std::cref(stream)`.
    template <typename Function, typename... Arguments>
    auto ask(Function function, Arguments... arguments) {
        return m_cache.read([=](Database& database) { return function(database, arguments...); });
    }
    Session& session() { return *m_session; }
    const Connection& connection() const { return m_session->connection(); }
    Launcher& launcher() { return m_launcher; }
    Progress& progress() { return m_progress; }

    using MailServerFinder = std::function<Task<MailServer>(const std::stop_token&)>;
    /// `find` is called only when mail is to be sent, since it may need the keychain.
    void findMailServerWith(MailServerFinder find) { m_findMailServer = std::move(find); }
    /// Throws Fault::BadInput unless a valid mail server is set up.
    Task<MailServer> mailServer(std::stop_token stop);

    /// Signs in and checks that the cache belongs to this site. Call it before storing anything from Tableau.
    Task<SignIn> open(std::stop_token stop);
    /// The name of the user who is signed in or, if that cannot be read, their id.
    Task<QString> signedInName(std::stop_token stop);

    /// Reads an item from the server. If a plan has just changed the item and Tableau's list still shows the old state,
    /// waits for the list to catch up. Null if the item is gone.
    Task<Record> readSettled(ItemRef item, Priority priority, std::stop_token stop);

    /// Reads an item from the server into the cache, and returns it with its computed columns. Null if it is gone.
    Task<Record> refresh(ItemRef item, std::stop_token stop);

    /// Finds an item by id, name or path. An id that is not in the cache is looked up on the server. Throws
    /// Fault::BadInput if no item, or more than one, matches.
    Task<Record> find(const Stream* stream, QString idOrName, std::stop_token stop);
    /// Like the other `find`, for one of the texts that the resolver was constructed with.
    Task<Record> find(const Resolver* resolver, QString idOrName, std::stop_token stop);

private:
    Cache m_cache;
    std::unique_ptr<Session> m_session;
    MailServerFinder m_findMailServer;
    bool m_claimed = false;
    Progress m_progress;
    Launcher m_launcher;
};

} // namespace tw
