#include "ui/window/sidebar.h"

#include "models/display.h"
#include "ui/kit/basics.h"
#include "ui/kit/theme.h"

#include <QTimer>

namespace tw {

SideBar::SideBar(const QList<SectionSpec>& sections, const Actions& actions)
    : m_sections(sections), m_actions(actions) {
    setObjectName("sidebar");
    setAccessibleName(tr("Sections and pages"));
    setHeaderHidden(true);
    setIndentation(0);
    setIconSize({16, 16});
    setFixedWidth(fontMetrics().horizontalAdvance(tr("Who can see an item")) + 50);
    setFocusPolicy(Qt::TabFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto go = [this](const QTreeWidgetItem* item) {
        // Later, because going somewhere lists the rows again.
        QTimer::singleShot(0, m_actions.find(item->data(0, IdRole).toString()), &QAction::trigger);
    };
    connect(this, &QTreeWidget::itemClicked, this, go);
    connect(this, &QTreeWidget::itemActivated, this, [this, go](const QTreeWidgetItem* item) {
        // The second click of a double click lands on whichever row has moved under the pointer.
        if (hasFocus()) {
            go(item);
        }
    });
}

void SideBar::showLocation(const Location& location) {
    if (m_actions.find("go:" + location.page) != nullptr) {
        m_location = location;
        fill();
    }
}

void SideBar::setSavedQuestions(const QList<QAction*>& actions) {
    m_saved = {actions.begin(), actions.end()};
    fill();
}

void SideBar::setCount(const QString& page, qsizetype count) {
    if (std::exchange(m_counts[page], count) != count) {
        fill();
    }
}

void SideBar::fill() {
    clear();
    QPixmap blank(iconSize());
    blank.fill(Qt::transparent);
    for (const SectionSpec& section : m_sections) {
        QList<PageSpec> pages = section.pages;
        pages.removeIf([this](const PageSpec& page) { return !m_actions.find("go:" + page.id)->isVisible(); });
        const bool isOpen = std::ranges::count(section.pages, m_location.page, &PageSpec::id) > 0;
        if (pages.isEmpty() || (section.isTransient && !isOpen)) {
            continue;
        }
        addRow(themeIcon(section.icon), section.title, "go:" + pages.first().id, isOpen && pages.size() == 1);
        QFont weight = font();
        weight.setWeight(QFont::DemiBold);
        QTreeWidgetItem* heading = topLevelItem(topLevelItemCount() - 1);
        heading->setFont(0, weight);
        if (const qsizetype count = m_counts.value(pages.first().id); count > 0) {
            QLabel* badge = plainLabel(QLocale().toString(count), "badge");
            badge->setFixedHeight(fontMetrics().height());
            badge->setObjectName("count:" + pages.first().id);
            QWidget* holder = panel(row({nullptr, badge}, {0, 0, 8, 0}));
            holder->setAttribute(Qt::WA_TransparentForMouseEvents);
            setItemWidget(heading, 0, holder);
        }
        for (const PageSpec& page : isOpen&& pages.size() > 1 ? pages : QList<PageSpec>()) {
            addRow(blank, page.title, "go:" + page.id, page.id == m_location.page);
        }
        for (const QPointer<QAction>& saved : pages.first().id == "questions" ? m_saved : QList<QPointer<QAction>>()) {
            addRow(saved->icon(), saved->text().replace("&&", "&"), saved->objectName(),
                   isOpen && saved->objectName() == "question:" + m_location.part);
        }
    }
    addRow(themeIcon("gear"), tr("Settings…"), "settings", false);
}

void SideBar::addRow(const QIcon& icon, const QString& text, const QString& actionId, bool isCurrent) {
    auto* item = new QTreeWidgetItem(this, {text});
    item->setIcon(0, icon);
    item->setData(0, IdRole, actionId);
    const QAction* action = m_actions.find(actionId);
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    item->setToolTip(0, plainToolTip(QStringList{text, keys}.join("  ").trimmed()));
    item->setFlags(item->flags().setFlag(Qt::ItemIsSelectable, actionId != "settings"));
    if (isCurrent) {
        setCurrentItem(item);
    }
}

} // namespace tw
