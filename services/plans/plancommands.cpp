#include "services/plans/plancommands.h"

#include "services/access/rules.h"
#include "services/plans/journal.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr qsizetype mostIdsInALine = 100;

QList<CommandLine> editCommands(const Step& step) {
    const QString& kind = step.item.stream->kind;
    const auto text = [&step](const char* key) { return step.after[key].toString(); };
    QList<CommandLine> commands;
    CommandLine project{step.item.id.isEmpty() ? "project create" : "project update",
                        {step.item.id.isEmpty() ? step.name : step.item.id}};
    for (const auto& [key, command, option] :
         {std::tuple("name", "rename", "--name"), std::tuple("description", "describe", "--description"),
          std::tuple("project_id", "move", ""), std::tuple("owner_id", "owner", ""),
          std::tuple("parent_project_id", "", "--parent"), std::tuple("content_permissions", "", "--permissions")}) {
        if (!step.after.contains(key)) {
            continue;
        }
        if (kind != "project" || *option == 0) {
            commands.append({command, {kind, step.item.id}, {{"--to", text(key)}}});
        } else if (option == QByteArray("--parent") && text(key).isEmpty()) {
            project.addFlag("--top-level", !step.item.id.isEmpty());
        } else if (option != QByteArray("--name") || !step.item.id.isEmpty()) {
            project.options.append({option, text(key)});
        }
    }
    project.addFlag("--samples", step.after["with_samples"].toBool());
    if (!project.options.isEmpty() || step.item.id.isEmpty()) {
        commands << project;
    }
    if (step.after.contains("is_certified")) {
        CommandLine& certify = commands.emplace_back(CommandLine{"certify", {step.item.id}});
        certify.addFlag("--off", text("is_certified") != "true");
        if (step.after.contains("certification_note")) {
            certify.options.append({"--note", text("certification_note")});
        }
    }
    return commands;
}

QList<CommandLine> ruleCommands(const Step& step) {
    QList<CommandLine> commands;
    const Rules change = rulesFromJson(step.after["rules"]);
    for (const auto& [key, mode] : change.asKeyValueRange()) {
        commands.append(
            {"permission set",
             {step.item.stream->kind, step.item.id, key.capability, mode.isEmpty() ? "unset" : mode.toLower()},
             {{"--" + QString(key.granteeKind).replace('_', '-'), key.granteeId}}});
        if (key.scope != ownScope) {
            commands.last().options.append({"--default-for", key.scope.chopped(1)});
        }
    }
    return commands;
}

QList<CommandLine> stepCommands(const Step& step) {
    const QString& action = step.action;
    const QString& id = step.item.id;
    const QStringList item{step.item.stream->kind, id};
    const auto text = [&step](const char* key) { return step.after[key].toString(); };
    const QString words = QString(action).replace('_', ' ');
    if (action.startsWith("tag_")) {
        return {{words, item + step.after["tags"].toVariant().toStringList()}};
    }
    // A group that the plan makes has no id yet.
    if (action.startsWith("member_")) {
        return {{words, {text(step.needs.isEmpty() ? "group_id" : "group_name"), id}}};
    }
    if (action == "permission_set") {
        return ruleCommands(step);
    }
    const QHash<QString, CommandLine> single{
        {"permission_reset", {words, item}},
        {"delete", {words, item}},
        {"refresh", {words, item}},
        {"flow_run", {"refresh", item}},
        {"task_run", {"refresh", item}},
        {"task_delete", {words, {id}}},
        {"job_cancel", {words, {id}}},
        {"group_delete", {words, {id}}},
        {"user_remove", {words, {id}}},
        {"webhook_delete", {words, {id}}},
        {"group_create", {words, {step.name}}},
        {"webhook_create", {words, {step.name}, {{"--event", text("event")}}}},
        {"user_create", {"user add", {step.name}, {{"--role", text("site_role")}}}},
        {"role", {"user role", {id}, {{"--to", text("site_role")}}}},
        {"project_delete",
         CommandLine{words, {id}}.addFlag("--with-contents", !step.before["contents"].toArray().isEmpty())},
        {"publish", CommandLine{words, {text("file")}, {{"--project", text("project_id")}, {"--name", step.name}}}
                        .addFlag("--overwrite", step.after["overwrite"].toBool())
                        .addFlag("--hide-tabs", text("show_tabs") == "false")}};
    return single.contains(action) ? QList<CommandLine>{single[action]} : editCommands(step);
}

/// Whether they differ only in their last argument, of which the command takes many.
bool canJoin(const CommandLine& first, const CommandLine& second) {
    static const QRegularExpression takesMany(
        "^(move|owner|describe|certify|delete|refresh|permission reset|user role|member .*|task delete|job cancel)$");
    const qsizetype lead = second.arguments.size() - 1;
    return first.command == second.command && first.command.contains(takesMany) && first.options == second.options &&
           first.arguments.first(lead) == second.arguments.first(lead) && first.arguments.size() < mostIdsInALine;
}

} // namespace

QList<CommandLine> commandsFor(Database& database, const Plan& plan) {
    if (isJournalled(database, plan.id)) {
        return {{"resume", {plan.id}}};
    }
    if (plan.command) {
        return {*plan.command};
    }
    if (!plan.undoes.isEmpty()) {
        return {{"undo", {plan.undoes}}};
    }
    QList<CommandLine> commands;
    for (const Step& step : plan.steps) {
        for (const CommandLine& command : stepCommands(step)) {
            if (!commands.isEmpty() && canJoin(commands.last(), command)) {
                commands.last().arguments << command.arguments.last();
            } else {
                commands << command;
            }
        }
    }
    return commands;
}

} // namespace tw
