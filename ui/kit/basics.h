#pragma once

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabBar>
#include <QToolButton>

#include <functional>

// Small makers, so that every label is plain text and every field has a name.
namespace tw {

/// `kind` picks a look in resources/style.qss.
QLabel* plainLabel(const QString& text = {}, const char* kind = "");
QLabel* wrappedLabel(const QString& text = {}, const char* kind = "");
QPushButton* button(const QString& objectName, const QString& text, const char* kind = "");
/// The button of a bar of actions. `icon` is the name of a theme icon.
QToolButton* toolButton(const QString& objectName, const QString& text, const QString& icon = {});
QLineEdit* lineEdit(const QString& objectName, const QString& placeholder = {});

QTabBar* tabBar(const QString& objectName, const QString& accessibleName);
/// In a fixed-width font.
QPlainTextEdit* codeEditor(const QString& objectName, const QString& accessibleName, const QString& text = {});

/// Sets a property that the style sheet looks at.
void restyle(QWidget* widget, const char* property, const QVariant& value);

/// For a menu, tab or button, where & would mark a shortcut.
QString withoutMnemonics(QString text);

/// A null widget stands for a stretch.
QHBoxLayout* row(const QList<QWidget*>& widgets, const QMargins& margins = {});
/// With no margins or spacing.
QVBoxLayout* column(QWidget* parent, const QList<QWidget*>& widgets);
/// A widget around a layout.
QWidget* panel(QLayout* layout, const QString& objectName = {});

/// A widget whose content is made when it is first shown.
QWidget* lazily(std::function<QWidget*()> make);

/// Makes Down and Enter in a filter call `enterRows`, and go no further.
void leadToRows(QLineEdit* filter, std::function<void()> enterRows);
/// Gives a view the focus, and selects its first row unless another is selected.
void focusRows(QAbstractItemView* view);
/// Neighbours make one range, which keeps a large selection quick.
void addRow(QItemSelection& selection, const QModelIndex& first);
/// A field for narrowing the rows of a view.
QLineEdit* filterEdit();

/// For a heading: on one line, and without the middle of what is very long.
QString shortened(const QString& text, qsizetype most);

} // namespace tw
