#pragma once

#include "models/reloader.h"
#include "ui/frame/workspace.h"

namespace tw {

class TableView;

/// How old and how complete each stream is, beside the site's settings.
class SiteWorkspace : public Workspace {
    Q_OBJECT
public:
    explicit SiteWorkspace(Shell& shell);

private:
    TableView* m_streams;
    TableView* m_settings;
    Reloader m_reloader;
};

} // namespace tw
