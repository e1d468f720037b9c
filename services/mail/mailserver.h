#pragma once

#include <QUrl>

namespace tw {

/// The SMTP server that mail is sent through, and the account that sends it.
struct MailServer {
    /// smtp://host:port, or smtps:// for TLS from the start.
    QUrl address;
    QString from;
    QString user;
    /// With OAuth, the client secret.
    QString password;
    /// For a server whose certificate the system does not trust.
    QString caFile;
    /// For OAuth with client credentials: the token endpoint, and the id of the application.
    QUrl tokenAddress;
    QString clientId;

    bool isSet() const { return !address.isEmpty(); }
    bool usesOAuth() const { return !tokenAddress.isEmpty() || !clientId.isEmpty(); }
    bool operator==(const MailServer&) const = default;
};

/// Throws Fault::BadInput, saying what is missing or wrong.
void validate(const MailServer& server);

} // namespace tw
