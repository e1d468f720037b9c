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

// Small widget factories. They ensure that every label is plain text and every field has a name.
namespace tw {

/// `kind` selects a style in resources/style.qss.
QLabel* plainLabel(const QString& text = {}, const char* kind = "");
QLabel* wrappedLabel(const QString& text = {}, const char* kind = "");
QPushButton* button(const QString& objectName, const QString& text, const char* kind = "");
/// A button for a bar of actions. `icon` is the name of a theme icon.
QToolButton* toolButton(const QString& objectName, const QString& text, const QString& icon = {});
QLineEdit* lineEdit(const QString& objectName, const QString& placeholder = {});

QTabBar* tabBar(const QString& objectName, const QString& accessibleName);
/// A text editor with a fixed-width font.
QPlainTextEdit* codeEditor(const QString& objectName, const QString& accessibleName, const QString& text = {});

/// Sets a property that the style sheet uses, and applies the style again.
void restyle(QWidget* widget, const char* property, const QVariant& value);

/// Escapes & in the text of a menu, tab or button, where it would mark a shortcut.
QString withoutMnemonics(QString text);

/// A horizontal layout. A null widget stands for a stretch.
QHBoxLayout* row(const QList<QWidget*>& widgets, const QMargins& margins = {});
/// A vertical layout with no margins or spacing.
QVBoxLayout* column(QWidget* parent, const QList<QWidget*>& widgets);
/// Wraps a layout in a widget.
QWidget* panel(QLayout* layout, const QString& objectName = {});

/// A widget whose content is made when it is first shown.
QWidget* lazily(std::function<QWidget*()> make);

/// Makes Down and Enter in a filter field call `enterRows`, and consumes those keys.
void leadToRows(QLineEdit* filter, std::function<void()> enterRows);
/// Gives a view the focus, and selects its first row unless another is selected.
void focusRows(QAbstractItemView* view);
/// Adds the row of `first` to a selection. Adjacent rows are merged into one range, which keeps a large selection fast.
void addRow(QItemSelection& selection, const QModelIndex& first);
/// A field for narrowing the rows of a view.
QLineEdit* filterEdit();

/// Fits a text into a heading: puts it on one line and, if it is longer than `most`, cuts out its middle.
QString shortened(const QString& text, qsizetype most);

} // namespace tw
