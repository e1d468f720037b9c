#pragma once

#include "services/mail/mailserver.h"

#include <QDeadlineTimer>

#include <stop_token>

namespace tw {

struct MailToken {
    QString text;
    /// Expires a little before the token really does.
    QDeadlineTimer life{0};
};

/// Gets a token with OAuth's client credentials grant. The scope is Microsoft 365's, unless the token address has a
/// `scope` in its query. Blocks. On failure it throws, quoting the token service's reason if there is one.
MailToken askForMailToken(const MailServer& server, std::stop_token stop);

} // namespace tw
