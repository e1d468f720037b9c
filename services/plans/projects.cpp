#include "services/plans/projects.h"

#include "services/core/text.h"
#include "services/plans/edits.h"
#include "services/plans/projectcontents.h"

#include <QJsonArray>

namespace tw {
namespace {

QJsonObject valuesOf(const ProjectEdit& edit) {
    QJsonObject values;
    if (edit.name) {
        if (edit.name->trimmed().isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("A project needs a name."));
        }
        requireXmlText(*edit.name, Tr::tr("name"));
        values["name"] = edit.name->trimmed();
    }
    if (edit.description) {
        requireXmlText(*edit.description, Tr::tr("description"));
        values["description"] = *edit.description;
    }
    if (edit.parentId) {
        values["parent_project_id"] = *edit.parentId;
    }
    if (edit.mode) {
        values["content_permissions"] = modeName(*edit.mode);
    }
    return values;
}

QString placeOf(const ProjectTree& tree, const QString& parentId) {
    if (parentId.isEmpty()) {
        return Tr::tr("the top level");
    }
    if (tree.project(parentId).isNull()) {
        throw Error(Fault::BadInput, Tr::tr("The parent project is no longer on the site. Sync and choose another."));
    }
    return inQuotes(tree.pathOf(parentId));
}

QString uncountedWarning() {
    return Tr::tr("This cannot be undone. Content of other kinds, such as virtual connections, is not counted and is "
                  "deleted too.");
}

/// What a change does to permissions, found by comparing which lock governs each project before and after.
QString lockWarning(const ProjectTree& before, const ProjectTree& after, const QString& id) {
    int overwritten = 0;
    QString lock;
    bool released = false;
    for (const QString& each : after.subtree(id)) {
        const QString now = after.lockOver(each);
        if (now != before.lockOver(each)) {
            overwritten += now.isEmpty() ? 0 : 1;
            lock = lock.isEmpty() ? now : lock;
            released = released || now.isEmpty();
        }
    }
    if (overwritten > 0) {
        return Tr::
            tr("This overwrites permissions: everything in %1 takes the rules of the locked project %2. Unlocking or "
               "moving back does not restore the old rules; they are saved in the journal, and Undo does.")
                .arg(countOf(overwritten, Tr::tr("project"), Tr::tr("projects")), inQuotes(after.pathOf(lock)));
    }
    return released ? Tr::tr("Content that the lock governed keeps its rules, but its owners may now change them.")
                    : QString();
}

} // namespace

Task<Plan> planCreateProject(Site* site, ProjectEdit edit, bool withSamples, std::stop_token stop) {
    Step step{.action = "project_create", .item = {&stream("projects")}, .after = valuesOf(edit)};
    step.name = step.after["name"].toString();
    const WholeList current = co_await readCurrentProjects(site, stop);
    const ProjectTree tree(current.records);
    const QString parent = edit.parentId.value_or(QString());
    step.summary = Tr::tr("Create the project %1 in %2.").arg(inQuotes(step.name), placeOf(tree, parent));
    if (const QString lock = tree.lockOver(parent); modeOf(tree.project(lock)) == PermissionMode::LockedToProject) {
        step.summary += ' ' + Tr::tr("It takes the rules of the locked project %1.").arg(inQuotes(tree.pathOf(lock)));
    }
    if (withSamples) {
        step.after["with_samples"] = true;
        step.summary += ' ' + Tr::tr("Tableau adds its sample workbooks a little later.");
    }
    co_return makePlan(Tr::tr("Create the project %1").arg(inQuotes(step.name)), {step});
}

Task<Plan> planUpdateProject(Site* site, Record project, ProjectEdit edit, std::stop_token stop) {
    Step step = editStep(site->database(), project, valuesOf(edit));
    if (step.after.isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("Nothing to change. Give a new name, description, parent or permissions mode."));
    }
    const WholeList current = co_await readCurrentProjects(site, stop);
    const ProjectTree tree(current.records);
    if (edit.parentId && tree.lineOf(*edit.parentId).contains(project.id())) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 cannot be moved into itself or a project inside it. Choose another parent.")
                        .arg(inQuotes(project.name())));
    }
    std::ignore = placeOf(tree, edit.parentId.value_or(QString()));
    if (const Record fresh = tree.project(project.id()); !fresh.isNull()) {
        step.warning = lockWarning(tree, tree.with(withValues(fresh, step.after)), project.id());
    }
    co_return makePlan(Tr::tr("Change the project %1").arg(inQuotes(project.name())), {step});
}

Task<Plan> planDeleteProject(Site* site, Record project, bool withContents, std::stop_token stop) {
    const QString name = inQuotes(project.name());
    if (project.text("parent_project_id").isEmpty() && folded(project.name()) == "default") {
        throw Error(Fault::BadInput, Tr::tr("Tableau's default project cannot be deleted."));
    }
    const ProjectContents contents = co_await readProjectContents(site, project.id(), stop);
    if (!withContents && (!contents.ids.isEmpty() || !contents.certain)) {
        throw Error(Fault::BadInput,
                    contents.ids.isEmpty()
                        ? Tr::tr("Tableau's lists are incomplete, so %1 may not be empty. Try again later, or add "
                                 "--with-contents.")
                              .arg(name)
                        : Tr::tr("%1 holds %2 right now. Move them out, or add --with-contents to delete them too.")
                              .arg(name, contents.description));
    }
    Step step{.action = "project_delete",
              .item = project.ref(),
              .name = project.name(),
              .before = {{"contents", QJsonArray::fromStringList(contents.ids)}}};
    for (const char* key : {"name", "description", "parent_project_id", "content_permissions", "owner_id"}) {
        step.before[key] = project.text(key);
    }
    step.summary =
        contents.ids.isEmpty()
            ? Tr::tr("Delete the project %1, in which Tableau lists no projects, workbooks, data sources or flows.")
                  .arg(name)
            : Tr::tr("Delete the project %1 and all it holds right now: %2.").arg(name, contents.description);
    step.warning = uncountedWarning();
    if (!contents.certain) {
        step.warning += ' ' + Tr::tr("Tableau's lists were incomplete, so there may be more.");
    }
    co_return makePlan(Tr::tr("Delete the project %1").arg(name), {step});
}

Step deleteEmptyProjectStep(const ItemRef& project, const QString& name) {
    return {"project_delete",  project, name,
            {{"name", name}},  {},      Tr::tr("Delete the project %1, if it is empty.").arg(inQuotes(name)),
            uncountedWarning()};
}

} // namespace tw
