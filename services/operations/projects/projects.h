#pragma once

#include "services/domain/projecttree.h"
#include "services/engine/plan.h"
#include "services/site/site.h"

// Plans that create, change and delete projects. Each is made against the server's current projects, so that its
// warnings hold even if the cache is old. Bad input is Fault::BadInput.
namespace tw {

/// What is not set stays as it is.
struct ProjectEdit {
    std::optional<QString> name;
    std::optional<QString> description;
    /// Empty for the top level.
    std::optional<QString> parentId;
    std::optional<PermissionMode> mode;
};

enum class ProjectContents {
    MustBeEmpty,
    BackUp,
    Discard,
};

Task<Plan> planCreateProject(Site* site, ProjectEdit edit, bool withSamples, std::stop_token stop);
/// `project` is the project as the person saw it: if the server's differs in what they change, the step is a conflict.
Task<Plan> planUpdateProject(Site* site, Record project, ProjectEdit edit, std::stop_token stop);
/// Counts what the project holds on the server.
Task<Plan> planDeleteProject(Site* site, Record project, ProjectContents contents, std::stop_token stop);
/// From the cache. Each step is a conflict if the server has anything in its project.
Plan planDeleteEmptyProjects(const QList<Record>& projects);

} // namespace tw
