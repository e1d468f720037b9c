#pragma once

#include "services/core/async.h"

namespace tw {

/// Storage for secrets. Each call throws Fault::Keychain if the store cannot be used; there is no fallback.
class SecretStore {
public:
    virtual ~SecretStore() = default;
    /// Empty if there is no such entry.
    virtual Task<QString> read(QString key, std::stop_token stop) = 0;
    /// An empty value removes the entry.
    virtual Task<> write(QString key, QString value, std::stop_token stop) = 0;
};

/// The operating system's keychain.
class Keychain : public SecretStore {
public:
    Task<QString> read(QString key, std::stop_token stop) override;
    Task<> write(QString key, QString value, std::stop_token stop) override;
};

} // namespace tw
