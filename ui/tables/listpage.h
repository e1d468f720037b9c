#pragma once

#include "models/syncdriver.h"
#include "ui/context/page.h"
#include "ui/tables/tables.h"

namespace tw {

/// The declaration of a page that lists cached records.
struct ListSpec {
    Kinds kinds;
    /// The ids of the actions that get a button below the table.
    QStringList buttons;
    /// What the page says while the site has no such rows.
    QString nothingText;
    /// Creates a widget to show above the table.
    std::function<QWidget*()> header;
    /// The keys of the columns that are shown at first. If empty, they are the stream's usual ones.
    QStringList columns;
    /// Filters for a page that lists only some of the rows. Such a page is never used to reveal an item.
    QList<Filter> filters;
};

/// Completes the declaration of a page whose id and texts are already set.
PageSpec listPage(PageSpec page, const ListSpec& list, Tables& tables, Navigator& navigator, SyncDriver& sync);

} // namespace tw
