#pragma once

#include "models/reloader.h"
#include "services/domain/report.h"
#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"
#include "ui/kit/tableview.h"
#include "ui/tables/tablefooter.h"

#include <QBoxLayout>
#include <QLabel>
#include <QWidget>

namespace tw {

class Banner;
class FilterBar;

/// Shows a report, and works it out again, off the GUI thread, when what it read changes. Its rows can be filtered, and
/// those that are items open them and take their actions.
class ReportView : public QWidget {
    Q_OBJECT

public:
    using Source = std::function<Report(Database&)>;
    enum class Size {
        Full,
        Compact,
        Exact, ///< Full, with keys and values just as they are.
    };

    ReportView(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection, const QString& name,
               Size size);

    /// For another subject: the rows go at once.
    void setSource(Source source);
    /// For the same subject: the rows and their selection stay until the new ones have come.
    void replaceSource(Source source);
    TableView& table() { return *m_table; }

    FilterBar& filters() { return *m_filters; }

    TableFooter& footer() { return *m_footer; }
    /// Adds a control that changes the question, beside the filter. Actions belong in the footer.
    void addControl(QWidget* control);

signals:
    /// An answer, or why there is none, is on show.
    void answered();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    Reloader::Read prepare();
    void present(const Report& report, Tone tone = Tone::Warning);

    void showSummary();
    void shareSelection();

    Selection& m_selection;
    Source m_source;
    QString m_summaryText;
    QLabel* m_summary;
    QHBoxLayout* m_controls;
    Banner* m_caveat;
    TableView* m_table;
    FilterBar* m_filters;
    TableFooter* m_footer;
    /// Those that the rows on show, or on their way, were narrowed by.
    QList<Condition> m_conditions;
    QList<ItemRef> m_shared;
    bool m_isPresenting = false;
    Reloader m_reloader;
};

} // namespace tw
