#pragma once

#include <QHostAddress>
#include <QUrl>

namespace tw {

inline bool isOnThisComputer(const QUrl& address) {
    return address.host() == "localhost" || QHostAddress(address.host()).isLoopback();
}

} // namespace tw
