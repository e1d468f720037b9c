#pragma once

#include "models/display.h"

#include <QFrame>
#include <QLabel>
#include <QLayout>
#include <QPushButton>

namespace tw {

/// A strip with a message and, if there is a next step, a button for it. It is hidden while its text is empty.
class Banner : public QFrame {
    Q_OBJECT
public:
    explicit Banner(QWidget* parent = nullptr);

    void say(Tone tone, const QString& text, const QString& buttonText = {}, std::function<void()> onClick = {});
    /// Adds a button after the one that `say` shows.
    void addButton(QPushButton* added) { layout()->addWidget(added); }
    void addUnderText(QWidget* added) { m_words->addWidget(added); }
    void clear() { say(Tone::Plain, {}); }
    QString text() const { return m_text->text(); }

private:
    QLabel* m_icon;
    QLabel* m_text;
    QVBoxLayout* m_words = new QVBoxLayout;
    QPushButton* m_button;
    std::function<void()> m_onClick;
};

} // namespace tw
