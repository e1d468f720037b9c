#pragma once

#include "ui/context/navigator.h"

#include <QWidget>

#include <functional>
#include <optional>

namespace tw {

/// One page behind the side bar. It is made when first visited.
class Workspace : public QWidget {
    Q_OBJECT

public:
    virtual void showLocation(const Location& /*location*/) {}
};

/// What a feature registers to get one.
struct WorkspaceSpec {
    QString id;
    QString title;
    QString icon;
    /// What F1 opens.
    QString manualPage;
    std::function<Workspace*()> make;
    /// Where an item is shown, if it is at home here. The first workspace to answer gets it.
    std::function<std::optional<Location>(const Record&)> locate;
    /// Otherwise only the menus lead to it.
    bool isInSideBar = true;
};

} // namespace tw
