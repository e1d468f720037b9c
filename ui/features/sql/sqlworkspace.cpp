#include "ui/features/sql/sqlworkspace.h"

#include "services/core/text.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"
#include "ui/kit/splitter.h"
#include "ui/kit/tableview.h"
#include "ui/kit/theme.h"
#include "ui/tables/tables.h"

#include <QElapsedTimer>
#include <QTreeWidget>

namespace tw {
namespace {

constexpr qsizetype maxRows = 50'000;

const char* const example = "-- Who owns the most, and how much is it used?\n"
                            "SELECT owner_name, count(*) AS workbooks, sum(total_view_count) AS views\n"
                            "FROM workbooks\n"
                            "GROUP BY owner_id\n"
                            "ORDER BY workbooks DESC";

} // namespace

SqlWorkspace::SqlWorkspace(OpenSite& site, Tables& tables, Actions& actions)
    : m_site(site), m_editor(codeEditor("sql", tr("SQL query"), example)),
      m_run(button("runSql", tr("Run"), "primary")), m_summary(plainLabel({}, "muted")), m_problem(new Banner),
      m_result(new TableView(tr("Query result"), TableModel::Style::Exact)) {
    m_result->setEmptyText(tr("Queries read the cache, never Tableau, and cannot change anything."));
    const QAction* run = actions.add(this, {.id = "runQuery",
                                            .text = tr("Run query"),
                                            .icon = "play-fill",
                                            .shortcut = Qt::CTRL | Qt::Key_Return,
                                            .run = [this] { runOrStop(); },
                                            .isEnabled = [this] { return !isHidden(); },
                                            .startsGroup = true});
    m_summary->setText(run->shortcut().toString(QKeySequence::NativeText));
    connect(m_run, &QPushButton::clicked, this, &SqlWorkspace::runOrStop);

    QVBoxLayout* editing = column(
        nullptr,
        {m_editor, panel(row({m_run, m_summary, nullptr, m_result->makeFilter(), actions.buttonFor("exportTable")},
                             {0, 8, 0, 0}))});
    editing->setContentsMargins(10, 10, 10, 8);
    Splitter* work =
        tables.splitter("query", Qt::Vertical)
            ->withPanes(panel(editing, "sheet"), panel(column(nullptr, {m_problem, m_result})), {220, 600});
    Splitter* whole = tables.splitter("schema")->withPanes(makeSchema(), work, {220, 600});
    column(this, {whole});
    setFocusProxy(m_editor);
}

QWidget* SqlWorkspace::makeSchema() {
    auto* tree = new QTreeWidget;
    tree->setAccessibleName(tr("Views and their columns"));
    tree->setToolTip(tr("Double-click a name to put it in the query"));
    tree->setHeaderHidden(true);
    tree->setIndentation(14);
    tree->setIconSize({15, 15});
    tree->setUniformRowHeights(true);
    tree->setExpandsOnDoubleClick(false);
    for (const Stream& each : allStreams()) {
        auto* view = new QTreeWidgetItem(tree, {each.name});
        view->setIcon(0, itemIcon(each.icon));
        for (const QString& key : each.keys()) {
            view->addChild(new QTreeWidgetItem({key}));
        }
    }
    connect(tree, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        m_editor->insertPlainText(item->text(0));
        m_editor->setFocus();
    });
    return tree;
}

void SqlWorkspace::runOrStop() {
    if (m_running) {
        m_running->request_stop();
        return;
    }
    const QString selected = m_editor->textCursor().selectedText().replace(QChar::ParagraphSeparator, '\n');
    QElapsedTimer clock;
    clock.start();
    m_run->setText(tr("Stop"));
    m_problem->clear();
    m_running = m_site.launcher().start(
        this,
        [cache = &m_site.cache(), sql = selected.isEmpty() ? m_editor->toPlainText() : selected](
            const std::stop_token& stop) { return awaited(cache->runSql(sql, maxRows, stop)); },
        [this, clock](const Table& table) {
            m_result->setTable(table);
            m_result->setEmptyText(tr("No rows."));
            m_problem->say(
                Tone::Warning,
                table.truncated
                    ? tr("Only the first %L1 rows are here. Narrow the query, or use `tabwarden-cli sql`.").arg(maxRows)
                    : QString());
            finish(Tr::tr("%Ln row(s) in %1 ms", nullptr, int(table.rows.size())).arg(clock.elapsed()));
        },
        [this](const Error& error) {
            m_result->setTable({});
            m_result->setEmptyText({});
            m_problem->say(error.fault() == Fault::Cancelled ? Tone::Plain : Tone::Bad, error.message());
            finish({});
        });
}

void SqlWorkspace::finish(const QString& summary) {
    m_running.reset();
    m_run->setText(tr("Run"));
    m_summary->setText(summary);
}

} // namespace tw
