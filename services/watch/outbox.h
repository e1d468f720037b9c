#pragma once

#include "services/domain/channels.h"
#include "services/site/site.h"
#include "services/watch/events.h"

namespace tw {

// Delivering events to Slack, Teams, any JSON endpoint, Jira or ServiceNow.

/// Puts the events that are new to each channel in the outbox. A ticket system gets only those with a cause.
void fillOutbox(Store& store, const QStringList& channels);
/// Sends the notifications that are due, in order. One that is known to have arrived is never sent again; one whose
/// delivery is uncertain is sent again with the same id. Returns a sentence for each channel that failed.
Task<QStringList> deliverOutbox(Site* site, Channels channels, std::stop_token stop);
/// Sends a test message at once, bypassing the outbox. For a ticket system, it only checks access. Throws if that
/// fails.
Task<> sendTestMessage(QString channel, QUrl address, Route route, std::stop_token stop);
QByteArray messageFor(const QString& channel, const Event& event, const QString& site);

} // namespace tw
