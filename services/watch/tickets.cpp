#include "services/watch/tickets.h"

#include "services/core/text.h"
#include "services/today/concern.h"

namespace tw {
namespace {

/// ServiceNow's limit, which is the lower.
constexpr qsizetype mostSummaryCharacters = 160;
constexpr qsizetype mostTextCharacters = 3500;

QString ticketKeyFor(Database& database, const QString& cause) {
    return "tabwarden-" + fingerprintOf({}, {database.value("SELECT id FROM site").toString(), cause});
}

} // namespace

Task<> fileTicket(Site* site, TicketSystem* system, QString channel, Event event) {
    const QString key = co_await site->ask(ticketKeyFor, event.cause);
    const QString ticketMark = "ticket:" + channel + ':' + key;
    const QString itemMark = ticketMark + ':' + (event.itemId.isEmpty() ? event.title + event.detail : event.itemId);
    const QString text = event.title + "\n\n" + event.detail.left(mostTextCharacters) + "\n\n" +
                         site->connection().server.host() + '/' + site->connection().site + " · " + event.occurredAt;

    // The one that was made last comes first, since Jira's search shows a new ticket only after a moment.
    QString ticket = (co_await site->ask(markOf, ticketMark)).toString();
    bool isOpen = false;
    if (!ticket.isEmpty()) {
        isOpen = co_await system->isOpen(ticket);
    }
    if (!isOpen) {
        const QString closed = ticket;
        ticket = co_await system->findOpen(key);
        isOpen = !ticket.isEmpty() && ticket != closed;
    }
    const QString toldIn = (co_await site->ask(markOf, itemMark)).toString();
    if (!isOpen) {
        ticket = co_await system->create(key, event.title.simplified().left(mostSummaryCharacters), text);
    } else if (toldIn != ticket) {
        co_await system->comment(ticket, text);
    }
    const auto noted = site->cache().write([=](Store& store) {
        store.database().run("REPLACE INTO marks VALUES (?1, ?3), (?2, ?3)", {ticketMark, itemMark, ticket});
    });
    co_await noted;
}

} // namespace tw
