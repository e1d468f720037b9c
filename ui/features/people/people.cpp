#include "ui/features/people/people.h"

#include "services/core/text.h"
#include "ui/features/people/licencespage.h"

namespace tw {

WorkspaceSpec peopleWorkspace(OpenSite& site, Actions& actions, Tables& tables, Navigator& navigator, SyncDriver& sync,
                              PolicyFile& policy, QSettings& settings) {
    const QList<ListTab> tabs{{Kind::User, {"addUser", "importUsers", "role", "addMember", "offboard"}},
                              {Kind::Group, {"newGroup", "addMember", "minimumRole", "deleteGroup"}},
                              {Kind::GroupSet, {"createGroupSet", "addGroupSet", "removeGroupSet", "deleteGroupSet"}},
                              {Kind::GroupUser, {"removeMember"}},
                              {Kind::DataAlert},
                              {.page = [&] { return new LicencesPage(site, tables, actions, policy, settings); },
                               .section = "licences",
                               .title = Tr::tr("Licences")}};
    return StreamsWorkspace::spec({"people", Tr::tr("People"), "people", "people.md"}, tabs, tables, navigator, sync);
}

} // namespace tw
