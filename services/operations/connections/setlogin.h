#pragma once

#include "services/domain/login.h"
#include "services/engine/plan.h"
#include "services/engine/steptypes.h"

namespace tw {

/// What a step does to one connection of its item.
struct LoginEdit {
    enum class Password {
        Leave,
        Replace, ///< Sets the password only if one is embedded already.
        Embed,
        Remove,
    };

    QString connectionId;
    Login before;
    Login after;
    Password password = Password::Leave;
    /// See `Change::secretNames`.
    QString secretName;
    /// It puts back a password that a change of owner in the same plan drops. Undoing that change drops it again.
    bool followsOwner = false;

    bool sendsPassword() const { return password == Password::Replace || password == Password::Embed; }
};

inline const QString setLoginAction = "connection_update";

Step setLoginStep(const ItemRef& item, const QString& name, const LoginEdit& edit);

void addLoginStep(StepTypes& types);

} // namespace tw
