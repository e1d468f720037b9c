#pragma once

#include "ui/kit/banner.h"
#include "ui/kit/basics.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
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
    /// As far as the main window has room.
    void enlarge(const QSize& wanted);
    Banner& news() { return *m_news; }
    /// For one that only tells something: its main button closes it.
    void hideCancel() { m_cancel->hide(); }

protected:
    void setHeading(const QString& text) { m_heading->setText(shortened(text, longestHeading)); }
    /// At the right of the heading.
    void addToHeading(QWidget* widget) { m_headingRow->addWidget(widget, 0, Qt::AlignTop); }
    QPushButton& cancelButton() { return *m_cancel; }

    /// Makes room for text that has wrapped onto more lines.
    bool event(QEvent* event) override;

private:
    /// A form that would make the dialog taller than the window scrolls.
    void fitFormToWindow();

    SnugArea* m_form = nullptr;
    static constexpr qsizetype longestHeading = 84;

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
