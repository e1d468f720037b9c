#pragma once

#include "services/domain/login.h"
#include "services/operations/common/operation.h"

namespace tw {

/// --db-user, --db-host and the password, as every operation takes them that publishes a file.
class LoginOptions {
public:
    enum class InForm { Asked, LeftToThePreview };

    /// Adds them to the operation, and gives the password to the steps that have found a connection for it.
    LoginOptions(Operation& operation, InForm inForm);

    /// Empty if none was given. Throws Fault::BadInput if only a part was.
    Login given(const Inputs& in) const;

private:
    Plan withPassword(const Plan& plan, const Inputs& in) const;

    Input<QString> m_user;
    Input<QString> m_password;
    Input<QString> m_host;
};

} // namespace tw
