#pragma once

#include "services/domain/report.h"
#include "ui/kit/tableview.h"

#include <QLabel>
#include <QTextEdit>

namespace tw {

/// A list of changes, with the old and the new value of the current one side by side.
class DifferenceView : public QWidget {
    Q_OBJECT
public:
    DifferenceView();

    void setDifference(const Report& difference, const QString& oldName, const QString& newName);
    /// Shows a message, such as progress or an error, in place of the differences.
    void setWaitingText(const QString& text);

private:
    void showValues();

    TableView* m_table;
    QLabel* m_oldName;
    QLabel* m_newName;
    QTextEdit* m_before;
    QTextEdit* m_after;
    QLabel* m_caveat;
};

} // namespace tw
