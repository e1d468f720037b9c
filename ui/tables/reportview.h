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

/// Shows a report, and computes it again, off the GUI thread, whenever the data that it read changes. Its rows can be
/// filtered. Rows that are items can be opened and acted on.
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

    /// Switches to a report on another subject. The old rows are cleared at once.
    void setSource(Source source);
    /// Switches to another report on the same subject. The old rows and their selection stay until the new ones are
    /// ready.
    void replaceSource(Source source);
    TableView& table() { return *m_table; }

    FilterBar& filters() { return *m_filters; }

    TableFooter& footer() { return *m_footer; }
    /// Adds a control that changes the question, beside the filter. Actions belong in the footer.
    void addControl(QWidget* control);

signals:
    /// The report, or the error that prevented it, is now shown.
    void answered();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    Reloader::Read prepare();
    void present(const Report& report, Tone tone = Tone::Warning);
    /// Of the hidden reports with many rows, only the one that was shown last keeps them, so that Back is instant. The
    /// others read them again when they are next shown.
    void dropOthersRows();
    void dropRows();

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
    /// The conditions that were applied to the rows that are shown or being read.
    QList<Condition> m_conditions;
    QList<ItemRef> m_shared;
    bool m_isPresenting = false;
    QElapsedTimer m_hidden;
    Reloader m_reloader;
};

} // namespace tw
