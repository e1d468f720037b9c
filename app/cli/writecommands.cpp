#include "app/cli/context.h"
#include "services/core/text.h"
#include "services/plans/executor.h"
#include "services/plans/projects.h"
#include "services/plans/tags.h"

namespace tw::cli {
namespace {

using Takes = Parameter::Takes;

/// Prints the plan, after applying it if --yes was given.
Exit carryOut(Context& context, const Arguments& arguments, Plan plan) {
    if (arguments.has("--yes")) {
        plan = runToEnd(applyPlan(&context.site(), plan, {}, {}));
    }
    Table table{{"plan_id", "action", "kind", "id", "status", "detail", "name"}};
    for (const Step& step : plan.steps) {
        table.rows.append({plan.id, step.action, step.item.stream->kind,
                           step.item.id.isEmpty() ? QVariant() : step.item.id, statusName(step.status), step.detail(),
                           step.name});
    }
    printRows(context.format(), table, {"status", "kind", "id", "name", "detail"});
    for (const Step& step : plan.steps) {
        if (!step.isFine()) {
            say(QString("%1: %2. %3").arg(step.name, statusName(step.status), step.reason));
        }
    }
    if (!arguments.has("--yes")) {
        say(Tr::tr("Nothing was changed. Add --yes to apply this."));
    }
    const auto fine = std::ranges::count_if(plan.steps, &Step::isFine);
    return fine == plan.steps.size() ? Exit::Done : (fine == 0 ? Exit::Failed : Exit::Partial);
}

Command tagCommand(const char* words, const char* help, Plan (*plan)(const QList<Record>&, const QStringList&)) {
    return {words,
            help,
            {{"KIND", "workbook, view, datasource or flow"},
             {"ID", "A LUID, name or path"},
             {"TAG", "Each is one tag, whatever it holds", Takes::Many}},
            [plan](Context& context, const Arguments& arguments) {
                return carryOut(
                    context, arguments,
                    plan({context.find(arguments.text("KIND"), arguments.text("ID"))}, arguments.all("TAG")));
            }};
}

ProjectEdit editFrom(Context& context, const Arguments& arguments) {
    if (arguments.has("--parent") && arguments.has("--top-level")) {
        throw Error(Fault::BadInput, Tr::tr("Give --parent or --top-level, not both."));
    }
    ProjectEdit edit{.name = arguments.optional(arguments.has("NAME") ? "NAME" : "--name"),
                     .description = arguments.optional("--description")};
    if (arguments.has("--permissions")) {
        edit.mode = parseMode(arguments.text("--permissions"));
    }
    if (arguments.has("--parent")) {
        edit.parentId = context.find("project", arguments.text("--parent")).id();
    } else if (arguments.has("--top-level")) {
        edit.parentId = QString();
    }
    return edit;
}

Exit createProject(Context& context, const Arguments& arguments) {
    const ProjectEdit edit = editFrom(context, arguments);
    return carryOut(context, arguments,
                    runToEnd(planCreateProject(&context.site(), edit, arguments.has("--samples"), {})));
}

Exit updateProject(Context& context, const Arguments& arguments) {
    const ProjectEdit edit = editFrom(context, arguments);
    const Record project = context.find("project", arguments.text("ID"));
    return carryOut(context, arguments, runToEnd(planUpdateProject(&context.site(), project, edit, {})));
}

Exit deleteProject(Context& context, const Arguments& arguments) {
    const Record project = context.find("project", arguments.text("ID"));
    return carryOut(context, arguments,
                    runToEnd(planDeleteProject(&context.site(), project, arguments.has("--with-contents"), {})));
}

} // namespace

QList<Command> writeCommands() {
    const Parameter id{"ID", "A LUID, name or path"};
    const Parameter parent{"--parent", "The project to put it in", Takes::One, "ID"};
    const Parameter description{"--description", "Its description"};
    const Parameter permissions{"--permissions", "ManagedByOwner, LockedToProject or LockedToProjectWithoutNested",
                                Takes::One, "MODE"};
    QList<Command> commands{
        tagCommand("tag add", "Add tags to an item", planAddTags),
        tagCommand("tag remove", "Remove tags from an item", planRemoveTags),
        {"project create",
         "Create a project",
         {{"NAME", "Its name"},
          parent,
          description,
          permissions,
          {"--samples", "Add Tableau's sample workbooks", Takes::Nothing}},
         createProject},
        {"project update",
         "Rename, describe, move or lock a project",
         {id,
          {"--name", "Its new name"},
          description,
          parent,
          {"--top-level", "Move it out of its parent", Takes::Nothing},
          permissions},
         updateProject},
        {"project delete",
         "Delete a project",
         {id, {"--with-contents", "Even if it holds anything, which is deleted too", Takes::Nothing}},
         deleteProject}};
    for (Command& command : commands) {
        command.parameters.append({"--yes", "Apply the plan; without this it is only printed", Takes::Nothing});
    }
    return commands;
}

} // namespace tw::cli
