#include "ui/kit/celldelegate.h"

#include "ui/kit/theme.h"

#include <QPainter>
#include <QTableView>

namespace tw {
namespace {

constexpr int padding = 5;

void paintChips(QPainter* painter, const QStyleOptionViewItem& option, const QStringList& tags) {
    const QFontMetrics& metrics = option.fontMetrics;
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    QRect chip(option.rect.left() + padding, option.rect.center().y() - metrics.height() / 2, 0, metrics.height() + 2);
    for (qsizetype index = 0; index < tags.size(); ++index) {
        const int room = option.rect.right() - chip.left() - 14;
        const bool isRest =
            index > 0 && metrics.horizontalAdvance(tags[index]) > room - (index + 1 < tags.size() ? 30 : 0);
        const QString text =
            isRest ? '+' + QString::number(tags.size() - index)
                   : metrics.elidedText(tags[index], Qt::ElideRight, room - (index + 1 < tags.size() ? 30 : 0));
        chip.setWidth(metrics.horizontalAdvance(text) + 12);
        painter->setPen(Qt::NoPen);
        painter->setBrush(themeColour(option.state.testFlag(QStyle::State_Selected) ? "base" : "hover"));
        painter->drawRoundedRect(chip, 5, 5);
        painter->setPen(themeColour("text"));
        painter->drawText(chip, Qt::AlignCenter, text);
        chip.moveLeft(chip.right() + 4);
        if (isRest) {
            break;
        }
    }
    painter->restore();
}

/// Paints the badges and the note after a name, as far as there is room. Returns the x at which the name must end.
int paintSuffix(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) {
    constexpr int badgeSide = 13;
    const QStringList badges = index.data(BadgesRole).toStringList();
    const int badgesWidth = int(badges.size()) * (badgeSide + 4);
    // The icon and the style's margins come before the text.
    const int textEnd = option.rect.left() + 30 + option.fontMetrics.horizontalAdvance(index.data().toString());
    const int end = std::min(textEnd, option.rect.right() - badgesWidth);
    QRect place(end, option.rect.center().y() - badgeSide / 2, badgeSide, badgeSide);
    for (const QString& badge : badges) {
        (badge == u"certified" ? themeIcon("patch-check-fill", "good") : themeIcon("exclamation-triangle", "warning"))
            .paint(painter, place);
        place.translate(badgeSide + 4, 0);
    }
    const QRect rest(QPoint(place.left() + 2, option.rect.top()), option.rect.bottomRight());
    painter->setPen(themeColour("muted"));
    painter->drawText(rest, Qt::AlignVCenter,
                      option.fontMetrics.elidedText(index.data(NoteRole).toString(), Qt::ElideRight, rest.width()));
    return badges.isEmpty() ? option.rect.right() : end;
}

} // namespace

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyleOptionViewItem inner = option;
    if (qobject_cast<const QTableView*>(option.widget) != nullptr) {
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, themeColour("selected"));
        }
        inner.rect.adjust(padding, 0, -padding, 0);
        inner.state &= ~(QStyle::State_Selected | QStyle::State_HasFocus);
    }
    if (const QString mark = index.data(MarkRole).toString(); !mark.isEmpty()) {
        if (const QVariant tint = index.data(Qt::BackgroundRole); tint.isValid()) {
            painter->fillRect(option.rect.adjusted(1, 1, -1, -1), tint.value<QBrush>());
        }
        QRect square(0, 0, 14, 14);
        square.moveCenter(option.rect.center());
        themeIcon(mark, QStringList{"faint", "good", "warning", "bad"}[index.data(ToneRole).toInt()])
            .paint(painter, square);
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->setPen(themeColour("accent"));
            painter->drawRect(option.rect.adjusted(1, 1, -2, -2));
        }
    } else if (const QStringList tags = index.data(TagsRole).toStringList(); !tags.isEmpty()) {
        paintChips(painter, option, tags);
    } else {
        if (index.data(NoteRole).isValid() || !index.data(BadgesRole).toStringList().isEmpty()) {
            inner.rect.setRight(paintSuffix(painter, inner, index));
        }
        QStyledItemDelegate::paint(painter, inner, index);
    }
}

void CellDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
    QStyledItemDelegate::initStyleOption(option, index);
    if (const QString icon = index.data(IconRole).toString(); !icon.isEmpty()) {
        option->icon = itemIcon(icon);
        option->features |= QStyleOptionViewItem::HasDecoration;
        option->decorationSize = {15, 15};
        option->state &= ~QStyle::State_Open;
    }
    if (const auto tone = Tone(index.data(ToneRole).toInt()); tone != Tone::Plain) {
        option->palette.setColor(QPalette::Text, toneColour(tone));
        option->font.setWeight(QFont::DemiBold);
    } else if (option->state.testFlag(QStyle::State_MouseOver) && index.data(IsLinkRole).toBool()) {
        option->palette.setColor(QPalette::Text, themeColour("link"));
        option->font.setUnderline(true);
    }
}

} // namespace tw
