#pragma once

#include "models/policyfile.h"
#include "ui/kit/splitter.h"
#include "ui/tables/recordview.h"
#include "ui/tables/tablefooter.h"
#include "ui/tables/tables.h"

#include <QLabel>
#include <QStackedWidget>

namespace tw {

class Banner;
class DetailsPane;
class FilterBar;
class SelectionSummary;

/// A filter bar above a table of records, with the details of the selected record beside it.
class Browser : public QWidget {
    Q_OBJECT
public:
    Browser(OpenSite& site, Tables& tables, Actions& actions, Selection& selection, SyncDriver& sync,
            PolicyFile& policy);

    /// Switches to these streams, and resets the columns and filters.
    void setStreams(const QList<const Stream*>& streams, const QStringList& shownColumns = {});
    /// Hides the details pane, for a list inside another page that has no room for it.
    void hideDetails() { m_hasDetails = false; }
    /// Sets the text to show when there are no rows although no filter is set and the cache is complete.
    void setNothingText(const QString& text) { m_nothingText = text; }
    /// Sets the query that the filter bar then narrows. Rows of the `unasked` streams are hidden until a search, filter
    /// or scope asks for them.
    void setQuery(const Query& query, const QList<const Stream*>& unasked = {});
    /// Sets the starting point for a question saved from this list: its project, and the conditions that match the
    /// query's own filters.
    void setSavedAs(const SavedQuestion& question) { m_savedAs = question; }
    /// Shows only the rows that match `scope`, under a banner with `label` and a "Show all" button.
    void setScope(const QList<Filter>& scope, const QString& label);
    /// Sets the item whose details are shown while no row is selected.
    void setContainer(const ItemRef& item);
    /// Selects the item, and clears any filter that would hide it.
    void reveal(const ItemRef& item);

    FilterBar& filters() { return *m_filters; }
    RecordView& view() { return *m_view; }
    TableFooter& footer() { return *m_footer; }

private:
    void applyFilters();
    void save(PolicyFile& policy);
    void describeRows();
    void showDetails();

    OpenSite& m_site;
    Tables& m_tables;

    SyncDriver& m_sync;
    FilterBar* m_filters;
    Banner* m_caveat;
    Banner* m_scopeBanner;
    RecordView* m_view;
    TableFooter* m_footer;
    SelectionSummary* m_summary;
    QStackedWidget* m_side;
    /// Created when it is first needed.
    DetailsPane* m_details = nullptr;
    Query m_query;
    SavedQuestion m_savedAs;
    QList<const Stream*> m_unasked;
    QList<Filter> m_scope;
    ItemRef m_container;
    /// The item that was last passed to `reveal`.
    ItemRef m_revealed;
    QString m_nothingText;
    bool m_hasDetails = true;
};

} // namespace tw
