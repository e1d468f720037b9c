#include "ui/kit/basics.h"

#include "models/display.h"
#include "services/core/text.h"
#include "ui/kit/theme.h"

#include <QFontDatabase>
#include <QKeyEvent>
#include <QStyle>

namespace tw {

namespace {

class Lazy : public QWidget {
public:
    explicit Lazy(std::function<QWidget*()> make) : m_make(std::move(make)) {}

    void setVisible(bool visible) override {
        if (visible && layout() == nullptr) {
            QWidget* content = m_make();
            column(this, {content});
            setFocusProxy(content);
        }
        QWidget::setVisible(visible);
    }

private:
    std::function<QWidget*()> m_make;
};

class RowKeys : public QObject {
public:
    RowKeys(QObject* parent, std::function<void()> enterRows) : QObject(parent), m_enterRows(std::move(enterRows)) {}

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key != Qt::Key_Down && key != Qt::Key_Return && key != Qt::Key_Enter) {
            return false;
        }
        m_enterRows();
        return true;
    }

private:
    std::function<void()> m_enterRows;
};

} // namespace

QLabel* plainLabel(const QString& text, const char* kind) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("kind", kind);
    return label;
}

QLabel* wrappedLabel(const QString& text, const char* kind) {
    QLabel* label = plainLabel(text, kind);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long word must not widen the window.
    label->setMinimumWidth(40);
    return label;
}

QPushButton* button(const QString& objectName, const QString& text, const char* kind) {
    auto* made = new QPushButton(text);
    made->setObjectName(objectName);
    made->setProperty("kind", kind);
    made->setAutoDefault(false);
    return made;
}

QLineEdit* lineEdit(const QString& objectName, const QString& placeholder) {
    auto* edit = new QLineEdit;
    edit->setObjectName(objectName);
    edit->setPlaceholderText(placeholder);
    edit->setAccessibleDescription(placeholder);
    return edit;
}

QToolButton* toolButton(const QString& objectName, const QString& text, const QString& icon) {
    auto* made = new QToolButton;
    made->setObjectName(objectName);
    made->setProperty("kind", "action");
    made->setIcon(themeIcon(icon));
    // The style leaves no room between a button's icon and its text.
    made->setText(icon.isEmpty() ? text : ' ' + text);
    made->setToolTip(plainToolTip(text));
    made->setToolButtonStyle(icon.isEmpty() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
    return made;
}

QTabBar* tabBar(const QString& objectName, const QString& accessibleName) {
    auto* tabs = new QTabBar;
    tabs->setObjectName(objectName);
    tabs->setAccessibleName(accessibleName);
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    // So that tabs which are added or shown later find room.
    tabs->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return tabs;
}

QPlainTextEdit* codeEditor(const QString& objectName, const QString& accessibleName, const QString& text) {
    auto* editor = new QPlainTextEdit(text);
    editor->setObjectName(objectName);
    editor->setAccessibleName(accessibleName);
    editor->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    editor->setTabChangesFocus(true);
    return editor;
}

void restyle(QWidget* widget, const char* property, const QVariant& value) {
    widget->setProperty(property, value);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

QHBoxLayout* row(const QList<QWidget*>& widgets, const QMargins& margins) {
    auto* layout = new QHBoxLayout;
    layout->setContentsMargins(margins);
    layout->setSpacing(6);
    for (QWidget* widget : widgets) {
        if (widget == nullptr) {
            layout->addStretch(1);
        } else {
            layout->addWidget(widget);
        }
    }
    return layout;
}

QVBoxLayout* column(QWidget* parent, const QList<QWidget*>& widgets) {
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* widget : widgets) {
        layout->addWidget(widget);
    }
    return layout;
}

QWidget* panel(QLayout* layout, const QString& objectName) {
    auto* frame = new QFrame;
    frame->setObjectName(objectName);
    frame->setLayout(layout);
    return frame;
}

QWidget* lazily(std::function<QWidget*()> make) {
    return new Lazy(std::move(make));
}

void leadToRows(QLineEdit* filter, std::function<void()> enterRows) {
    filter->installEventFilter(new RowKeys(filter, std::move(enterRows)));
}

void addRow(QItemSelection& selection, const QModelIndex& first) {
    const bool continues = !selection.isEmpty() && selection.last().parent() == first.parent() &&
                           selection.last().bottom() == first.row() - 1;
    selection.select(continues ? QModelIndex(selection.takeLast().topLeft()) : first,
                     first.siblingAtColumn(first.model()->columnCount(first.parent()) - 1));
}

void focusRows(QAbstractItemView* view) {
    view->setFocus();
    if (!view->selectionModel()->hasSelection()) {
        view->selectionModel()->setCurrentIndex(view->model()->index(0, 0),
                                                QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
}

QLineEdit* filterEdit() {
    QLineEdit* filter = lineEdit("filter", Tr::tr("Filter"));
    filter->setAccessibleName(Tr::tr("Filter by text"));
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(160);
    return filter;
}

QString shortened(const QString& text, qsizetype most) {
    const QString line = text.simplified();
    return line.size() <= most ? line : line.left(most * 2 / 3) + QChar(0x2026) + line.right(most / 3);
}

} // namespace tw
