#include "app/cli/context.h"
#include "app/cli/plans.h"
#include "services/core/text.h"
#include "services/plans/applyfile.h"
#include "services/plans/deletion.h"
#include "services/plans/edits.h"
#include "services/plans/executor.h"
#include "services/plans/journal.h"
#include "services/plans/projects.h"
#include "services/plans/tags.h"
#include "services/plans/undo.h"

namespace tw::cli {
namespace {

using Takes = Parameter::Takes;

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

Command referenceCommand(const char* words, const char* help, const char* kind, const char* column) {
    return {words,
            help,
            {{"KIND", "workbook, datasource, flow or project"},
             {"ID", "LUIDs, names or paths", Takes::Many},
             {"--to", kind, Takes::Required, "ID"}},
            [kind, column](Context& context, const Arguments& arguments) {
                const QString target = context.find(kind, arguments.text("--to")).id();
                return carryOut(context, arguments,
                                planEdits(context.cache().database(),
                                          context.findAll(arguments.text("KIND"), arguments.all("ID")),
                                          {{column, target}}));
            }};
}

Command textCommand(const char* words, const char* help, const char* column) {
    return {words,
            help,
            {{"KIND", "workbook, datasource, flow or project"},
             {"ID", "LUIDs, names or paths", Takes::Many},
             {"--to", "The new text", Takes::Required}},
            [column](Context& context, const Arguments& arguments) {
                const QList<Record> items = context.findAll(arguments.text("KIND"), arguments.all("ID"));
                return carryOut(context, arguments,
                                planEdits(context.site().database(), items, {{column, arguments.text("--to")}}));
            }};
}

Exit certify(Context& context, const Arguments& arguments) {
    const QList<Record> sources = context.findAll("datasource", arguments.all("ID"));
    return carryOut(
        context, arguments,
        planCertify(context.site().database(), sources, !arguments.has("--off"), arguments.optional("--note")));
}

Exit deleteContent(Context& context, const Arguments& arguments) {
    const QList<Record> items = context.findAll(arguments.text("KIND"), arguments.all("ID"));
    if (items.first().stream().kind == "project") {
        throw Error(Fault::BadInput, Tr::tr("A project cannot be backed up and restored. Use `project delete`."));
    }
    return carryOut(context, arguments, planDeleteContent(items));
}

Exit applyFile(Context& context, const Arguments& arguments) {
    return carryOut(context, arguments, runToEnd(planEditFile(&context.site(), arguments.text("FILE"), {})));
}

Exit undo(Context& context, const Arguments& arguments) {
    const Plan plan = planUndo(context.cache().database(), arguments.text("PLAN_ID"));
    const Exit exit = carryOut(context, arguments, plan);
    return plan.notes.isEmpty() ? exit : (plan.steps.isEmpty() || exit == Exit::Failed ? Exit::Failed : Exit::Partial);
}

Exit resume(Context& context, const Arguments& arguments) {
    return carryOut(context, arguments, loadPlan(context.cache().database(), arguments.text("PLAN_ID")));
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
        referenceCommand("move", "Move items to a project", "project", "project_id"),
        referenceCommand("owner", "Give items to another user", "user", "owner_id"),
        textCommand("rename", "Rename an item", "name"),
        textCommand("describe", "Set the description of items", "description"),
        {"certify",
         "Certify data sources",
         {{"ID", "LUIDs, names or paths", Takes::Many},
          {"--note", "Why it can be trusted"},
          {"--off", "Take the certification away", Takes::Nothing}},
         certify},
        {"delete",
         "Back up and delete workbooks, data sources or flows",
         {{"KIND", "workbook, datasource or flow"}, {"ID", "LUIDs, names or paths", Takes::Many}},
         deleteContent},
        {"apply",
         "Make the edits in a CSV file, such as an exported list",
         {{"FILE", "kind and id, then any of name, description, project_id, owner_id and tags"}},
         applyFile},
        {"undo", "Take back what a plan did, as a new plan", {{"PLAN_ID", "From the journal"}}, undo},
        {"resume",
         "Go on with a plan's steps that were not started, failed or are unknown",
         {{"PLAN_ID", "From the journal"}},
         resume},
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
    return withYes(commands);
}

} // namespace tw::cli
