#pragma once

#include "services/profiles/keychain.h"
#include "services/tableau/session.h"

namespace tw {

/// An account's live sign-in, kept in the secret store. Without a usable store each process signs in for itself.
class StoredSignIn : public SharedSignIn {
public:
    /// `owner` is a hash of the settings that the sign-in is made with. A stored sign-in with a different hash is
    /// ignored.
    StoredSignIn(std::shared_ptr<SecretStore> store, QString key, QString owner, QString lockPath,
                 std::shared_ptr<TokenTurn> turn)
        : m_store(std::move(store)), m_key(std::move(key)), m_owner(std::move(owner)), m_lockPath(std::move(lockPath)),
          m_turn(std::move(turn)) {}

    TokenTurn* turn() const override { return m_turn.get(); }
    Task<std::shared_ptr<void>> lock(std::stop_token stop) override;
    Task<std::optional<SignIn>> load(std::stop_token stop) override;
    Task<> save(SignIn signIn, std::stop_token stop) override;

private:
    std::shared_ptr<SecretStore> m_store;
    QString m_key;
    QString m_owner;
    QString m_lockPath;
    std::shared_ptr<TokenTurn> m_turn;
};

} // namespace tw
