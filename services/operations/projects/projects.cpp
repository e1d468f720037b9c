#include "services/operations/projects/projects.h"

#include "services/operations/common/lockwarning.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/edit.h"
#include "services/operations/projects/projectsteps.h"
#include "services/operations/publishing/deletion.h"

namespace tw {
namespace {

Values valuesOf(const ProjectEdit& edit) {
    Values values;
    if (edit.name) {
        if (edit.name->trimmed().isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("A project needs a name."));
        }
        requireXmlText(*edit.name, Tr::tr("name"));
        values.set(field::name, edit.name->trimmed());
    }
    if (edit.description) {
        requireXmlText(*edit.description, Tr::tr("description"));
        values.set(field::description, *edit.description);
    }
    if (edit.parentId) {
        values.set(field::parentProjectId, *edit.parentId);
    }
    if (edit.mode) {
        values.set(field::contentPermissions, modeName(*edit.mode));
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

/// A project that is deleted must still be where the person saw it.
Step deletionOf(const Record& project, const std::optional<QStringList>& contents, bool backsUp) {
    Step step = deleteProjectStep(project.ref(), project.name(), contents, backsUp);
    step.premises << hasValues(project.ref(), Values::of(project, {field::parentProjectId}));
    if (!project[field::path].isEmpty()) {
        step.premises.prepend(stillNamed(project.ref(), '/' + project[field::path]));
    }
    return step;
}

/// The parameters that creating and updating share.
struct ProjectInputs {
    explicit ProjectInputs(Operation& operation, const QString& clearDescriptionFlag = {})
        : parent(operation.item(
              {.name = input::parent, .help = Tr::tr("The project to put it in"), .kinds = {Kind::Project}})),
          description(operation.text({.name = input::description,
                                      .help = Tr::tr("The project's description"),
                                      .clearFlag = clearDescriptionFlag})),
          mode(operation.text({.name = input::permissions,
                               .help = Tr::tr("ManagedByOwner, LockedToProject or LockedToProjectWithoutNested"),
                               .valueName = "MODE"})) {}

    ProjectEdit edit(const Inputs& in, const std::optional<QString>& name) const {
        ProjectEdit edit{name, in.given(description)};
        if (!in[parent].isNull()) {
            edit.parentId = in[parent].id();
        }
        if (in.given(mode)) {
            edit.mode = parseMode(in[mode]);
        }
        return edit;
    }

    Input<Record> parent;
    Input<QString> description;
    Input<QString> mode;
};

Operation createProjectOperation() {
    Operation operation{.command = "project create", .help = Tr::tr("Create a project")};
    operation.entries = {{.id = "newProject",
                          .text = Tr::tr("New project…"),
                          .menu = Menu::Projects,
                          .icon = "folder-plus",
                          .shortcut = "Ctrl+N",
                          .selection = {Kind::Project},
                          .takes = MenuEntry::Takes::Suggestion}};
    const auto name = operation.text({.name = input::name, .help = Tr::tr("The project's name")});
    const ProjectInputs common(operation);
    const auto samples = operation.flag({.name = input::samples, .help = Tr::tr("Add Tableau's sample workbooks")});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planCreateProject(site, common.edit(in, in[name]), in[samples], stop);
    };
    return operation;
}

Operation updateProjectOperation() {
    Operation operation{.command = "project update", .help = Tr::tr("Rename, describe, move or lock a project")};
    operation.entries = {{.id = "editProject",
                          .text = Tr::tr("Edit project…"),
                          .menu = Menu::Projects,
                          .icon = "pencil",
                          .shortcut = "F2",
                          .selection = {Kind::Project},
                          .takes = MenuEntry::Takes::One}};
    const auto project = operation.subject({Kind::Project});
    const auto name = operation.text({.name = input::newName, .help = Tr::tr("The project's new name")});
    const ProjectInputs common(operation, "--clear-description");
    const auto topLevel =
        operation.flag({.name = input::topLevel, .help = Tr::tr("Move the project to the top level")});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        ProjectEdit edit = common.edit(in, in.given(name));
        if (in[topLevel] && edit.parentId) {
            throw Error(Fault::BadInput, Tr::tr("Give --parent or --top-level, not both."));
        }
        if (in[topLevel]) {
            edit.parentId = QString();
        }
        return planUpdateProject(site, in[project], edit, stop);
    };
    return operation;
}

Operation deleteProjectOperation() {
    Operation operation{.command = "project delete", .help = Tr::tr("Delete a project")};
    operation.entries = {{.id = "deleteProject",
                          .text = Tr::tr("Delete project…"),
                          .title = Tr::tr("Delete the project %1"),
                          .menu = Menu::Projects,
                          .icon = "trash",
                          .selection = {Kind::Project},
                          .takes = MenuEntry::Takes::One}};
    operation.note = Tr::tr("The project's contents are first backed up on this computer, with their owners, tags and "
                            "permissions, so that Undo can rebuild it.");
    const auto project = operation.subject({Kind::Project});
    const auto withContents = operation.flag(
        {.name = "--with-contents",
         .help = Tr::tr("Delete the project even if it is not empty; its contents are backed up and deleted too"),
         .label = Tr::tr("Also delete everything in the project"),
         .fieldName = "withContents"});
    const auto noBackup = operation.flag({.name = "--no-backup",
                                          .help = Tr::tr("Skip the backup (the deletion cannot then be undone)"),
                                          .label = Tr::tr("Skip the backup (the deletion cannot then be undone)"),
                                          .fieldName = "noBackup"});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        const ProjectContents allowed = in[noBackup] ? ProjectContents::Discard : ProjectContents::BackUp;
        return planDeleteProject(site, in[project], in[withContents] ? allowed : ProjectContents::MustBeEmpty, stop);
    };
    return operation;
}

} // namespace

