#pragma once

#include "services/engine/plan.h"
#include "services/tableau/session.h"

namespace tw {

// Tableau's webhooks. Their addresses are secrets: only the host is ever stored or shown.

const QStringList& webhookEvents();
/// One step for each event. Bad input is Fault::BadInput.
Plan planCreateWebhooks(const QString& name, const QStringList& events, const QString& address);
Plan planDeleteWebhooks(const QList<Record>& webhooks);
/// Asks Tableau to call the webhook's address, and returns the HTTP status that Tableau received.
Task<int> testWebhook(Session* session, Record webhook, std::stop_token stop);

} // namespace tw
