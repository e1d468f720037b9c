#pragma once

#include <QMap>
#include <QStringList>
#include <QUrl>

namespace tw {

/// Where notifications are posted as messages, and where they become tickets.
inline const QStringList messageChannels{"slack", "teams", "json"};
inline const QStringList ticketChannels{"jira", "servicenow"};
inline const QStringList channelNames = messageChannels + ticketChannels;

/// The secret address of each channel that is in use. That of a ticket system holds its login.
using Channels = QMap<QString, QUrl>;

} // namespace tw
