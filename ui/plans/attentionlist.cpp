#include "ui/plans/attentionlist.h"

#include "ui/kit/banner.h"
#include "ui/kit/basics.h"
#include "ui/kit/tableview.h"

#include <QHeaderView>
#include <QTimer>

namespace tw {

AttentionList::AttentionList()
    : SnugArea(column(nullptr, {})), m_lines(qobject_cast<QVBoxLayout*>(widget()->layout())) {
    setObjectName("attention");
    setTallest(360);
    m_lines->setSpacing(3);
    hide();
}

void AttentionList::clear() {
    m_tones.clear();
    while (const std::unique_ptr<QLayoutItem> line{m_lines->takeAt(0)}) {
        // Delete it later, since one of its own buttons may have caused this call.
        line->widget()->hide();
        line->widget()->deleteLater();
    }
    hide();
}

Banner* AttentionList::addLine(Tone tone, const QString& text, const QString& buttonText,
                               const std::function<void()>& onClick) {
    auto* line = new Banner(widget());
    // The gravest lines come first.
    const auto place = std::ranges::find_if(m_tones, [tone](Tone other) { return other < tone; });
    m_lines->insertWidget(int(place - m_tones.begin()), line);
    m_tones.insert(place - m_tones.begin(), tone);
    line->layout()->setContentsMargins(10, 3, 6, 3);
    line->say(tone, text, buttonText, onClick);
    show();
    updateGeometry();
    return line;
}

void AttentionList::addPeople(const QString& id, Tone tone, const QString& text, const TableLoader& load) {
    constexpr qsizetype longestLine = 110;
    constexpr int rowsShown = 5;
    auto* list = new TableView(text, TableModel::Style::Readable);
    list->setObjectName(id);
    list->setEmptyText(tr("Loading…"));
    list->setFixedHeight((rowsShown + 1) * list->verticalHeader()->defaultSectionSize() + 6);

    // While collapsed, the text ends after the last capability that fits on one line.
    const QString brief = text.size() <= longestLine
                              ? text
                              : text.left(text.lastIndexOf(',', longestLine)).left(longestLine) + QChar(0x2026);
    QPushButton* opener = button(id + "Opener", tr("Who and what"));
    opener->setCheckable(true);
    Banner* line = addLine(tone, brief);
    line->addButton(opener);
    const int place = m_lines->indexOf(line) + 1;
    m_lines->insertWidget(place, list);
    m_tones.insert(place, tone);
    connect(opener, &QPushButton::toggled, list, [=, this](bool isOpen) {
        if (isOpen) {
            m_open << id;
            load(list, [list](const Table& table) { list->setTable(table); });
            QTimer::singleShot(0, list, [this, list] { ensureWidgetVisible(list, 0, 0); });
        } else {
            m_open.remove(id);
        }
        line->say(tone, isOpen ? text : brief);
        list->setVisible(isOpen);
        updateGeometry();
    });
    list->hide();
    opener->setChecked(m_open.contains(id));
}

} // namespace tw