Task<Plan> planCreateProject(Site* site, ProjectEdit edit, bool withSamples, std::stop_token stop) {
    Step step = createProjectStep(valuesOf(edit), withSamples);
    SharedReads reads(site, stop);
    const ProjectTree tree = co_await reads.projects();
    const QString parent = edit.parentId.value_or(QString());
    const QString lock = tree.lockOver(parent);
    step.summary = Tr::tr("Create the project %1 in %2.").arg(inQuotes(step.name), placeOf(tree, parent));
    if (modeOf(tree.project(lock)) == PermissionMode::LockedToProject) {
        step.summary +=
            ' ' + Tr::tr("It inherits the permissions of the locked project %1.").arg(inQuotes(tree.pathOf(lock)));
    }
    if (withSamples) {
        step.summary += ' ' + Tr::tr("Tableau adds its sample workbooks a little later.");
    }
    if (!parent.isEmpty()) {
        step.premises << governedBy(parent, lock);
    }
    co_return makePlan(Tr::tr("Create the project %1").arg(inQuotes(step.name)), {step});
}

Task<Plan> planUpdateProject(Site* site, Record project, ProjectEdit edit, std::stop_token stop) {
    const Values values = valuesOf(edit);
    if (values.isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("Nothing to change. Give a new name, description, parent or permissions mode."));
    }
    const auto planning =
        site->cache().read([=](Database& database) { return EditPlanner(database).step(project, values); });
    Step step = co_await planning;
    SharedReads reads(site, stop);
    const ProjectTree tree = co_await reads.projects();
    if (edit.parentId && tree.lineOf(*edit.parentId).contains(project.id())) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 cannot be moved into itself or a project inside it. Choose another parent.")
                        .arg(inQuotes(project.name())));
    }
    std::ignore = placeOf(tree, edit.parentId.value_or(QString()));
    if (const Record fresh = tree.project(project.id()); !fresh.isNull()) {
        step.warning = lockWarning(tree, tree.with(values.appliedTo(fresh)), project.id());
    }
    co_return makePlan(Tr::tr("Change the project %1").arg(namesOf({project})), {step});
}

Task<Plan> planDeleteProject(Site* site, Record project, ProjectContents contents, std::stop_token stop) {
    const QString name = inQuotes(project.name());
    SharedReads reads(site, stop);
    const ProjectTree tree = co_await reads.projects();
    if (project.id() == tree.defaultProject()) {
        throw Error(Fault::BadInput, Tr::tr("Tableau's default project cannot be deleted."));
    }
    const Holdings holdings = co_await readHoldings(&reads, project.id());
    const QStringList ids = holdings.ids();
    const bool backsUp = contents != ProjectContents::Discard;
    Step step = deletionOf(project, ids, backsUp);
    if (contents == ProjectContents::MustBeEmpty && !ids.isEmpty()) {
        throw Error(Fault::BadInput,
                    (holdings.knowsWhereVirtualConnectionsAre()
                         ? Tr::tr("%1 contains %2 right now. Move the contents out first, or choose to delete them "
                                  "too. On the command line, add --with-contents to delete them.")
                         : Tr::tr("%1 contains %2. Check the project in Tableau, and if everything in it can go, "
                                  "choose to delete its contents too. On the command line, add --with-contents."))
                        .arg(name, holdings.describe()));
    }
    if (backsUp && !holdings.certain) {
        throw Error(Fault::BadInput, Tr::tr("Tableau's lists are incomplete, so %1 may contain more than can be backed "
                                            "up. Try again later, or delete it and its contents without a backup. On "
                                            "the command line, add --with-contents --no-backup to do that.")
                                         .arg(name));
    }
    if (ids.isEmpty()) {
        step.summary = Tr::tr("Delete the project %1, in which Tableau lists no projects, workbooks, data sources, "
                              "flows or virtual connections.")
                           .arg(name);
    } else if (backsUp) {
        step.summary =
            Tr::tr("Back up and delete the project %1 and everything now in it: %2.").arg(name, holdings.describe());
        step.warning = neverRestored();
    } else {
        step.summary = Tr::tr("Delete the project %1 and everything now in it: %2.").arg(name, holdings.describe());
    }
    if (!holdings.certain) {
        step.warning = joinSentences(
            {step.warning, Tr::tr("Tableau's lists were incomplete, so the project may contain more than this.")});
    }
    Plan plan = makePlan(Tr::tr("Delete the project %1").arg(name), {step});
    plan.confirmation = project.name();
    co_return plan;
}

Plan planDeleteEmptyProjects(const QList<Record>& projects) {
    QList<Step> steps;
    for (const Record& project : projects) {
        steps << deletionOf(project, std::nullopt, true);
    }
    Plan plan = makePlan(Tr::tr("Delete %1").arg(namesOf(projects)), steps);
    plan.confirmation = confirmationFor(projects);
    return plan;
}

void declareProjects(Catalog& catalog) {
    catalog.operations << createProjectOperation() << updateProjectOperation() << deleteProjectOperation();
    addCreateProjectStep(catalog.types);
    addClosedProjectStep(catalog.types);
    addDeleteProjectStep(catalog.types);
}

} // namespace tw
