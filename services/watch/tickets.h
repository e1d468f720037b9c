#pragma once

#include "services/site/site.h"
#include "services/watch/events.h"
#include "services/watch/ticketsystem.h"

namespace tw {

/// Makes a ticket for the event's cause, unless one is open. An item that is new to that ticket is added as a comment,
/// and one that fails again adds nothing. So this can be repeated after a lost reply.
Task<> fileTicket(Site* site, TicketSystem* system, QString channel, Event event);

} // namespace tw
