#pragma once

#include "services/mail/message.h"
#include "services/tableau/connection.h"
#include "services/today/agenda.h"

namespace tw {

/// The rows as one email, with a link to each item. It has no sender or recipient yet.
Mail mailOfAgenda(Database& database, const Connection& connection, const Agenda& agenda);

} // namespace tw
