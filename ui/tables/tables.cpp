#include "ui/tables/tables.h"

#include "services/core/text.h"
#include "ui/forms/exportform.h"
#include "ui/tables/browser.h"
#include "ui/tables/detailspane.h"
#include "ui/tables/questionpage.h"

namespace tw {
namespace {

/// The table that has the focus, or else the widest visible one.
DataView* currentTable(QWidget* owner) {
    if (auto* focused = qobject_cast<DataView*>(owner->window()->focusWidget());
        focused != nullptr && focused->isVisible()) {
        return focused;
    }
    const QList<DataView*> tables = owner->findChildren<DataView*>();
    DataView* widest = nullptr;
    for (DataView* table : tables) {
        if (table->isVisibleTo(owner) && (widest == nullptr || table->width() > widest->width())) {
            widest = table;
        }
    }
    return widest;
}

} // namespace

RecordView* Tables::records() {
    return new RecordView(m_site, m_actions, m_navigator, m_selection, m_settings);
}

ReportView* Tables::report(const QString& name, ReportView::Size size) {
    return new ReportView(m_site, m_actions, m_navigator, m_selection, name, size);
}

QuestionPage* Tables::page(const Question& question) {
    return new QuestionPage(m_site, m_policy, report(question.title), question);
}

Browser* Tables::browser() {
    return new Browser(m_site, *this, m_actions, m_selection, m_sync, m_policy);
}

TableFooter* Tables::footer(QWidget* table) {
    auto* made = new TableFooter(m_actions, m_selection, table);
    made->addUsualButtons();
    return made;
}

DetailsPane* Tables::details() {
    return new DetailsPane(m_site, m_actions, m_navigator, m_selection);
}

Splitter* Tables::splitter(const QString& name, Qt::Orientation orientation) {
    return new Splitter(m_settings, name, orientation);
}

void Tables::addActions(QWidget* owner) {
    const auto hasTable = [owner] { return currentTable(owner) != nullptr; };
    const auto records = [owner] { return qobject_cast<RecordView*>(currentTable(owner)); };
    m_actions.add(owner, {.id = "copy",
                          .menu = Menu::Table,
                          .text = Tr::tr("Copy rows"),
                          .icon = "clipboard",
                          .run = [owner] { currentTable(owner)->copySelection(); },
                          .isEnabled = hasTable,
                          .contextual = true});
    m_actions.add(owner, {.id = "moreActions",
                          .text = Tr::tr("Actions"),
                          .icon = "three-dots",
                          .run = [this, owner] { m_actions.popUpContextMenu(owner, QCursor::pos()); },
                          .isEnabled = [this] { return !m_selection.keys().isEmpty(); }});
    m_actions.add(owner,
                  {.id = "exportTable",
                   .menu = Menu::Table,
                   .text = Tr::tr("Export table…"),
                   .icon = "filetype-csv",
                   .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                   .run =
                       [this, owner] {
                           if (const DataView* table = currentTable(owner); table->model()->columnCount() > 0) {
                               askToExport(m_site, owner, table->exporter());
                           } else {
                               m_site.report(
                                   Tone::Warning,
                                   Tr::tr("There is nothing to export, because this table has no answer to show."));
                           }
                       },
                   .isEnabled = hasTable,
                   .contextual = true});
    m_actions.add(owner, {.id = "columns",
                          .menu = Menu::Table,
                          .text = Tr::tr("Columns…"),
                          .icon = "layout-three-columns",
                          .run = [records] { records()->showColumnMenu({}); },
                          .isEnabled = [records] { return records() != nullptr; },
                          .contextual = true});
}

} // namespace tw
