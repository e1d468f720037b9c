#include "ui/plans/attentionlist.h"

#include "ui/kit/banner.h"
#include "ui/kit/basics.h"

#include <QCollator>
#include <QListWidget>
#include <QTimer>

namespace tw {

AttentionList::AttentionList() : m_lines(column(nullptr, {})) {
    setObjectName("attention");
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_lines->setSpacing(3);
    setWidget(panel(m_lines));
    hide();
}

void AttentionList::clear() {
    while (const std::unique_ptr<QLayoutItem> line{m_lines->takeAt(0)}) {
        // Later, since a button on it may have caused this.
        line->widget()->hide();
        line->widget()->deleteLater();
    }
    hide();
}

Banner* AttentionList::addLine(Tone tone, const QString& text, const QString& buttonText,
                               const std::function<void()>& onClick) {
    auto* line = new Banner(widget());
    m_lines->addWidget(line);
    line->layout()->setContentsMargins(10, 3, 6, 3);
    line->say(tone, text, buttonText, onClick);
    show();
    updateGeometry();
    return line;
}

void AttentionList::addPeople(const QString& id, const QString& text, QStringList names) {
    std::ranges::sort(names, QCollator());
    auto* list = new QListWidget(widget());
    list->setObjectName(id);
    list->setAccessibleName(text);
    list->setWrapping(true);
    list->setFlow(QListView::LeftToRight);
    list->setResizeMode(QListView::Adjust);
    list->setGridSize({180, fontMetrics().height() + 8});
    list->setFixedHeight(int(std::min<qsizetype>(4, (names.size() + 1) / 2)) * list->gridSize().height() + 6);
    list->addItems(names);
    QPushButton* opener = button(id + "Opener", tr("Who?"));
    opener->setCheckable(true);
    addLine(Tone::Plain, text)->addButton(opener);
    m_lines->addWidget(list);
    connect(opener, &QPushButton::toggled, list, [this, id, list](bool isOpen) {
        isOpen ? void(m_open.insert(id)) : void(m_open.remove(id));
        list->setVisible(isOpen);
        updateGeometry();
        QTimer::singleShot(0, list, [this, list] { ensureWidgetVisible(list, 0, 0); });
    });
    list->hide();
    opener->setChecked(m_open.contains(id));
}

void AttentionList::setTallest(int height) {
    m_tallest = height;
    updateGeometry();
}

int AttentionList::heightForWidth(int width) const {
    return std::min(m_tallest, m_lines->totalHeightForWidth(width));
}

} // namespace tw
