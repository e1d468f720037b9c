#include "services/profiles/storedsignin.h"

#include "services/core/processlock.h"

#include <QJsonDocument>

namespace tw {

Task<std::shared_ptr<void>> StoredSignIn::lock(std::stop_token stop) {
    // Signing in without the lock costs at worst a second sign-in, which is better than not signing in.
    const auto [held, error] = co_await attempt(lockAcrossProcesses(m_lockPath, Milliseconds(20000), QString(), stop));
    co_return held;
}

Task<std::optional<SignIn>> StoredSignIn::load(std::stop_token stop) {
    const auto [text, error] = co_await attempt(m_store->read(m_key, stop));
    const QJsonObject json = QJsonDocument::fromJson(text.toUtf8()).object();
    const std::optional<ApiVersion> version = ApiVersion::parse(json["api_version"].toString());
    if (json["owner"] != m_owner || !version) {
        co_return std::nullopt;
    }
    co_return SignIn{{json["address"].toString(), *version, json["product_version"].toString()},
                     json["token"].toString(),
                     json["site_id"].toString(),
                     json["user_id"].toString()};
}

Task<> StoredSignIn::save(SignIn signIn, std::stop_token stop) {
    const QJsonObject json{{"owner", m_owner},
                           {"address", signIn.server.address.toString()},
                           {"api_version", signIn.server.apiVersion.toString()},
                           {"product_version", signIn.server.productVersion},
                           {"token", signIn.token},
                           {"site_id", signIn.siteId},
                           {"user_id", signIn.userId}};
    co_await attempt(
        m_store->write(m_key, QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact)), stop));
}

} // namespace tw
