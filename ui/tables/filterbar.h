#pragma once

#include "services/domain/query.h"
#include "ui/tables/filtereditor.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QToolButton>

namespace tw {

/// Filters the rows of a table. Its box takes a search text or a typed condition, and each added condition is shown as
/// a chip.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    explicit FilterBar(FilterEditor::TextFinder findTexts);

    /// The row of chips, which the owner places below. It is hidden while it has nothing to show.
    QWidget* chips() const { return m_chips; }
    /// The button at the right of the bar that emits `saveWanted`. It is hidden at first.
    QToolButton& saveButton() { return *m_save; }

    /// Offers the columns of these streams, and a choice among the streams if there are several. Clears all filters.
    void setStreams(const QList<const Stream*>& streams);
    /// Sets the columns to filter on, and drops any condition that does not fit them. `leading` are the keys that are
    /// offered first.
    void setColumns(const Columns& columns, const QStringList& leading);
    void setSearch(const QString& text) { m_search->setText(text); }
    void setConditions(const QList<Condition>& conditions);
    void clear();

    /// The search text. Empty while the box holds a valid condition instead.
    QString search() const;
    /// The conditions of the chips, and the one that is being typed.
    QList<Condition> conditions() const;
    bool isFiltering() const;
    /// Returns the query with the search text, the conditions and the chosen stream applied.
    Query narrowed(Query query) const;

signals:
    void changed();
    /// Down or Enter was pressed in the search box.
    void rowsWanted();
    void saveWanted();

private:
    /// The condition in the search box. Unset unless its text starts with a column and a comparison.
    std::optional<Condition> typedCondition() const;
    void enter();
    /// Opens the editor for the condition at `index`, or for a new one if that is -1.
    void edit(QWidget* anchor, qsizetype index = -1);
    void showChips();
    QWidget* makeChip(qsizetype index);

    FilterEditor::TextFinder m_findTexts;
    Columns m_columns;
    QStringList m_leading;
    QList<Condition> m_conditions;
    QLineEdit* m_search;
    QComboBox* m_kind;
    QToolButton* m_add;
    QToolButton* m_save;
    QWidget* m_chips;
};

} // namespace tw
