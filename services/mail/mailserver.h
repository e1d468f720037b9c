#pragma once

#include <QUrl>

namespace tw {

/// Where mail is sent through, and as whom.
struct MailServer {
    /// smtp://host:port, or smtps:// for TLS from the start.
    QUrl address;
    QString from;
    QString user;
    QString password;
    /// For a server whose certificate the system does not trust.
    QString caFile;

    bool isSet() const { return !address.isEmpty(); }
    bool operator==(const MailServer&) const = default;
};

/// Throws Fault::BadInput, saying what is missing or wrong.
void validate(const MailServer& server);

} // namespace tw
