#include "ui/kit/banner.h"

#include "ui/kit/basics.h"
#include "ui/kit/theme.h"

namespace tw {

Banner::Banner(QWidget* parent)
    : QFrame(parent), m_icon(plainLabel()), m_text(wrappedLabel()), m_button(button("bannerButton", {})) {
    setObjectName("banner");
    QHBoxLayout* layout = row({m_icon, m_button}, {12, 6, 10, 6});
    m_words->addWidget(m_text);
    m_words->setSpacing(4);
    layout->insertLayout(1, m_words);
    layout->setSpacing(9);
    layout->setStretch(1, 1);
    setLayout(layout);
    connect(m_button, &QPushButton::clicked, this, [this] {
        const auto onClick = m_onClick;
        onClick();
    });
    hide();
}

void Banner::say(Tone tone, const QString& text, const QString& buttonText, std::function<void()> onClick) {
    const QString kind = QStringList{"link", "good", "warning", "bad"}[int(tone)];
    const QString icon = QStringList{"info-circle", "check-circle", "exclamation-triangle", "x-octagon"}[int(tone)];
    m_icon->setPixmap(themeIcon(icon, kind).pixmap(16));
    m_text->setText(forTheWindow(text));
    m_button->setText(buttonText);
    m_button->setVisible(!buttonText.isEmpty());
    m_onClick = std::move(onClick);
    restyle(this, "kind", kind);
    setVisible(!text.isEmpty());
}

} // namespace tw
