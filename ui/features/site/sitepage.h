#pragma once

#include "models/reloader.h"
#include "ui/context/opensite.h"
#include "ui/context/page.h"
#include "ui/kit/actions.h"
#include "ui/tables/tables.h"

namespace tw {

class TableView;

/// The Sync status page: how recent and how complete each kind of cached data is, beside the site's settings.
class SitePage : public WindowPage {
    Q_OBJECT
public:
    SitePage(OpenSite& site, Tables& tables, Actions& actions);

private:
    TableView* m_streams;
    TableView* m_settings;
    Reloader m_reloader;
};

} // namespace tw
