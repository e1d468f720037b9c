#include "ui/features/sql/sqlpage.h"

#include "ui/features/sql/sqleditor.h"
#include "ui/features/sql/sqlviews.h"
#include "ui/kit/basics.h"
#include "ui/kit/theme.h"
#include "ui/tables/filterbar.h"
#include "ui/tables/savequestion.h"

#include <QElapsedTimer>
#include <QHeaderView>
#include <QMenu>
#include <QTreeWidget>

namespace tw {
namespace {

constexpr qsizetype mostQueriesKept = 30;

const char* const firstQuery = "-- Include the id column, and you can select rows of the result and act on them.\n"
                               "SELECT kind, id, name, owner_name, size, total_view_count\n"
                               "FROM workbooks\n"
                               "ORDER BY size DESC LIMIT 20";

} // namespace

SqlPage::SqlPage(OpenSite& site, Tables& tables, Actions& actions, PolicyFile& policy, QSettings& settings)
    : m_settings(settings), m_settingsKey("sql/" + (site.profile().id.isEmpty() ? "demo" : site.profile().id) + '/'),
      m_editor(new SqlEditor), m_run(button("runSql", tr("Run"), "primary")),
      m_result(tables.report(tr("Query result"), ReportView::Size::Exact)) {
    m_editor->setPlainText(settings.value(m_settingsKey + "text", firstQuery).toString());
    m_result->table().setEmptyText(tr("Queries read the cache, never Tableau, and cannot change anything."));
    const QAction* run = actions.add(this, {.id = "runQuery",
                                            .text = tr("Run query"),
                                            .icon = "play-fill",
                                            .shortcut = Qt::CTRL | Qt::Key_Return,
                                            .run = [this] { runOrStop(); },
                                            .isEnabled = [this] { return !isHidden(); }});
    QLabel* keys = plainLabel(
        tr("%1 runs the query; Ctrl+Space completes a name").arg(run->shortcut().toString(QKeySequence::NativeText)),
        "muted");
    QVBoxLayout* editing =
        column(nullptr, {m_editor, panel(row({m_run, keys, nullptr, makeHistoryButton()}, {0, 8, 0, 0}))});
    editing->setContentsMargins(10, 10, 10, 8);
    Splitter* work = tables.splitter("query", Qt::Vertical)->withPanes(panel(editing, "sheet"), m_result, {220, 600});
    column(this, {tables.splitter("schema")->withPanes(makeSchema(), work, {340, 800})});
    setFocusProxy(m_editor);

    connect(m_run, &QPushButton::clicked, this, &SqlPage::runOrStop);
    connect(m_editor, &QPlainTextEdit::textChanged, this,
            [this] { m_settings.setValue(m_settingsKey + "text", m_editor->toPlainText()); });
    connect(m_result, &ReportView::answered, this, [this] {
        m_isRunning = false;
        m_run->setText(tr("Run"));
        const bool hasAnswer = !m_result->table().rows().table().columns.isEmpty();
        m_result->filters().saveButton().setVisible(hasAnswer);
    });
    connect(&m_result->filters(), &FilterBar::saveWanted, this, [this, &site, &policy] {
        const Columns& columns = m_result->table().rows().table().columns;
        askToSaveQuestion(
            site, policy, this,
            {.sql = m_query, .where = m_result->filters().conditions(), .search = m_result->filters().search()},
            columns.find(field::kind) != nullptr && columns.find(field::id) != nullptr);
    });
}

QWidget* SqlPage::makeSchema() {
    auto* tree = new QTreeWidget;
    tree->setObjectName("views");
    tree->setAccessibleName(tr("Views and their columns"));
    tree->setColumnCount(2);
    tree->setHeaderLabels({tr("Double-click to insert"), tr("Meaning")});
    tree->header()->resizeSection(0, 185);
    tree->setIndentation(14);
    tree->setIconSize({15, 15});
    tree->setUniformRowHeights(true);
    tree->setExpandsOnDoubleClick(false);
    const auto describe = [](QTreeWidgetItem* item) {
        item->setForeground(1, themeColour("muted"));
        for (const int column : {0, 1}) {
            item->setToolTip(column, plainToolTip(item->text(0) + ": " + item->text(1)));
        }
        return item;
    };
    for (const SqlView& each : sqlViews()) {
        QTreeWidgetItem* view = describe(new QTreeWidgetItem(tree, {each.name, each.meaning}));
        view->setIcon(0, itemIcon(each.icon));
        for (const auto& [name, meaning] : each.columns) {
            describe(new QTreeWidgetItem(view, {name, meaning}));
        }
    }
    connect(tree, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        m_editor->insertPlainText(item->text(0));
        m_editor->setFocus();
    });
    return tree;
}

QWidget* SqlPage::makeHistoryButton() {
    QPushButton* history = button("sqlHistory", tr("Earlier queries"));
    auto* menu = new QMenu(history);
    history->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const QString& query : m_settings.value(m_settingsKey + "history").toStringList()) {
            menu->addAction(withoutMnemonics(shortened(query, 90)), this, [this, query] {
                // As an edit, so that Undo brings back what was there.
                m_editor->selectAll();
                m_editor->insertPlainText(query);
            });
        }
        if (menu->isEmpty()) {
            menu->addAction(tr("No queries have been run yet"))->setEnabled(false);
        }
    });
    return history;
}

void SqlPage::runOrStop() {
    if (std::exchange(m_isRunning, true)) {
        m_result->setSource([](Database&) { return Report{.summary = tr("Cancelled.")}; });
        return;
    }
    const QString selected = m_editor->textCursor().selectedText().replace(QChar::ParagraphSeparator, '\n');
    m_query = selected.isEmpty() ? m_editor->toPlainText() : selected;
    QStringList history = QStringList{m_query} + m_settings.value(m_settingsKey + "history").toStringList();
    history.removeDuplicates();
    m_settings.setValue(m_settingsKey + "history", history.mid(0, mostQueriesKept));
    m_run->setText(tr("Stop"));
    m_result->setSource([sql = m_query](Database& database) {
        QElapsedTimer clock;
        clock.start();
        Report report = queryResult(database, sql, maxSqlRowsInWindow);
        report.summary = Tr::tr("%Ln row(s) in %1 ms.", nullptr, int(report.table.rows.size())).arg(clock.elapsed());
        return report;
    });
}

} // namespace tw
