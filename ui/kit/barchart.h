#pragma once

#include <QMouseEvent>
#include <QPainter>
#include <QWidget>

namespace tw {

/// A chart of stacked bars: vertical ones over time, or horizontal ones beside their labels. Click a bar, or use the
/// arrow keys and Enter, to activate it.
class BarChart : public QWidget {
    Q_OBJECT

public:
    struct Series {
        QString name;
        QString colour; ///< The name of a theme colour.
    };
    struct Bar {
        QString label;
        /// One value for each series.
        QList<qint64> values;
        /// If not empty, this is shown in place of the bar's total.
        QString text;
    };

    BarChart(Qt::Orientation orientation, const QString& name, QList<Series> series, QWidget* parent = nullptr);

    void setBars(const QList<Bar>& bars, const QString& emptyText = {});
    const QList<Bar>& bars() const { return m_bars; }
    QSize sizeHint() const override;

signals:
    /// `series` is -1 for the bar as a whole.
    void activated(qsizetype bar, qsizetype series);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF plot() const;
    /// The whole area that is reserved for one bar.
    QRectF lane(qsizetype bar) const;
    QRectF piece(qsizetype bar, qsizetype series) const;
    void paintLegend(QPainter& painter) const;
    void paintLabels(QPainter& painter) const;
    void setCurrent(qsizetype bar);
    QString describe(qsizetype bar) const;

    Qt::Orientation m_orientation;
    QList<Series> m_series;
    QList<Bar> m_bars;
    QString m_emptyText;
    qint64 m_largest = 1;
    int m_labelWidth = 0;
    qsizetype m_current = -1;
};

} // namespace tw
