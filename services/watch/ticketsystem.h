#pragma once

#include "services/tableau/transport.h"

namespace tw {

/// Jira or ServiceNow. A ticket is found again by a key of ours: a label in Jira, the correlation id in ServiceNow.
class TicketSystem {
public:
    /// `address` is a `ticketAddress`.
    static std::unique_ptr<TicketSystem> open(const QString& channel, const QUrl& address, Transport* transport,
                                              const std::stop_token& stop);
    virtual ~TicketSystem() = default;

    /// Throws unless the login works and, as far as reading can tell, a ticket could be made. It makes none.
    virtual Task<> check() = 0;
    /// False for one that is resolved or gone.
    virtual Task<bool> isOpen(QString ticket) = 0;
    /// Empty if none with that key is open.
    virtual Task<QString> findOpen(QString key) = 0;
    virtual Task<QString> create(QString key, QString title, QString text) = 0;
    virtual Task<> comment(QString ticket, QString text) = 0;
};

/// Checks what a person gave, and puts the login in the address. For Jira that is a project's, ending in /browse/KEY.
/// With no user, the secret is a bearer token. Throws Fault::BadInput.
QUrl ticketAddress(const QString& channel, const QString& text, const QString& user, const QString& secret);

} // namespace tw
