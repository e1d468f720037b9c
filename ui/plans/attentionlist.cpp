#include "ui/plans/attentionlist.h"

#include "ui/kit/banner.h"
#include "ui/kit/basics.h"

#include <QCollator>
#include <QListWidget>
#include <QTimer>

namespace tw {

AttentionList::AttentionList() : SnugArea(column(nullptr, {})), m_lines(widget()->layout()) {
    setObjectName("attention");
    setTallest(360);
    m_lines->setSpacing(3);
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
    constexpr qsizetype longestLine = 110;
    constexpr qsizetype mostRows = 3;
    std::ranges::sort(names, QCollator());
    const QSize cell(180, fontMetrics().height() + 6);
    auto* list = new QListWidget;
    list->setObjectName(id);
    list->setAccessibleName(text);
    list->setWrapping(true);
    list->setFlow(QListView::LeftToRight);
    list->setResizeMode(QListView::Adjust);
    list->setFixedHeight(int(std::min(mostRows, (names.size() + 2) / 3)) * cell.height() + 4);
    for (const QString& name : std::as_const(names)) {
        (new QListWidgetItem(name, list))->setSizeHint(cell);
    }
    // Closed, it ends after the last capability that fits on a line.
    const QString brief = text.size() <= longestLine
                              ? text
                              : text.left(text.lastIndexOf(',', longestLine)).left(longestLine) + QChar(0x2026);
    QPushButton* opener = button(id + "Opener", tr("Who and what"));
    opener->setCheckable(true);
    Banner* line = addLine(Tone::Plain, brief);
    line->addButton(opener);
    m_lines->addWidget(list);
    connect(opener, &QPushButton::toggled, list, [=, this](bool isOpen) {
        if (isOpen) {
            m_open << id;
            QTimer::singleShot(0, list, [this, list] { ensureWidgetVisible(list, 0, 0); });
        } else {
            m_open.remove(id);
        }
        line->say(Tone::Plain, isOpen ? text : brief);
        list->setVisible(isOpen);
        updateGeometry();
    });
    list->hide();
    opener->setChecked(m_open.contains(id));
}

} // namespace tw
