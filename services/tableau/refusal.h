#pragma once

#include "services/core/redactor.h"
#include "services/tableau/exchange.h"

// Reading the replies in which a server says no.
namespace tw {

/// For a status of 400 or more, whether the body is Tableau's XML, its JSON, or a gateway's page.
Error refusalOf(int status, const QByteArray& body, const Redactor& redactor = {});

/// The wait that a 429 or 503 asks for, in its Retry-After header or else in its text.
std::optional<Milliseconds> requestedWait(const QByteArray& retryAfter, const QByteArray& body);

} // namespace tw
