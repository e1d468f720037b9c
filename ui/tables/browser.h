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

/// Filters over a table of records, with the details of the selected one beside it.
class Browser : public Splitter {
    Q_OBJECT
public:
    Browser(OpenSite& site, Tables& tables, Actions& actions, Selection& selection, SyncDriver& sync,
            PolicyFile& policy, QSettings& settings);

    /// Starts afresh with other columns and filters.
    void setStreams(const QList<const Stream*>& streams, const QStringList& shownColumns = {});
    /// For a list inside another page, which has no room for the details of its rows.
    void hideDetails() { m_hasDetails = false; }
    /// What it says while there are no rows, though nothing is filtered or missing.
    void setNothingText(const QString& text) { m_nothingText = text; }
    /// The rows before the filter bar narrows them. While it is unused, `unasked` stay out of sight.
    void setQuery(const Query& query, const QList<const Stream*>& unasked = {});
    /// What a question that is saved from here starts as: its project, and conditions that the query has as filters.
    void setSavedAs(const SavedQuestion& question) { m_savedAs = question; }
    /// Shows only some rows, under a banner that names them and leads back to all.
    void setScope(const QList<Filter>& scope, const QString& label);
    /// What the details show while no row is selected.
    void setContainer(const ItemRef& item);
    /// Clears any filter that would hide it.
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
    /// Made when it is first needed.
    DetailsPane* m_details = nullptr;
    Query m_query;
    SavedQuestion m_savedAs;
    QList<const Stream*> m_unasked;
    QList<Filter> m_scope;
    ItemRef m_container;
    /// The last item that was asked for.
    ItemRef m_revealed;
    QString m_nothingText;
    bool m_hasDetails = true;
};

} // namespace tw
