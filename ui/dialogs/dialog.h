#pragma once

#include "ui/widgets/banner.h"
#include "ui/widgets/basics.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

namespace tw {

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

protected:
    void setHeading(const QString& text) { m_heading->setText(text); }
    Banner& news() { return *m_news; }
    QPushButton& cancelButton() { return *m_cancel; }
    QPushButton* addButton(const QString& objectName, const QString& text);
    /// Makes room for text that has wrapped onto more lines.
    bool event(QEvent* event) override;

private:
    QLabel* m_heading;
    QVBoxLayout* m_body;
    Banner* m_news;
    QDialogButtonBox* m_buttons;
    QPushButton* m_main;
    QPushButton* m_cancel;
};

} // namespace tw
