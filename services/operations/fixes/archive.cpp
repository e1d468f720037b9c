#include "services/operations/fixes/archive.h"

#include "services/operations/common/premises.h"
#include "services/operations/scheduled/scheduled.h"
#include "services/operations/tags/tags.h"
#include "services/retiring/retirement.h"

namespace tw {

ArchivePlanner::ArchivePlanner(Database& database, QString projectId, Options options)
    : m_projectId(std::move(projectId)), m_options(options), m_builtIn(BuiltInProjects::of(database)),
      m_edits(database) {
    for (const Record& task :
         options.dropsRefreshes ? selectRecords(database, queryOf(Kind::ExtractRefreshTask)) : QList<Record>()) {
        m_tasks.insert(task[field::workbookId], task);
    }
    for (const QString& name : database.texts("SELECT name FROM workbooks_rows WHERE project_id = ?", {m_projectId})) {
        m_takenNames << folded(name);
    }
}

bool ArchivePlanner::takes(const Record& workbook) const {
    const QString project = workbook[field::projectId];
    return !project.isEmpty() && project != m_projectId && !m_builtIn.isInAdminInsights(project);
}

Step ArchivePlanner::moveStep(const Record& workbook) {
    Values after{{field::projectId, m_projectId}};
    if (const QString name = freeNameFor(workbook); m_options.addsSuffix && name != workbook.name()) {
        after.set(field::name, name);
    }
    return m_edits.step(workbook, after);
}

/// "Sales", "Sales (Finance)", "Sales (Finance 2)", and within Tableau's 255 characters.
QString ArchivePlanner::freeNameFor(const Record& workbook) {
    const QString home = workbook[field::projectPath].section('/', -1).left(40);
    QString name = workbook.name();
    for (int copy = 1; m_takenNames.contains(folded(name)); ++copy) {
        name = QString("%1 (%2)").arg(workbook.name().left(200), copy == 1 ? home : home + ' ' + QString::number(copy));
    }
    m_takenNames << folded(name);
    return name;
}

QList<Step> ArchivePlanner::dropRefreshSteps(const Record& workbook) const {
    QList<Step> steps;
    for (const Record& task : m_tasks.values(workbook.id())) {
        Step& deletion = steps.emplace_back(deleteScheduledStep(task));
        deletion.premises << hasValues(workbook.ref(), {{field::projectId, m_projectId}}, workbook.name());
    }
    return steps;
}

Plan planArchive(Database& database, const QList<Record>& workbooks, const Record& project,
                 ArchivePlanner::Options options) {
    ArchivePlanner planner(database, project.id(), options);
    QList<Record> chosen = workbooks;
    chosen.removeIf([&planner](const Record& book) { return !planner.takes(book); });
    QList<Step> steps;
    for (const Record& book : std::as_const(chosen)) {
        Step tag = addTagsStep(book.ref(), book.name(), {archiveTag});
        const Step move = planner.moveStep(book);
        // What is not going to be moved is not tagged.
        tag.premises = Premises{hasValues(book.ref(), {{field::projectId, book[field::projectId]}})} + move.premises;
        QList<Step> some{tag, move};
        for (const Step& deletion : planner.dropRefreshSteps(book)) {
            some.emplace_back(deletion).needs = {1};
        }
        appendSteps(steps, some);
    }
    return makePlan(Tr::tr("Archive %1").arg(namesOf(chosen)), steps);
}

Input<Record> archiveParameter(Operation& operation) {
    return operation.item({.name = input::destination,
                           .help = Tr::tr("The archive project"),
                           .label = Tr::tr("To the project"),
                           .fieldName = "target",
                           .valueName = "PROJECT",
                           .required = true,
                           .kinds = {Kind::Project}});
}

Input<bool> dropRefreshesParameter(Operation& operation) {
    return operation.flag({.name = "--drop-refreshes",
                           .help = Tr::tr("Also delete their refresh tasks"),
                           .label = Tr::tr("Also delete their refresh tasks"),
                           .fieldName = "drop"});
}

Operation archiveOperation() {
    Operation operation;
    operation.entries = {{.id = "archive",
                          .text = Tr::tr("Archive…"),
                          .title = Tr::tr("Archive %1"),
                          .menu = Menu::Retire,
                          .icon = "archive",
                          .selection = {Kind::Workbook}}};
    operation.note =
        Tr::tr("Each workbook is tagged “archived” and moved. Workbooks in a personal space are left out.");
    const auto workbooks = operation.subjects({Kind::Workbook});
    const auto project = archiveParameter(operation);
    const auto drop = dropRefreshesParameter(operation);
    const auto suffix = operation.flag(
        {.name = "--suffix",
         .help = Tr::tr("Add a suffix to a workbook's name if that name is taken in the archive project"),
         .label = Tr::tr("Add a suffix if the name is taken in that project"),
         .fieldName = "suffix"});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        return planArchive(database, in[workbooks], in[project], {in[drop], in[suffix]});
    };
    return operation;
}

void declareArchiving(Catalog& catalog) {
    catalog.operations << archiveOperation();
}

} // namespace tw
