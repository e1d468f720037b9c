#pragma once

#include "ui/kit/banner.h"
#include "ui/kit/basics.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPointer>
#include <QPushButton>

#include <functional>

namespace tw {

class SnugArea;

/// The base of every dialog: a heading, a body, a banner for messages (`news`), Cancel and one main button. It deletes
/// itself when closed.
class Dialog : public QDialog {
    Q_OBJECT
public:
    Dialog(const QString& title, const QString& mainText, QWidget* parent);

    QVBoxLayout& body() { return *m_body; }
    /// Adds a form layout to the body.
    QFormLayout* addForm();
    QPushButton& mainButton() { return *m_main; }
    QPushButton* addButton(const QString& objectName, const QString& text);
    /// Calls `run` when the button is clicked. An error that it throws is shown in the banner.
    void onClick(QPushButton* pressed, const std::function<void()>& run);
    /// Opens the dialog. Its main button only closes it and calls `onAccepted`.
    void openToAccept(const std::function<void()>& onAccepted);
    /// Shows this dialog inside the window of its parent's dialog, replacing that dialog until this one closes. If the
    /// parent is not in a dialog, this is the same as `open`.
    void openInPlace();
    /// Resizes the dialog to `wanted`, or as near to it as fits in the main window.
    void enlarge(const QSize& wanted);
    Banner& news() { return *m_news; }
    /// Hides Cancel, for a dialog that only informs and whose main button closes it.
    void hideCancel() { m_cancel->hide(); }

protected:
    /// Sets the heading and the window's title.
    void setHeading(const QString& text);
    /// Adds a widget at the right of the heading.
    void addToHeading(QWidget* widget) { m_headingRow->addWidget(widget, 0, Qt::AlignTop); }
    QPushButton& cancelButton() { return *m_cancel; }

    /// Makes room for text that has wrapped onto more lines.
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    /// Makes the form scroll if the dialog would otherwise be taller than the main window.
    void fitFormToWindow();
    void keepOnScreen();
    /// The dialog that is shown in this one's place (see `openInPlace`), or else this one.
    Dialog* front();

    SnugArea* m_form = nullptr;
    static constexpr qsizetype longestHeading = 110;

    /// A window manager may place a dialog after it has changed its size, so its next few moves are checked.
    static constexpr int movesChecked = 3;

    int m_movesToCheck = 0;
    /// This dialog's own widgets, which are hidden while another dialog is shown in its place.
    QWidget* m_content = new QWidget;
    QPointer<Dialog> m_next;
    QLabel* m_heading;
    QHBoxLayout* m_headingRow = new QHBoxLayout;
    QVBoxLayout* m_body;
    Banner* m_news;
    QDialogButtonBox* m_buttons;
    QPushButton* m_main;
    QPushButton* m_cancel;
};

/// Asks for confirmation without blocking. It calls `onYes` only if the user agrees.
void confirm(QWidget* parent, const QString& question, const QString& yes, const std::function<void()>& onYes);

} // namespace tw
