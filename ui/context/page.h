#pragma once

#include "ui/context/navigator.h"

#include <QKeySequence>
#include <QWidget>

#include <functional>
#include <optional>

namespace tw {

/// A page that can show more than one location. A page that needs no location can be any widget.
class WindowPage : public QWidget {
    Q_OBJECT

public:
    virtual void showLocation(const Location& /*location*/) {}
};

/// The declaration of a page, from which its row in the side bar, its heading and its entry in the palette are made.
struct PageSpec {
    /// A tab within a page, which the palette can reach too.
    struct Part {
        QString id;
        QString title;
        QString about;
    };

    QString id;
    QString title;
    /// One sentence on what the page is for. It is shown beside the title, and the palette searches it.
    QString about;
    /// The page of the manual that F1 opens.
    QString manualPage;
    /// Creates the page's widget, when the page is first visited.
    std::function<QWidget*()> make;
    /// Returns the item's location if this page lists it. An item is revealed on the first page that returns one.
    std::function<std::optional<Location>(const Record&)> locate;
    /// The page is hidden on a site that has none of these kinds of data.
    Kinds needs;
    QList<Part> parts;
};

/// The pages for one job, under one heading of the side bar.
struct SectionSpec {
    QString title;
    QString icon;
    QList<PageSpec> pages;
    /// The side bar shows the section only while one of its pages is open.
    bool isTransient = false;
};

} // namespace tw
