#pragma once

#include "services/domain/login.h"
#include "services/operations/common/operation.h"

namespace tw {

/// The options --db-user and --db-host, and the password, for every operation that publishes a file.
class LoginOptions {
public:
    enum class InForm { Asked, LeftToThePreview };

    /// Adds the options to the operation, and gives the password to the steps that have found a connection for it.
    LoginOptions(Operation& operation, InForm inForm);

    /// The account and host that were given, or empty ones. Throws Fault::BadInput for a host without a user, or a user
    /// without a password.
    Login given(const Inputs& in) const;

private:
    Plan withPassword(const Plan& plan, const Inputs& in) const;

    Input<QString> m_user;
    Input<QString> m_password;
    Input<QString> m_host;
};

} // namespace tw
