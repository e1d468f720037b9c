#pragma once

#include "services/core/redactor.h"
#include "services/tableau/exchange.h"

// Turning a server's error replies into Errors.
namespace tw {

/// The Error for a status of 400 or more. The body may be Tableau's XML, its JSON, or a gateway's page.
Error refusalOf(int status, const QByteArray& body, const Redactor& redactor = {});

/// The wait that a 429 or 503 asks for, in its Retry-After header or else in its text.
std::optional<Milliseconds> requestedWait(const QByteArray& retryAfter, const QByteArray& body);

} // namespace tw
