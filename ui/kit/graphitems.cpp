#include "ui/kit/graphitems.h"

#include "models/display.h"
#include "services/core/text.h"
#include "ui/kit/theme.h"

#include <QApplication>
#include <QPainter>
#include <QPainterPath>

namespace tw {
namespace {

constexpr double dimmedOpacity = 0.3;

QFont fontOf(int pixels, QFont::Weight weight = QFont::Normal) {
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

void paintIcon(QPainter* painter, const QIcon& icon, const QRectF& rect) {
    // Large enough to stay sharp when zoomed in or exported.
    const QPixmap pixmap = icon.pixmap(64);
    painter->drawPixmap(rect, pixmap, pixmap.rect());
}

void paintText(QPainter* painter, const QRectF& rect, const QString& text, const QFont& font, const char* colour) {
    painter->setFont(font);
    painter->setPen(themeColour(colour));
    painter->drawText(rect, Qt::AlignLeft | Qt::AlignVCenter,
                      QFontMetricsF(font).elidedText(text.simplified(), Qt::ElideRight, rect.width()));
}

} // namespace

BoxItem::BoxItem(const QRectF& rect, Diagram::Box box, AssetMap::Asset asset, bool isRoot, bool dimmed)
    : m_rect(rect), m_box(std::move(box)), m_asset(std::move(asset)), m_isRoot(isRoot) {
    setOpacity(dimmed ? dimmedOpacity : 1);
    setFlag(ItemIsSelectable, m_box.fold.isEmpty());
    setCursor(Qt::PointingHandCursor);
    const ContentFacts& facts = m_asset.facts;
    QStringList lines{m_asset.name,
                      kindLabel(m_asset.kind),
                      m_asset.note,
                      facts.ownerName,
                      facts.certified ? Tr::tr("Certified") : QString(),
                      facts.stale ? Tr::tr("Not opened in 90 days") : QString()};
    std::ranges::transform(facts.labels, std::back_inserter(lines), sentenceCase);
    lines.removeAll(QString());
    setToolTip(plainToolTip(m_box.fold.isEmpty() ? lines.join('\n') : Tr::tr("Click to show more")));
}

QRectF BoxItem::handle() const {
    QRectF handle(0, 0, 14, 14);
    handle.moveCenter({m_box.side == Direction::Down ? m_rect.right() : m_rect.left(), m_rect.center().y()});
    return m_box.expands ? handle : QRectF();
}

void BoxItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    const bool isFold = !m_box.fold.isEmpty();
    const bool stands = isSelected() || m_box.lit;
    painter->setPen(QPen(themeColour(stands || m_isRoot ? "accent" : "border"), isSelected() ? 2 : 1));
    painter->setBrush(
        themeColour(m_box.matches ? "warningTint" : (m_isRoot ? "selected" : (isFold ? "hover" : "base"))));
    painter->drawRoundedRect(m_rect, isFold ? 10 : 7, isFold ? 10 : 7);
    if (isFold) {
        painter->setFont(fontOf(11));
        painter->setPen(themeColour("link"));
        painter->drawText(m_rect, Qt::AlignCenter, m_box.fold);
    } else {
        paintAsset(painter);
    }
}

void BoxItem::paintAsset(QPainter* painter) const {
    const QString icon = lookOf(m_asset.kind).icon;
    const QRectF tile(m_rect.left() + 8, m_rect.center().y() - 13, 26, 26);
    QColor tint = themeColour(itemColour(icon));
    tint.setAlphaF(0.14F);
    painter->setPen(Qt::NoPen);
    painter->setBrush(tint);
    painter->drawRoundedRect(tile, 6, 6);
    paintIcon(painter, itemIcon(icon), tile.adjusted(5.5, 5.5, -5.5, -5.5));

    const ContentFacts& facts = m_asset.facts;
    QRectF line(tile.right() + 7, m_rect.top() + 4, m_rect.right() - tile.right() - 16, 17);
    QRectF below = line.translated(0, 15);
    for (const auto& [has, badge, colour] :
         {std::tuple(facts.certified, "patch-check-fill", "good"), std::tuple(facts.stale, "moon-fill", "warning"),
          std::tuple(!facts.labels.isEmpty(), "exclamation-triangle", "bad")}) {
        if (has) {
            paintIcon(painter, themeIcon(badge, colour), {below.right() - 11, below.center().y() - 5.5, 11, 11});
            below.setRight(below.right() - 14);
        }
    }
    QString note = facts.views.isNull() ? m_asset.note : Tr::tr("%Ln view(s)", nullptr, facts.views.toInt());
    if (!facts.labels.isEmpty()) {
        note = sentenceCase(facts.labels.first());
    }
    paintText(painter, line, m_asset.name, fontOf(12, QFont::DemiBold), "text");
    paintText(painter, below, kindLabel(m_asset.kind) + (note.isEmpty() ? QString() : " · " + note), fontOf(10),
              "muted");

    if (const QRectF button = handle(); !button.isEmpty()) {
        painter->setPen(themeColour("border"));
        painter->setBrush(themeColour("base"));
        painter->drawEllipse(button.adjusted(1, 1, -1, -1));
        painter->setPen(QPen(themeColour(m_box.expanded ? "muted" : "link"), 1.2));
        painter->drawLine(button.center() - QPointF(3, 0), button.center() + QPointF(3, 0));
        if (!m_box.expanded) {
            painter->drawLine(button.center() - QPointF(0, 3), button.center() + QPointF(0, 3));
        }
    }
}

ArrowItem::ArrowItem(const QList<QPointF>& points, bool possible, bool lit, bool dimmed)
    : m_possible(possible), m_lit(lit) {
    QPainterPath curve(points.value(0));
    for (qsizetype at = 1; at + 2 < points.size(); at += 3) {
        curve.cubicTo(points[at], points[at + 1], points[at + 2]);
    }
    setPath(curve);
    // The wide pen is never drawn. It enlarges the bounding rectangle to hold the arrowhead.
    setPen(QPen(Qt::black, 14));
    setZValue(lit ? -1 : -2);
    setOpacity(dimmed ? dimmedOpacity : 1);
}

void ArrowItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    const QColor colour = themeColour(m_lit ? "accent" : "faint");
    painter->strokePath(path(), QPen(colour, m_lit ? 1.8 : 1.2, m_possible ? Qt::DashLine : Qt::SolidLine));
    const QPointF tip = path().currentPosition();
    painter->setPen(Qt::NoPen);
    painter->setBrush(colour);
    painter->drawPolygon(QPolygonF({tip, tip + QPointF(-6, -3.5), tip + QPointF(-6, 3.5)}));
}

} // namespace tw
