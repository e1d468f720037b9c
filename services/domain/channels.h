#pragma once

#include <QMap>
#include <QStringList>
#include <QUrl>

namespace tw {

/// Where notifications can be sent.
inline const QStringList channelNames{"slack", "teams", "json"};

/// The secret address of each channel that is in use.
using Channels = QMap<QString, QUrl>;

} // namespace tw
