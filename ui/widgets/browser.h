#pragma once

#include "ui/widgets/recordview.h"
#include "ui/widgets/splitter.h"

#include <QBoxLayout>
#include <QLabel>
#include <QStackedWidget>
#include <QToolButton>

namespace tw {

class Banner;
class DetailsPane;
class FilterBar;

/// Filters over a table of records, with the details of the selected one beside it.
class Browser : public Splitter {
    Q_OBJECT
public:
    explicit Browser(Shell& shell);

    /// Starts afresh with other columns and filters.
    void setStreams(const QList<const Stream*>& streams, const QStringList& shownColumns = {});
    /// The rows before the filter bar narrows them. While it is unused, `unasked` stay out of sight.
    void setQuery(const Query& query, const QList<const Stream*>& unasked = {});
    /// Shows only some rows, under a banner that names them and leads back to all.
    void setScope(const QList<Filter>& scope, const QString& label);
    /// What the details show while no row is selected.
    void setContainer(const ItemRef& item);
    /// Clears any filter that would hide it.
    void reveal(const ItemRef& item);

    /// Below the table.
    void addButton(QWidget* button) { m_footer->insertWidget(m_footer->count() - 1, button); }

    FilterBar& filters() { return *m_filters; }
    RecordView& view() { return *m_view; }

private:
    void applyFilters();
    void describeRows();
    void showDetails();

    Shell& m_shell;
    FilterBar* m_filters;
    Banner* m_caveat;
    Banner* m_scopeBanner;
    RecordView* m_view;
    QLabel* m_count;
    QList<QToolButton*> m_edits;
    QHBoxLayout* m_footer;
    QLabel* m_hint;
    QStackedWidget* m_side;
    /// Made when it is first needed.
    DetailsPane* m_details = nullptr;
    Query m_query;
    QList<const Stream*> m_unasked;
    QList<Filter> m_scope;
    ItemRef m_container;
};

} // namespace tw
