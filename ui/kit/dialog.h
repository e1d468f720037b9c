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

/// What all dialogs share: a heading, a body, a line for news, Cancel and one main button. It deletes itself when
/// closed.
class Dialog : public QDialog {
    Q_OBJECT
public:
    Dialog(const QString& title, const QString& mainText, QWidget* parent);

    QVBoxLayout& body() { return *m_body; }
    /// A form, added to the body.
    QFormLayout* addForm();
    QPushButton& mainButton() { return *m_main; }
    QPushButton* addButton(const QString& objectName, const QString& text);
    /// What `run` throws is shown as news.
    void onClick(QPushButton* pressed, const std::function<void()>& run);
    /// Opens one whose main button does nothing but close it and call back.
    void openToAccept(const std::function<void()>& onAccepted);
    /// Opens it in place of the dialog that its parent is in, so that both are one window. That dialog comes back when
    /// this one ends. With no such dialog, this is `open`.
    void openInPlace();
    /// As far as the main window has room.
    void enlarge(const QSize& wanted);
    Banner& news() { return *m_news; }
    /// For one that only tells something: its main button closes it.
    void hideCancel() { m_cancel->hide(); }

protected:
    /// Sets the title of the window too.
    void setHeading(const QString& text);
    /// At the right of the heading.
    void addToHeading(QWidget* widget) { m_headingRow->addWidget(widget, 0, Qt::AlignTop); }
    QPushButton& cancelButton() { return *m_cancel; }

    /// Makes room for text that has wrapped onto more lines.
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    /// A form that would make the dialog taller than the window scrolls.
    void fitFormToWindow();
    void keepOnScreen();
    /// The dialog that is on show in this one's place, or else this one.
    Dialog* front();

    SnugArea* m_form = nullptr;
    static constexpr qsizetype longestHeading = 84;

    /// A window manager may place a dialog after it has changed its size, so its next few moves are checked.
    static constexpr int movesChecked = 3;

    int m_movesToCheck = 0;
    /// All that this dialog shows of its own.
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

/// Returns at once, and calls back only if the person agrees.
void confirm(QWidget* parent, const QString& question, const QString& yes, const std::function<void()>& onYes);

} // namespace tw
