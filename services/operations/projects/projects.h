#pragma once

#include "services/domain/projecttree.h"
#include "services/engine/plan.h"
#include "services/site/site.h"

// Plans that create, change and delete projects. Each is made against the server's current projects, so that its
// warnings hold even if the cache is old. Bad input is Fault::BadInput.
namespace tw {

/// Values that are not set stay as they are.
struct ProjectEdit {
    std::optional<QString> name;
    std::optional<QString> description;
    /// An empty id means the top level.
    std::optional<QString> parentId;
    std::optional<PermissionMode> mode;
};

enum class ProjectContents {
    MustBeEmpty,
    BackUp,
    Discard,
};

Task<Plan> planCreateProject(Site* site, ProjectEdit edit, bool withSamples, std::stop_token stop);
/// `project` is the project as the user saw it. The step is a conflict if a value that it changes differs on the
/// server.
Task<Plan> planUpdateProject(Site* site, Record project, ProjectEdit edit, std::stop_token stop);
/// Reads the project's contents from the server, and counts them in the step's summary.
Task<Plan> planDeleteProject(Site* site, Record project, ProjectContents contents, std::stop_token stop);
/// Plans from the cache alone. Each step is a conflict if the server has anything in its project.
Plan planDeleteEmptyProjects(const QList<Record>& projects);

} // namespace tw
