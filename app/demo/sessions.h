#pragma once

#include "app/demo/answers.h"

#include <QSet>

namespace tw::demo {

constexpr const char* tokenName = "demo";
constexpr const char* clientId = "demo-client";
constexpr const char* secretId = "demo-secret-id";
/// Serves as the token's secret, the administrator's password and the connected app's secret. It guards only made-up
/// data.
constexpr const char* secret = "larkspur-demo";

/// Who is signed in to the demo site. As on Tableau, a token has one session at a time and a JWT works once.
class Sessions {
public:
    /// With `isCloud`, each site has a token of its own.
    Response signIn(const Content& content, const Call& call, bool isCloud);
    /// Returns the content URL of the session's site. Throws a Refusal unless the call has a live session that may make
    /// it.
    QString check(const Call& call) const;
    void signOut(const Call& call) { m_live.remove(call.headers.value("x-tableau-auth")); }
    void endAll() { m_live.clear(); }

private:
    struct Live {
        bool byToken = false;
        std::optional<QStringList> scopes;
        QString site;
    };
    std::optional<QStringList> scopesOf(const QString& jwt);

    QHash<QString, Live> m_live;
    QSet<QString> m_usedJwts;
};

} // namespace tw::demo
