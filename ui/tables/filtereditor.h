#pragma once

#include "services/cache/columnpath.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>

namespace tw {

/// A pop-up in which one condition is put together: a column, a comparison, and a value that fits the column's type.
class FilterEditor : public QDialog {
    Q_OBJECT

public:
    /// Calls back with the values that occur in a column, unless the given object has been destroyed by then.
    using TextFinder =
        std::function<void(const QString& key, QObject*, const std::function<void(const QStringList&)>&)>;

    /// `leading` are the keys of the columns that are offered first.
    FilterEditor(Columns columns, const QStringList& leading, TextFinder findTexts, QWidget* parent);

    void setCondition(const Condition& condition);

signals:
    void entered(const tw::Condition& condition);

private:
    void offerColumns(const QStringList& leading);
    void showColumn();
    void offerValues(const Column& column);
    void finish();

    Columns m_columns;
    TextFinder m_findTexts;
    QComboBox* m_column;
    QComboBox* m_comparison;
    QComboBox* m_value;
    QLabel* m_problem;
};

/// Why the condition cannot be used on these columns. Empty if it can.
QString problemWith(const Columns& columns, const Condition& condition);

} // namespace tw
