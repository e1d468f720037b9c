#include "services/mail/mailserver.h"

#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {

void validate(const MailServer& server) {
    const QUrl& address = server.address;
    if (!server.isSet()) {
        throw Error(
            Fault::BadInput,
            Tr::tr("No mail server is set up. Give one in Settings > Mail, with `tabwarden-cli mail set`, or in "
                   "TABWARDEN_SMTP. Drafts need none."));
    }
    // The address is not quoted, since it may hold a password.
    if ((address.scheme() != "smtp" && address.scheme() != "smtps") || address.host().isEmpty() ||
        !address.userInfo().isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("Give the mail server as smtp://host:port or smtps://host:port, with no login in it."));
    }
    if (!isMailAddress(server.from)) {
        throw Error(Fault::BadInput, Tr::tr("Give the sender (TABWARDEN_MAIL_FROM) as one plain address, such as "
                                            "bi-team@example.com."));
    }
    if (server.user.isEmpty() != server.password.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("Give the mail server both a user and a password, or neither."));
    }
}

} // namespace tw
