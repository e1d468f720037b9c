#pragma once

#include "services/domain/query.h"
#include "ui/tables/filtereditor.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QToolButton>

namespace tw {

/// Narrows the rows of a table: by text, by a condition that is typed into the same box, and by one chip for each
/// condition that has been added.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    explicit FilterBar(FilterEditor::TextFinder findTexts);

    /// The row of chips, which the owner places below. It is hidden while it has nothing to show.
    QWidget* chips() const { return m_chips; }
    /// At the right of the row, and hidden at first. It asks for `saveWanted`.
    QToolButton& saveButton() { return *m_save; }

    /// Offers the columns of these streams, and a choice among the streams if there are several. It clears all.
    void setStreams(const QList<const Stream*>& streams);
    /// The conditions that do not fit the new columns are dropped. `leading` are the keys that are offered first.
    void setColumns(const Columns& columns, const QStringList& leading);
    void setSearch(const QString& text) { m_search->setText(text); }
    void setConditions(const QList<Condition>& conditions);
    void clear();

    /// Empty while the box holds a condition that can be used.
    QString search() const;
    /// Those of the chips, and the one that is being typed.
    QList<Condition> conditions() const;
    bool isFiltering() const;
    /// Narrows a query over the streams.
    Query narrowed(Query query) const;

signals:
    void changed();
    /// Down or Enter was pressed in the text.
    void rowsWanted();
    void saveWanted();

private:
    /// Nothing unless the text starts with a column and a comparison.
    std::optional<Condition> typedCondition() const;
    void enter();
    /// With no index, a new condition.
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
