#pragma once

#include "ui/context/navigator.h"

#include <QKeySequence>
#include <QWidget>

#include <functional>
#include <optional>

namespace tw {

/// A page that can show more than one place. Any other widget can be a page too.
class Page : public QWidget {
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
    /// Called when the page is first visited.
    std::function<QWidget*()> make;
    /// Where an item is listed, if this page lists it. The first page that answers shows the item.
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
    /// The side bar shows it only while one of its pages is open.
    bool isTransient = false;
};

} // namespace tw
