#pragma once

#include "services/site/site.h"
#include "services/watch/events.h"
#include "services/watch/ticketsystem.h"

namespace tw {

/// Creates a ticket for the event's cause, unless one is open. An item that is new to the open ticket is added as a
/// comment, and an item that fails again adds nothing, so this is safe to repeat after a lost reply.
Task<> fileTicket(Site* site, TicketSystem* system, QString channel, Event event);

} // namespace tw
