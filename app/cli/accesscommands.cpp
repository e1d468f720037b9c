#include "app/cli/context.h"
#include "services/access/capabilities.h"
#include "services/access/changes.h"
#include "services/access/reports.h"
#include "services/core/text.h"
#include "services/lineage/lookup.h"
#include "services/sync/rulesync.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

QString capabilityFrom(const Arguments& arguments, std::optional<Kind> kind = {}) {
    return parseCapability(kind, arguments.optional("--capability").value_or("Read"));
}

Exit accessToItem(Context& context, const Arguments& arguments) {
    const Record item = context.findCached(arguments.text("KIND"), arguments.text("ID"));
    QStringList capabilities;
    if (arguments.text("--capability") == "all") {
        std::ranges::transform(capabilitiesOf(item.kind()), std::back_inserter(capabilities), &Capability::name);
    }
    if (capabilities.isEmpty()) {
        capabilities << capabilityFrom(arguments, item.kind());
    }
    Report report = itemAccess(context.cache().database(), item.id(), capabilities,
                               arguments.has("--groups") ? Subjects::Groups : Subjects::Users);
    if (context.format() == Format::Table) {
        // Those allowed, then those who may be, then the rest.
        std::ranges::stable_sort(report.table.rows, {},
                                 [at = report.table.keys.indexOf("allowed")](const QVariantList& row) {
                                     return std::pair(!row[at].toBool(), !row[at].isNull());
                                 });
    }
    return context.print(report, accessStreams());
}

Command reachCommand(const char* words, const char* help, const char* kind, const CliParameter& capability) {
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

Exit accessToProject(Context& context, const Arguments& arguments) {
    const QString id = context.findCached("project", arguments.text("ID")).id();
    return context.print(projectAccess(context.cache().database(), id, capabilityFrom(arguments)), accessStreams());
}

Exit showAccessChanges(Context& context, const Arguments& arguments) {
    const QString project =
        arguments.has("--in") ? context.findCached("project", arguments.text("--in")).id() : QString();
    return context.print(accessChangesReport(context.cache().database(), timeFrom(arguments.text("--since"), "--since"),
                                             project, capabilityFrom(arguments)),
                         accessStreams());
}

Exit showRules(Context& context, const Arguments& arguments) {
    const Record item = arguments.has("--refresh") ? context.find(arguments.text("KIND"), arguments.text("ID"))
                                                   : context.findCached(arguments.text("KIND"), arguments.text("ID"));
    capabilityFrom(arguments, item.kind());
    if (arguments.has("--refresh")) {
        runToEnd(refreshRules(&context.site(), item.ref(), {}));
    }
    return context.print(rulesReport(context.cache().database(), item.id()), accessStreams());
}

} // namespace

QList<Command> accessCommands() {
    const CliParameter kind{"KIND", "project, workbook, view, datasource or flow"};
    const CliParameter id{"ID", "A LUID, name or path"};
    const CliParameter capability{"--capability", "Read by default", Takes::One, "NAME"};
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
        {"access project",
         "Who can reach anything in or below a project",
         {id, capability, reportFile},
         accessToProject},
        {"access changes",
         "Who has gained or lost access to what, and why",
         {{"--since", "ISO 8601, or an age such as 12h or 7d", Takes::Required, "TIME"},
          {"--in", "Only in and below this project", Takes::One, "PROJECT"},
          capability,
          reportFile},
         showAccessChanges},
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
         showRules}};
}

} // namespace tw::cli
