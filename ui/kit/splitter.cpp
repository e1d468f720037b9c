#include "ui/kit/splitter.h"

namespace tw {

Splitter::Splitter(QSettings& settings, const QString& name, Qt::Orientation orientation)
    : QSplitter(orientation), m_settings(settings), m_key("splitters/" + name) {
    setHandleWidth(1);
    connect(this, &QSplitter::splitterMoved, this, [this] { m_settings.setValue(m_key, saveState()); });
}

Splitter* Splitter::withPanes(QWidget* first, QWidget* second, const QList<int>& usualSizes) {
    addWidget(first);
    addWidget(second);
    const int larger = usualSizes[0] > usualSizes[1] ? 0 : 1;
    setStretchFactor(larger, 1);
    setCollapsible(larger, false);
    setSizes(usualSizes);
    restoreState(m_settings.value(m_key).toByteArray());
    return this;
}

} // namespace tw
