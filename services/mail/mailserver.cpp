#include "services/mail/mailserver.h"

#include "services/core/error.h"
#include "services/core/loopback.h"
#include "services/core/text.h"

namespace tw {

void validate(const MailServer& server) {
    const QUrl& address = server.address;
    if (!server.isSet()) {
        throw Error(Fault::BadInput,
                    Tr::tr("No mail server is set up. Set one up in Settings > Mail, or save drafts, which need no "
                           "server. On the command line, use `tabwarden-cli mail set` or set TABWARDEN_SMTP."));
    }
    // The address is not quoted, since it may hold a password.
    if ((address.scheme() != "smtp" && address.scheme() != "smtps") || address.host().isEmpty() ||
        !address.userInfo().isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("Give the mail server as smtp://host:port or smtps://host:port, with no "
                                            "user name or password in the address."));
    }
    if (!isMailAddress(server.from)) {
        throw Error(Fault::BadInput, Tr::tr("Give the sender as one plain address, such as bi-team@example.com. On the "
                                            "command line, the sender can also be set in TABWARDEN_MAIL_FROM."));
    }
    const QUrl& tokens = server.tokenAddress;
    if (server.usesOAuth() &&
        (tokens.isEmpty() || server.clientId.isEmpty() || server.user.isEmpty() || server.password.isEmpty())) {
        throw Error(Fault::BadInput, Tr::tr("OAuth needs the token address, the client id, the mailbox as the user, "
                                            "and the client secret as the password."));
    }
    if (server.usesOAuth() &&
        (tokens.host().isEmpty() || !tokens.userInfo().isEmpty() ||
         (tokens.scheme() != "https" && (tokens.scheme() != "http" || !isOnThisComputer(tokens))))) {
        throw Error(Fault::BadInput,
                    Tr::tr("Give the token address as https://…, with no user name or password in it."));
    }
    if (server.user.isEmpty() != server.password.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("Give the mail server both a user and a password, or neither."));
    }
}

} // namespace tw
