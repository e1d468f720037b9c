#pragma once

#include "ui/frame/shell.h"

namespace tw {

/// One page behind the side bar. It is made when first visited; see `workspaces()`.
class Workspace : public QWidget {
    Q_OBJECT
public:
    virtual void showLocation(const Location& /*location*/) {}
};

struct WorkspaceSpec {
    QString id;
    QString title;
    QString icon;
    std::function<Workspace*(Shell&)> make;
    /// Where an item is shown, if it is at home here. The first workspace to answer gets it.
    std::function<std::optional<Location>(const Record&)> locate;
};

/// In the order of the side bar.
QList<WorkspaceSpec> workspaces();

} // namespace tw
