#include "ui/kit/barchart.h"

#include "models/display.h"
#include "ui/kit/theme.h"

#include <QKeyEvent>
#include <QLocale>

#include <numeric>

namespace tw {
namespace {

constexpr int tallestLane = 26;
constexpr int valueWidth = 74;

qint64 totalOf(const BarChart::Bar& bar) {
    return std::accumulate(bar.values.begin(), bar.values.end(), qint64(0));
}

/// Rounds up to a divisor or multiple of 24, so that hourly bars are labelled at the same hours each day.
qsizetype barsPerLabel(double atLeast) {
    auto bars = qsizetype(std::ceil(atLeast));
    while (24 % bars != 0 && bars % 24 != 0) {
        ++bars;
    }
    return bars;
}

} // namespace

BarChart::BarChart(Qt::Orientation orientation, const QString& name, QList<Series> series, QWidget* parent)
    : QWidget(parent), m_orientation(orientation), m_series(std::move(series)) {
    setAccessibleName(name);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    QFont smaller = font();
    smaller.setPointSizeF(smaller.pointSizeF() * 0.88);
    setFont(smaller);
}

void BarChart::setBars(const QList<Bar>& bars, const QString& emptyText) {
    m_bars = bars;
    m_emptyText = emptyText;
    m_largest = 1;
    m_labelWidth = 0;
    for (const Bar& bar : bars) {
        m_largest = std::max(m_largest, totalOf(bar));
        m_labelWidth = std::max(m_labelWidth, fontMetrics().horizontalAdvance(bar.label) + 12);
    }
    m_current = std::min(m_current, bars.size() - 1);
    updateGeometry();
    update();
}

QSize BarChart::sizeHint() const {
    return {280, m_orientation == Qt::Vertical
                     ? 130
                     : int(std::max<qsizetype>(4, m_bars.size() + 1)) * (fontMetrics().height() + 5)};
}

QRectF BarChart::plot() const {
    const int line = fontMetrics().height();
    const int top = m_series.size() > 1 ? line + 6 : 0;
    return m_orientation == Qt::Vertical
               ? QRectF(rect()).adjusted(fontMetrics().horizontalAdvance(QLocale().toString(m_largest)) + 8,
                                         top + line / 2.0, 0, -line - 3)
               : QRectF(rect()).adjusted(std::min(m_labelWidth, width() * 11 / 20), top, -valueWidth, 0);
}

QRectF BarChart::lane(qsizetype bar) const {
    const QRectF area = plot();
    const double size =
        (m_orientation == Qt::Vertical ? area.width() : std::min(area.height(), double(tallestLane * m_bars.size()))) /
        double(m_bars.size());
    return m_orientation == Qt::Vertical ? QRectF(area.left() + double(bar) * size, area.top(), size, area.height())
                                         : QRectF(0, area.top() + double(bar) * size, width(), size);
}

QRectF BarChart::piece(qsizetype bar, qsizetype series) const {
    const QList<qint64>& values = m_bars[bar].values;
    const double start =
        double(std::accumulate(values.begin(), values.begin() + series, qint64(0))) / double(m_largest);
    const double share = double(values[series]) / double(m_largest);
    const QRectF area = plot();
    const QRectF room = lane(bar);
    return m_orientation == Qt::Vertical
               ? QRectF(room.left() + room.width() * 0.14, area.bottom() - (start + share) * area.height(),
                        room.width() * 0.72, share * area.height())
               : QRectF(area.left() + start * area.width(), room.top() + room.height() * 0.2, share * area.width(),
                        room.height() * 0.6);
}

void BarChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(themeColour("muted"));
    if (m_bars.isEmpty()) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
        return;
    }
    if (m_current >= 0) {
        painter.fillRect(lane(m_current), themeColour(hasFocus() ? "selected" : "hover"));
    }
    paintLegend(painter);
    paintLabels(painter);
    for (qsizetype bar = 0; bar < m_bars.size(); ++bar) {
        for (qsizetype series = 0; series < m_bars[bar].values.size(); ++series) {
            if (const QRectF area = piece(bar, series); m_bars[bar].values[series] > 0) {
                painter.fillRect(QRectF(area.topLeft(), area.size().expandedTo({1, 1})),
                                 themeColour(m_series[series].colour));
            }
        }
    }
}

