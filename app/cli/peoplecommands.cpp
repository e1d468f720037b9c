#include "app/cli/plans.h"
#include "services/access/capabilities.h"
#include "services/plans/edits.h"
#include "services/plans/offboard.h"
#include "services/plans/people.h"

namespace tw::cli {
namespace {

using Takes = Parameter::Takes;

Command membersCommand(const char* words, const char* help, bool member) {
    return {words,
            help,
            {{"GROUP", "A LUID or name"}, {"USER", "LUIDs, names or addresses", Takes::Many}},
            [member](Context& context, const Arguments& arguments) {
                return carryOut(context, arguments,
                                planMembers(context.find("group", arguments.text("GROUP")),
                                            context.findAll("user", arguments.all("USER")), member));
            }};
}

Exit addUser(Context& context, const Arguments& arguments) {
    return carryOut(context, arguments, planAddUser(arguments.text("NAME"), parseSiteRole(arguments.text("--role"))));
}

Exit setRole(Context& context, const Arguments& arguments) {
    const QString role = parseSiteRole(arguments.text("--to"));
    const QList<Record> users = context.findAll("user", arguments.all("USER"));
    return carryOut(context, arguments, planEdits(context.cache().database(), users, {{"site_role", role}}));
}

Exit removeUser(Context& context, const Arguments& arguments) {
    return carryOut(context, arguments,
                    runToEnd(planRemoveUser(&context.site(), context.find("user", arguments.text("USER")), {})));
}

Exit offboard(Context& context, const Arguments& arguments) {
    const Record leaver = context.find("user", arguments.text("USER"));
    const Record successor = context.find("user", arguments.text("--to"));
    return carryOut(context, arguments,
                    runToEnd(planOffboard(&context.site(), leaver, successor, arguments.has("--remove"), {})));
}

Exit createGroup(Context& context, const Arguments& arguments) {
    return carryOut(context, arguments,
                    planCreateGroup(arguments.text("NAME"), context.findAll("user", arguments.all("--member"))));
}

Exit deleteGroups(Context& context, const Arguments& arguments) {
    return carryOut(context, arguments, planDeleteGroups(context.findAll("group", arguments.all("GROUP"))));
}

} // namespace

QList<Command> peopleCommands() {
    const char* const roles = "Such as Viewer, Explorer, Creator or Unlicensed";
    return withYes({{"user add",
                     "Add a user to the site",
                     {{"NAME", "Their user name; on Cloud, their address"}, {"--role", roles, Takes::Required, "ROLE"}},
                     addUser},
                    {"user role",
                     "Change the site role of users",
                     {{"USER", "LUIDs, names or addresses", Takes::Many}, {"--to", roles, Takes::Required, "ROLE"}},
                     setRole},
                    {"user remove",
                     "Remove a user who owns nothing; see offboard",
                     {{"USER", "A LUID, name or address"}},
                     removeUser},
                    {"offboard",
                     "Hand over all that a user owns, then unlicense them",
                     {{"USER", "A LUID, name or address"},
                      {"--to", "Their successor", Takes::Required, "USER"},
                      {"--remove", "Remove them from the site instead", Takes::Nothing}},
                     offboard},
                    {"group create",
                     "Create a local group",
                     {{"NAME", "Its name"}, {"--member", "A user to add to it", Takes::Many, "USER"}},
                     createGroup},
                    {"group delete", "Delete groups", {{"GROUP", "LUIDs or names", Takes::Many}}, deleteGroups},
                    membersCommand("member add", "Add users to a group", true),
                    membersCommand("member remove", "Remove users from a group", false)});
}

} // namespace tw::cli
