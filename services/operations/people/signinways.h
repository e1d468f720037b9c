#pragma once

#include "services/operations/common/operation.h"

namespace tw {

/// How a new user signs in. With both empty, Tableau decides.
struct SignInWay {
    /// One of `authSettings`.
    QString authSetting;
    /// The id of the identity provider, on a site that has several.
    QString providerId;
};

const QStringList& authSettings();

/// The options --auth and --identity-provider.
class SignInOptions {
public:
    explicit SignInOptions(Operation& operation);
    /// Reads the options, and asks the server for the id of a provider that is given by name. Throws Fault::BadInput.
    Task<SignInWay> resolve(Site* site, const Inputs& inputs, const std::stop_token& stop) const;

private:
    Input<QString> m_auth;
    Input<QString> m_provider;
};

} // namespace tw
