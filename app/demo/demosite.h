#pragma once

#include "app/demo/catalog.h"
#include "app/demo/sessions.h"
#include "services/tableau/connection.h"

#include <QMutex>
#include <QWaitCondition>

namespace tw::demo {

/// Something that goes wrong with chosen requests.
struct Mishap {
    enum class Kind {
        Reply,     ///< `answer` is sent, and the call has no effect.
        Drop,      ///< The connection breaks, and the call has no effect.
        LoseReply, ///< The call takes effect, and its reply breaks off.
        Expire,    ///< All sessions end first.
        Hang,      ///< No answer until the mishaps are replaced.
        Edit,      ///< Nothing but `edit`.
    };

    /// A regular expression, looked for in "METHOD /path?key=value&", which a GraphQL query's name follows.
    QString match;
    Kind kind = Kind::Reply;
    Response answer;
    int after = 0; ///< Matching requests that go well first.
    int times = 1;
    /// Someone else's change, which comes first.
    std::function<void(Content&)> edit;
};

/// A stand-in Tableau on loopback, with state, reached over real HTTP like any site.
class DemoSite {
public:
    explicit DemoSite(Options options = {});
    ~DemoSite();
    Q_DISABLE_COPY_MOVE(DemoSite)

    /// Signs in with a token, to one of `Options::sites`.
    Connection connection(int site = 0) const;
    static QString nameOf(int site);
    static Secrets secrets() { return {secret, cloudManagerToken}; }

    /// Reads or changes the site while no request does.
    void edit(const std::function<void(Content&)>& work, int site = 0);
    void setMishaps(const QList<Mishap>& mishaps);

    struct Logged {
        QString line; ///< As `Mishap::match` sees it.
        bool hadToken = false;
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
        /// Made when it is asked for, and dropped when the content may have changed.
        std::optional<Catalog> catalog;
    };
    Response routeSignedIn(Hosted& site, const Call& call);
    /// It is made when it is first needed.
    Hosted& hosted(int site);
    /// The first, if none has that content URL.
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
