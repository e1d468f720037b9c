#include "app/cli/plans.h"
#include "services/access/capabilities.h"
#include "services/access/reports.h"
#include "services/core/text.h"
#include "services/lineage/lookup.h"
#include "services/plans/rules.h"
#include "services/sync/rulesync.h"

namespace tw::cli {
namespace {

using Takes = Parameter::Takes;

QString capabilityFrom(const Arguments& arguments, const QString& kind = {}) {
    return parseCapability(kind, arguments.optional("--capability").value_or("Read"));
}

Exit accessToItem(Context& context, const Arguments& arguments) {
    const Record item = context.findCached(arguments.text("KIND"), arguments.text("ID"));
    QStringList capabilities;
    if (arguments.text("--capability") == "all") {
        std::ranges::transform(capabilitiesOf(item.stream().kind), std::back_inserter(capabilities), &Capability::name);
    }
    if (capabilities.isEmpty()) {
        capabilities << capabilityFrom(arguments, item.stream().kind);
    }
    return context.print(itemAccess(context.cache().database(), item.id(), capabilities,
                                    arguments.has("--groups") ? Subjects::Groups : Subjects::Users),
                         accessStreams());
}

Command reachCommand(const char* words, const char* help, const char* kind, const Parameter& capability) {
    return {
        words,
        help,
        {{"ID", "A LUID or name"}, capability, {"--allowed", "Leave out what is denied", Takes::Nothing}, reportFile},
        [kind](Context& context, const Arguments& arguments) {
            const QString id = context.findCached(kind, arguments.text("ID")).id();
            return context.print(
                reachReport(context.cache().database(), id, capabilityFrom(arguments), !arguments.has("--allowed")),
                accessStreams());
        }};
}

Exit compareUsers(Context& context, const Arguments& arguments) {
    const QString first = context.findCached("user", arguments.text("FIRST")).id();
    const QString second = context.findCached("user", arguments.text("SECOND")).id();
    return context.print(comparisonReport(context.cache().database(), first, second, capabilityFrom(arguments)),
                         accessStreams());
}

Exit accessToData(Context& context, const Arguments& arguments) {
    Database& database = context.cache().database();
    const QList<qint64> roots = findNodes(database, arguments.text("KIND").toLower(), arguments.text("ID"));
    if (roots.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("Lineage has no %1 %2. Look for it with `search`, or sync.")
                                         .arg(arguments.text("KIND"), inQuotes(arguments.text("ID"))));
    }
    return context.print(dataAccessReport(database, roots), accessStreams());
}

Exit showRules(Context& context, const Arguments& arguments) {
    const Record item = arguments.has("--refresh") ? context.find(arguments.text("KIND"), arguments.text("ID"))
                                                   : context.findCached(arguments.text("KIND"), arguments.text("ID"));
    capabilityFrom(arguments, item.stream().kind);
    if (arguments.has("--refresh")) {
        runToEnd(refreshRules(&context.site(), item.ref(), {}));
    }
    return context.print(rulesReport(context.cache().database(), item.id()), accessStreams());
}

Exit setRule(Context& context, const Arguments& arguments) {
    static const QHash<QString, QString> modes{{"allow", "Allow"}, {"deny", "Deny"}, {"unset", ""}};
    const QString mode = arguments.text("MODE").toLower();
    QStringList grantees{"--user", "--group", "--group-set"};
    grantees.removeIf([&arguments](const QString& option) { return !arguments.has(option); });
    if (grantees.size() != 1 || !modes.contains(mode)) {
        throw Error(
            Fault::BadInput,
            Tr::tr("Give one of --user, --group and --group-set, a capability, and then allow, deny or unset."));
    }
    const Record item = context.find(arguments.text("KIND"), arguments.text("ID"));
    const QString kind = arguments.optional("--default-for").value_or(item.stream().kind).toLower();
    if (arguments.has("--default-for") &&
        (item.stream().kind != "project" || !QStringList{"workbook", "datasource", "flow"}.contains(kind))) {
        throw Error(Fault::BadInput, Tr::tr("--default-for is for a project, and takes workbook, datasource or flow."));
    }
    const Record grantee = context.find(grantees.first().mid(2).replace('-', '_'), arguments.text(grantees.first()));
    const RuleKey key{arguments.has("--default-for") ? kind + 's' : ownScope, grantee.stream().kind, grantee.id(),
                      parseCapability(kind, arguments.text("CAPABILITY"))};
    return carryOut(context, arguments, runToEnd(planSetRules(&context.site(), item, {{key, modes[mode]}}, {})));
}

Exit resetRules(Context& context, const Arguments& arguments) {
    const QList<Record> items = context.findAll(arguments.text("KIND"), arguments.all("ID"));
    return carryOut(context, arguments, runToEnd(planResetRules(&context.site(), items, {})));
}

} // namespace

QList<Command> accessCommands() {
    const Parameter kind{"KIND", "project, workbook, view, datasource or flow"};
    const Parameter id{"ID", "A LUID, name or path"};
    const Parameter capability{"--capability", "Read by default", Takes::One, "NAME"};
    return QList<Command>{
               {"access item",
                "Who may do something with an item, and why",
                {kind,
                 id,
                 {"--capability", "Read by default; or all", Takes::One, "NAME"},
                 {"--groups", "A row for each group, not each user", Takes::Nothing},
                 reportFile},
                accessToItem},
               reachCommand("access user", "All that a user can reach", "user", capability),
               reachCommand("access group", "All that a group's members can reach through it", "group", capability),
               {"access compare",
                "Where two users differ",
                {{"FIRST", "A user"}, {"SECOND", "Another"}, capability, reportFile},
                compareUsers},
               {"access data",
                "Who can see data from a table or column",
                {{"KIND", "database, table, column or field"}, id, reportFile},
                accessToData},
               {"access rules",
                "The rules that count for an item",
                {kind, id, {"--refresh", "Read them from the server first", Takes::Nothing}, reportFile},
                showRules}} +
           withYes({{"permission set",
                     "Allow, deny or unset one capability",
                     {kind,
                      id,
                      {"--user", "For this user", Takes::One, "ID"},
                      {"--group", "For this group", Takes::One, "ID"},
                      {"--group-set", "For this group set", Takes::One, "ID"},
                      {"CAPABILITY", "Such as Read or ViewUnderlyingData"},
                      {"MODE", "allow, deny or unset"},
                      {"--default-for", "A project's default for workbook, datasource or flow", Takes::One, "KIND"}},
                     setRule},
                    {"permission reset",
                     "Give items their project's default rules",
                     {kind, {"ID", "LUIDs, names or paths", Takes::Many}},
                     resetRules}});
}

} // namespace tw::cli
