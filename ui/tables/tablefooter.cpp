#include "ui/tables/tablefooter.h"

#include "ui/kit/basics.h"

namespace tw {

TableFooter::TableFooter() : m_count(plainLabel({}, "muted")), m_row(row({m_count}, {12, 3, 6, 3})) {
    setObjectName("footer");
    setLayout(m_row);
    m_row->setStretch(0, 1);
    m_count->setObjectName("count");
    // What is in it must not widen the window.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void TableFooter::setCount(const QString& text) {
    m_count->setText(text);
    fitButtons();
}

void TableFooter::setButtons(const QList<QToolButton*>& buttons) {
    qDeleteAll(std::exchange(m_buttons, buttons));
    for (QToolButton* each : buttons) {
        m_row->addWidget(each);
    }
    fitButtons();
}

void TableFooter::resizeEvent(QResizeEvent* event) {
    QFrame::resizeEvent(event);
    fitButtons();
}

void TableFooter::fitButtons() {
    int needed = m_count->sizeHint().width() + m_row->contentsMargins().left() + m_row->contentsMargins().right();
    for (QToolButton* each : std::as_const(m_buttons)) {
        each->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        needed += m_row->spacing() + each->sizeHint().width();
    }
    for (qsizetype index = m_buttons.size() - 1; index >= 0 && needed > width(); --index) {
        QToolButton* each = m_buttons[index];
        needed -= each->sizeHint().width();
        each->setToolButtonStyle(Qt::ToolButtonIconOnly);
        needed += each->sizeHint().width();
    }
}

} // namespace tw
