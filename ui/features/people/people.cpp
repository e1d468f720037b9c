#include "ui/features/people/people.h"

#include "services/core/text.h"

namespace tw {

WorkspaceSpec peopleWorkspace(Tables& tables, Navigator& navigator, SyncDriver& sync) {
    const QList<ListTab> tabs{{Kind::User, {"addUser", "role", "addMember", "offboard"}},
                              {Kind::Group, {"newGroup", "addMember", "deleteGroup"}},
                              {Kind::GroupSet},
                              {Kind::GroupUser, {"removeMember"}}};
    return StreamsWorkspace::spec({"people", Tr::tr("People"), "people", "changing.md"}, tabs, tables, navigator, sync);
}

} // namespace tw
