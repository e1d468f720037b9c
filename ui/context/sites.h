#pragma once

#include "services/acrosssites/knownsite.h"
#include "ui/context/navigator.h"
#include "ui/context/opensite.h"

#include <QWidget>

namespace tw {

/// All the sites that the window knows, of which one is open.
struct Sites {
    /// A callback for when a site is shown. `parent` lasts as long as that site is open.
    using Arrival = std::function<void(OpenSite&, Navigator&, QWidget* parent)>;

    /// Lists the sites. It reads files, so call it off the GUI thread.
    std::function<QList<KnownSite>()> all;
    /// Closes the open site, from the event loop, and shows another.
    std::function<void(const KnownSite&, const Arrival&)> open;
    /// Connects to a site in the background, without showing it. The caller must sign out of it.
    std::function<Task<std::shared_ptr<Site>>(const KnownSite&, const std::stop_token&)> connect;
};

inline KnownSite knownSiteOf(OpenSite& site) {
    return {site.profile(), site.cache().path()};
}

} // namespace tw
