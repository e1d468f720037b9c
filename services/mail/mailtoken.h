#pragma once

#include "services/mail/mailserver.h"

#include <QDeadlineTimer>

#include <stop_token>

namespace tw {

struct MailToken {
    QString text;
    /// A little before it really ends.
    QDeadlineTimer life{0};
};

/// OAuth's client credentials grant. The scope is Microsoft 365's, unless the token address has one as its query.
/// Blocks. Throws, with the token service's own reason where it gives one.
MailToken askForMailToken(const MailServer& server, std::stop_token stop);

} // namespace tw
