#include "ui/kit/snugarea.h"

#include "ui/kit/basics.h"

#include <QEvent>
#include <QScrollBar>

namespace tw {

SnugArea::SnugArea(QLayout* content) {
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    setWidget(panel(content));
}

void SnugArea::setTallest(int height) {
    if (std::exchange(m_tallest, height) != height) {
        updateGeometry();
    }
}

bool SnugArea::event(QEvent* event) {
    if (event->type() == QEvent::LayoutRequest) {
        updateGeometry();
    }
    return QScrollArea::event(event);
}

int SnugArea::heightForWidth(int width) const {
    const QLayout* content = widget()->layout();
    // Measure as if the scroll bar were shown. Once shown, it narrows the content, which could keep it needed for ever.
    const int narrowed = width - verticalScrollBar()->sizeHint().width();
    const int wanted =
        content->hasHeightForWidth() ? content->totalHeightForWidth(narrowed) : content->totalSizeHint().height();
    return std::min(m_tallest, std::max(wanted, content->totalMinimumSize().height()));
}

} // namespace tw
