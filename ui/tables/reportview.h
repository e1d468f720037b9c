#pragma once

#include "models/reloader.h"
#include "services/domain/report.h"
#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"
#include "ui/kit/tableview.h"

#include <QBoxLayout>
#include <QLabel>
#include <QWidget>

namespace tw {

class Banner;

/// Shows a report, and works it out again, off the GUI thread, when the cache changes. A row opens its item, and
/// selects it or, if it has a column `ids`, those.
class ReportView : public QWidget {
    Q_OBJECT

public:
    using Source = std::function<Report(Database&)>;
    enum class Size { Full, Compact };

    ReportView(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection, const QString& name,
               Size size);

    /// For another subject: the rows go at once.
    void setSource(Source source);
    /// For the same subject: the rows and their selection stay until the new ones have come.
    void replaceSource(Source source);
    TableView& table() { return *m_table; }

    /// Beside the filter.
    void addControl(QWidget* control);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void present(const Report& report);
    void shareSelection();

    Selection& m_selection;
    Source m_source;
    QLabel* m_summary;
    QHBoxLayout* m_controls;
    Banner* m_caveat;
    TableView* m_table;
    QList<ItemRef> m_shared;
    bool m_isPresenting = false;
    Reloader m_reloader;
};

} // namespace tw
