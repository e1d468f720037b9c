#include "services/operations/fixes/archive.h"

#include "services/audit/audit.h"
#include "services/cache/builtinitems.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/edit.h"
#include "services/operations/scheduled/scheduled.h"
#include "services/operations/tags/tags.h"

namespace tw {

Plan planArchive(Database& database, const QList<Record>& workbooks, const Record& project, bool dropRefreshTasks) {
    QList<Record> chosen = workbooks;
    const BuiltInProjects builtIn = BuiltInProjects::of(database);
    chosen.removeIf([&](const Record& book) {
        return book[field::projectId].isEmpty() || book[field::projectId] == project.id() ||
               builtIn.isInAdminInsights(book[field::projectId]);
    });
    QMultiHash<QString, Record> tasks;
    for (const Record& task :
         dropRefreshTasks ? selectRecords(database, queryOf(Kind::ExtractRefreshTask)) : QList<Record>()) {
        tasks.insert(task[field::workbookId], task);
    }
    EditPlanner edits(database);
    QList<Step> steps;
    for (const Record& book : std::as_const(chosen)) {
        Step tag = addTagsStep(book.ref(), book.name(), {archiveTag});
        const Step move = edits.step(book, {{field::projectId, project.id()}});
        // What is not going to be moved is not tagged.
        tag.premises = Premises{hasValues(book.ref(), {{field::projectId, book[field::projectId]}})} + move.premises;
        QList<Step> some{tag, move};
        for (const Record& task : tasks.values(book.id())) {
            Step& deletion = some.emplace_back(deleteScheduledStep(task));
            deletion.needs = {1};
            deletion.premises << hasValues(book.ref(), {{field::projectId, project.id()}}, book.name());
        }
        appendSteps(steps, some);
    }
    return makePlan(Tr::tr("Archive %1").arg(namesOf(chosen)), steps);
}

Operation archiveOperation() {
    Operation operation;
    operation.entries = {{.id = "archive",
                          .text = Tr::tr("Archive…"),
                          .title = Tr::tr("Archive %1"),
                          .icon = "archive",
                          .selection = {Kind::Workbook}}};
    operation.note = Tr::tr("Each is tagged “archived” and moved. Those in a personal space are left out.");
    const auto workbooks = operation.subjects({Kind::Workbook});
    const auto project = operation.item({.name = "--to",
                                         .help = Tr::tr("The archive project"),
                                         .label = Tr::tr("To the project"),
                                         .fieldName = "target",
                                         .valueName = "PROJECT",
                                         .required = true,
                                         .kinds = {Kind::Project}});
    const auto drop = operation.flag({.name = "--drop-refreshes",
                                      .help = Tr::tr("Also delete their refresh tasks, for good"),
                                      .label = Tr::tr("Also delete their refresh tasks, which no undo brings back"),
                                      .fieldName = "drop"});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        return planArchive(database, in[workbooks], in[project], in[drop]);
    };
    return operation;
}

void declareArchiving(Catalog& catalog) {
    catalog.operations << archiveOperation();
}

} // namespace tw
