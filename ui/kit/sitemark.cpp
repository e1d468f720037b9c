#include "ui/kit/sitemark.h"

#include "ui/kit/basics.h"

#include <QPainter>

namespace tw {

QColor siteColour(const QString& name) {
    // Each is dark enough for white text, in either theme.
    static const QHash<QString, QColor> colours{{"red", QColor(0xC6, 0x28, 0x28)},
                                                {"orange", QColor(0xB4, 0x53, 0x09)},
                                                {"green", QColor(0x17, 0x79, 0x4A)},
                                                {"blue", QColor(0x1F, 0x5B, 0xD0)},
                                                {"purple", QColor(0x7A, 0x3F, 0xC4)}};
    return colours.value(name, QColor(0x5F, 0x67, 0x76));
}

QIcon siteDot(const QString& colour) {
    QPixmap picture(64, 64);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(siteColour(colour));
    painter.drawEllipse(10, 10, 44, 44);
    painter.end();
    return picture;
}

QLabel* siteChip(const QString& text, const QString& colour) {
    QLabel* chip = plainLabel(shortened(text, 70));
    chip->setObjectName("siteChip");
    chip->setStyleSheet(QString("background: %1; color: white; border-radius: 4px; padding: 2px 8px; font-weight: 600;")
                            .arg(siteColour(colour).name()));
    return chip;
}

} // namespace tw
