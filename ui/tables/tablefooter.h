#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QToolButton>

namespace tw {

/// Under a table: how many rows it has, and buttons. Short of room, the buttons give up their text, from the right.
class TableFooter : public QFrame {
    Q_OBJECT

public:
    TableFooter();

    void setCount(const QString& text);
    /// In place of those it had.
    void setButtons(const QList<QToolButton*>& buttons);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitButtons();

    QLabel* m_count;
    QHBoxLayout* m_row;
    QList<QToolButton*> m_buttons;
};

} // namespace tw
