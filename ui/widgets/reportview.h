#pragma once

#include "models/reloader.h"
#include "services/domain/report.h"
#include "ui/frame/shell.h"

#include <QBoxLayout>
#include <QLabel>
#include <QWidget>

namespace tw {

class Banner;
class TableView;

/// Shows a report, and works it out again, off the GUI thread, when the cache changes. A row opens its item.
class ReportView : public QWidget {
    Q_OBJECT

public:
    using Source = std::function<Report(Database&)>;
    enum class Size { Full, Compact };

    ReportView(Shell& shell, const QString& name, Size size = Size::Full, QWidget* parent = nullptr);

    void setSource(Source source);
    TableView& table() { return *m_table; }

    /// Beside the filter.
    void addControl(QWidget* control);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void present(const Report& report);
    void shareSelection();

    Shell& m_shell;
    Source m_source;
    QLabel* m_summary;
    QHBoxLayout* m_controls;
    Banner* m_caveat;
    TableView* m_table;
    Reloader m_reloader;
};

} // namespace tw
