#pragma once

#include "services/access/projecttree.h"
#include "services/plans/plan.h"
#include "services/site.h"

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

Task<Plan> planCreateProject(Site* site, ProjectEdit edit, bool withSamples, std::stop_token stop);

/// `project` is the project as the person saw it: if the server's differs in what they change, the step is a conflict.
Task<Plan> planUpdateProject(Site* site, Record project, ProjectEdit edit, std::stop_token stop);

/// Counts what the project holds on the server, and refuses one that holds anything unless `withContents`.
Task<Plan> planDeleteProject(Site* site, Record project, bool withContents, std::stop_token stop);

/// A conflict if the server has anything in it.
Step deleteEmptyProjectStep(const ItemRef& project, const QString& name);

} // namespace tw
