#pragma once

#include <QMap>
#include <QStringList>
#include <QUrl>

namespace tw {

/// The channels that receive notifications as messages, and those that turn them into tickets.
inline const QStringList messageChannels{"slack", "teams", "json"};
inline const QStringList ticketChannels{"jira", "servicenow"};
inline const QStringList channelNames = messageChannels + ticketChannels;

/// The secret URL of each channel that is in use. A ticket system's URL includes its credentials.
using Channels = QMap<QString, QUrl>;

} // namespace tw
