#pragma once

#include "services/tableau/transport.h"

namespace tw {

/// Jira or ServiceNow. A ticket is found again by a key that Tabwarden gives it: a label in Jira, the correlation id in
/// ServiceNow.
class TicketSystem {
public:
    /// `address` must come from `ticketAddress`.
    static std::unique_ptr<TicketSystem> open(const QString& channel, const QUrl& address, Transport* transport,
                                              const std::stop_token& stop);
    virtual ~TicketSystem() = default;

    /// Throws unless the credentials work and, as far as reading can tell, a ticket could be created. It creates none.
    virtual Task<> check() = 0;
    /// False for a ticket that is resolved or deleted.
    virtual Task<bool> isOpen(QString ticket) = 0;
    /// The id of an open ticket with that key, or empty if there is none.
    virtual Task<QString> findOpen(QString key) = 0;
    virtual Task<QString> create(QString key, QString title, QString text) = 0;
    virtual Task<> comment(QString ticket, QString text) = 0;
};

/// Validates what the user entered, and returns the address with the credentials in it. For Jira it must be a project's
/// address, ending in /browse/KEY. With no user, the secret is a bearer token. Throws Fault::BadInput.
QUrl ticketAddress(const QString& channel, const QString& text, const QString& user, const QString& secret);

} // namespace tw
