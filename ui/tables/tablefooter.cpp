#include "ui/tables/tablefooter.h"

#include "models/display.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"
#include "ui/kit/basics.h"

namespace tw {

TableFooter::TableFooter(Actions& actions, Selection& selection, QWidget* table)
    : m_actions(actions), m_selection(selection), m_table(table), m_count(plainLabel({}, "muted")),
      m_row(row({m_count}, {12, 5, 8, 5})) {
    setObjectName("footer");
    setLayout(m_row);
    m_row->setStretch(0, 1);
    m_count->setObjectName("count");
    // The footer's contents must not widen the window.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void TableFooter::setCount(const QString& text) {
    m_count->setText(text);
    fitButtons();
}

void TableFooter::addActionButtons(const QStringList& ids) {
    for (const QString& id : ids) {
        QAction* action = m_actions.find(id);
        const ActionSpec& spec = m_actions.specOf(action);
        const bool needsRows = !spec.needs.isEmpty() || id == "moreActions";
        QToolButton* added = addButton(id + "Button", spec.text, spec.icon);
        if (needsRows) {
            added->setToolTip(plainToolTip(tr("%1 (select rows first)").arg(spec.text)));
        }
        const auto enable = [=, this] {
            added->setEnabled(action->isEnabled() && (!needsRows || m_selection.source() == m_table));
        };
        connect(action, &QAction::changed, added, enable);
        connect(&m_selection, &Selection::changed, added, enable);
        enable();
        connect(added, &QToolButton::clicked, action, [=, this] {
            if (id == "exportTable") {
                // The action exports the table that has the focus, and a page can have several.
                m_table->setFocus();
            }
            action->trigger();
        });
    }
}

QToolButton* TableFooter::addButton(const QString& objectName, const QString& text, const QString& icon) {
    QToolButton* added = toolButton(objectName, text, icon);
    const qsizetype place = m_buttons.size() - m_usualButtons;
    m_buttons.insert(place, added);
    m_row->insertWidget(int(place) + 1, added);
    // A compact report hides its footer until it has a button.
    if (parentWidget() != nullptr) {
        show();
    }
    fitButtons();
    return added;
}

void TableFooter::addUsualButtons() {
    addActionButtons({"moreActions", "exportTable"});
    m_usualButtons = 2;
}

void TableFooter::resizeEvent(QResizeEvent* event) {
    QFrame::resizeEvent(event);
    fitButtons();
}

void TableFooter::fitButtons() {
    // Room is kept for the number of selected rows, so that selecting does not move the buttons under the pointer.
    const int counting = m_count->fontMetrics().horizontalAdvance(m_count->text().section(" · ", 0, 0) + " · " +
                                                                  tr("%L1 selected").arg(888));
    int needed = std::max(counting, m_count->sizeHint().width()) + m_row->contentsMargins().left() +
                 m_row->contentsMargins().right();
    for (QToolButton* each : std::as_const(m_buttons)) {
        each->setToolButtonStyle(each->icon().isNull() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
        needed += each->isHidden() && isVisible() ? 0 : m_row->spacing() + each->sizeHint().width();
    }
    for (qsizetype index = m_buttons.size() - 1; index >= 0 && needed > width(); --index) {
        QToolButton* each = m_buttons[index];
        needed -= each->sizeHint().width();
        each->setToolButtonStyle(each->icon().isNull() ? Qt::ToolButtonTextOnly : Qt::ToolButtonIconOnly);
        needed += each->sizeHint().width();
    }
}

} // namespace tw
