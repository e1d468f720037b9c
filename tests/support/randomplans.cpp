#include "tests/support/randomplans.h"

#include "services/operations/content/edit.h"
#include "services/operations/people/people.h"
#include "services/operations/permissions/permissions.h"
#include "services/operations/projects/projects.h"
#include "tests/support/property.h"

namespace tw::test {

std::optional<Plan> randomAccessPlan(Rig& rig) {
    const auto any = [&rig](const QStringList& names) { return oneOf(rig.all(oneOf(names))); };
    const QStringList content{"workbooks", "workbooks", "datasources", "flows"};
    const auto edit = [&rig](const Record& item, Field<QString> key, const QString& value) {
        return planEdits(rig.database(), {item}, {{key, value}});
    };
    const auto rule = [&](const Record& item, const QString& scope, const QString& capability) {
        const Record grantee = any({"users", "groups", "groups", "group_sets"});
        return runToEnd(planSetRules(
            rig.site.get(), item,
            {{{scope, kindName(grantee.kind()), grantee.id(), capability}, oneOf<QString>({"Allow", "Deny", ""})}},
            {}));
    };
    try {
        switch (below(12)) {
        case 0:
        case 1:
            return edit(any(content), field::projectId, any({"projects"}).id());
        case 2:
            return runToEnd(planUpdateProject(rig.site.get(), any({"projects"}),
                                              {.parentId = below(4) == 0 ? QString("") : any({"projects"}).id()}, {}));
        case 3:
            return runToEnd(
                planUpdateProject(rig.site.get(), any({"projects"}), {.mode = PermissionMode(below(3))}, {}));
        case 4:
            return edit(any(content + QStringList{"projects"}), field::ownerId, any({"users"}).id());
        case 5:
            return rule(any(content + QStringList{"views"}), ownScope, "Read");
        case 6:
            return rule(any({"projects"}), oneOf<QString>({"workbooks", "datasources"}), "Read");
        case 7:
            return rule(any({"projects"}), ownScope, oneOf<QString>({"Read", "ProjectLeader"}));
        case 8:
            return runToEnd(planResetRules(rig.site.get(), {any(content + QStringList{"views"})}, {}));
        case 9:
            return planMembers(rig.database(), any({"groups"}), {any({"users"})}, below(3) > 0);
        case 10:
            return edit(any({"users"}), field::siteRole,
                        oneOf<QString>({"Unlicensed", "Viewer", "SiteAdministratorCreator"}));
        default:
            return planDeleteGroups(rig.database(), {any({"groups"})});
        }
    } catch (const Error& error) {
        if (error.fault() != Fault::BadInput) {
            throw;
        }
        return std::nullopt;
    }
}

} // namespace tw::test
