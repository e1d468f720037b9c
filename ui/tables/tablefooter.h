#pragma once

#include <QFrame>

class QHBoxLayout;
class QLabel;
class QToolButton;

namespace tw {

class Actions;
class Selection;

/// The bar under every list, with its row count and its actions. When it is short of room, the buttons that have an
/// icon hide their text, starting from the right.
class TableFooter : public QFrame {
    Q_OBJECT

public:
    TableFooter(Actions& actions, Selection& selection, QWidget* table);

    void setCount(const QString& text);
    /// Adds buttons for registered actions. One that needs a selection is enabled only for rows of this table.
    void addActionButtons(const QStringList& ids);
    /// Adds a button that the caller enables and connects.
    QToolButton* addButton(const QString& objectName, const QString& text, const QString& icon = {});
    /// Adds "Actions" and "Export table…", which stay at the right.
    void addUsualButtons();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitButtons();

    Actions& m_actions;
    Selection& m_selection;
    QWidget* m_table;
    QLabel* m_count;
    QHBoxLayout* m_row;
    QList<QToolButton*> m_buttons;
    qsizetype m_usualButtons = 0;
};

} // namespace tw
