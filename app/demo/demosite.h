#pragma once

#include "app/demo/catalog.h"
#include "app/demo/sessions.h"
#include "services/tableau/connection.h"

#include <QMutex>
#include <QWaitCondition>

namespace tw::demo {

/// A failure to inject into matching requests.
struct Mishap {
    enum class Kind {
        Reply,     ///< `answer` is sent, and the call has no effect.
        Drop,      ///< The connection breaks, and the call has no effect.
        LoseReply, ///< The call takes effect, and its reply breaks off.
        Expire,    ///< All sessions expire before the call is handled.
        Hang,      ///< No answer until the mishaps are replaced.
        Edit,      ///< Only `edit` is applied; the call itself succeeds.
    };

    /// A regular expression that is searched for in "METHOD /path?key=value&", followed by the query's name for
    /// GraphQL.
    QString match;
    Kind kind = Kind::Reply;
    Response answer;
    int after = 0; ///< How many matching requests succeed first.
    int times = 1;
    /// A change by another user, applied before the call is handled.
    std::function<void(Content&)> edit;
};

/// A stateful fake Tableau on loopback, reached over real HTTP like any site.
class DemoSite {
public:
    explicit DemoSite(Options options = {});
    ~DemoSite();
    Q_DISABLE_COPY_MOVE(DemoSite)

    /// A connection that signs in with a token to one of `Options::sites`.
    Connection connection(int site = 0) const;
    static QString nameOf(int site);
    static Secrets secrets() { return {secret, cloudManagerToken}; }

    /// Runs `work` on the site's content while no request is being handled.
    void edit(const std::function<void(Content&)>& work, int site = 0);
    void setMishaps(const QList<Mishap>& mishaps);

    struct Logged {
        QString line; ///< In the form that `Mishap::match` is tested against.
        qint64 milliseconds = 0;
    };
    /// The requests since the last call; the latest 100,000 at most.
    QList<Logged> takeLog();

private:
    Response serve(const Call& call);
    std::optional<Mishap> mishapFor(const QString& line);
    Response route(const Call& call);
    struct Hosted {
        Content content;
        /// Built on demand, and dropped when the content may have changed.
        std::optional<Catalog> catalog;
    };
    Response routeSignedIn(Hosted& site, const Call& call);
    /// A site is generated when it is first needed.
    Hosted& hosted(int site);
    /// Returns the first site if none has that content URL.
    Hosted& hostedAt(const QString& contentUrl);

    Options m_options;
    QMutex m_mutex;
    QWaitCondition m_mishapsReplaced;
    std::map<int, Hosted> m_sites;
    Sessions m_sessions;
    QList<Mishap> m_mishaps;
    QList<Logged> m_log;
    bool m_closing = false;
    HttpServer m_server;
};

} // namespace tw::demo