void BarChart::paintLegend(QPainter& painter) const {
    const int line = fontMetrics().height();
    int left = 0;
    for (const Series& series : m_series.size() > 1 ? m_series : QList<Series>()) {
        painter.fillRect(QRect(left, line / 2 - 4, 9, 9), themeColour(series.colour));
        painter.drawText(QRect(left + 14, 0, width(), line), series.name);
        left += fontMetrics().horizontalAdvance(series.name) + 28;
    }
}

void BarChart::paintLabels(QPainter& painter) const {
    const QRectF area = plot();
    const int line = fontMetrics().height();
    for (qsizetype index = 0; index < m_bars.size(); ++index) {
        const Bar& bar = m_bars[index];
        const QRectF room = lane(index);
        if (m_orientation == Qt::Horizontal) {
            painter.setPen(themeColour("text"));
            painter.drawText(room, Qt::AlignVCenter,
                             fontMetrics().elidedText(bar.label.simplified(), Qt::ElideRight, int(area.left()) - 8));
            painter.setPen(themeColour("muted"));
            painter.drawText(room.adjusted(piece(index, bar.values.size() - 1).right() + 6, 0, 0, 0), Qt::AlignVCenter,
                             bar.text.isEmpty() ? QLocale().toString(totalOf(bar)) : bar.text);
        } else if (index % barsPerLabel((m_labelWidth + 8) / room.width()) == 0 &&
                   room.left() + m_labelWidth - 12 < width()) {
            painter.drawText(QRectF(room.left(), area.bottom() + 3, m_labelWidth, line), bar.label);
        }
    }
    for (const qint64 level : m_orientation == Qt::Vertical ? QList<qint64>{0, m_largest} : QList<qint64>()) {
        const double y = level == 0 ? area.bottom() : area.top();
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), themeColour("line"));
        painter.drawText(QRectF(0, y - line / 2.0, area.left() - 6, line), Qt::AlignRight, QLocale().toString(level));
    }
}

void BarChart::mouseMoveEvent(QMouseEvent* event) {
    qsizetype found = m_bars.size() - 1;
    while (found >= 0 && !lane(found).contains(event->position())) {
        --found;
    }
    setCurrent(found);
}

void BarChart::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (m_current >= 0 && event->button() == Qt::LeftButton) {
        qsizetype series = m_bars[m_current].values.size() - 1;
        while (series >= 0 && !piece(m_current, series).contains(event->position())) {
            --series;
        }
        emit activated(m_current, series);
    }
}

void BarChart::leaveEvent(QEvent* /*event*/) {
    setCurrent(-1);
}

void BarChart::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key >= Qt::Key_Left && key <= Qt::Key_Down && !m_bars.isEmpty()) {
        setCurrent(std::clamp<qsizetype>(m_current + (key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1), 0,
                                         m_bars.size() - 1));
    } else if (m_current >= 0 && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)) {
        emit activated(m_current, -1);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void BarChart::setCurrent(qsizetype bar) {
    if (std::exchange(m_current, bar) != bar) {
        setCursor(bar < 0 ? Qt::ArrowCursor : Qt::PointingHandCursor);
        setToolTip(plainToolTip(describe(bar)));
        setAccessibleDescription(describe(bar));
        update();
    }
}

QString BarChart::describe(qsizetype bar) const {
    if (bar < 0) {
        return {};
    }
    QStringList lines{m_bars[bar].label};
    for (qsizetype series = 0; series < m_bars[bar].values.size(); ++series) {
        lines << m_series[series].name + ": " + QLocale().toString(m_bars[bar].values[series]);
    }
    return lines.join('\n');
}

} // namespace tw
