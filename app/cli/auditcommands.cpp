#include "app/cli/operations.h"
#include "app/cli/plans.h"
#include "services/audit/auditexport.h"
#include "services/core/text.h"
#include "services/operations/fixes/archive.h"
#include "services/operations/fixes/fixes.h"

#include <QUuid>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit listRules(Context& context) {
    Table table{{"rule", "title", "fix"}};
    for (const AuditRule& rule : auditRules()) {
        table.rows.append(
            {rule.id, rule.title, orNull(fixFor(catalog(), {rule.id}).value_or(Fix()).label.remove(QChar(0x2026)))});
    }
    printRows(context.format(), table);
    return Exit::Done;
}

QList<AuditResult> auditsFor(Context& context, const Arguments& arguments, const QStringList& rules) {
    const QList<AuditResult> results = runAudits(context.cache().database(), context.policy(), rules);
    return arguments.has("--owner") ? onlyOwnedBy(results, context.findCached("user", arguments.text("--owner")).id())
                                    : results;
}

/// The fix's options are among the arguments, and its items are the findings.
Exit fix(Context& context, const Arguments& arguments, const QString& rule) {
    const std::optional<Fix> fix = fixFor(catalog(), {rule, context.policy().limitsFor(rule)});
    if (!fix) {
        throw Error(Fault::BadInput, Tr::tr("This rule has no fix. `connection update` changes connections."));
    }
    Operation options = fix->operation;
    options.parameters.removeIf([](const Parameter& parameter) { return !parameter.isOption(); });
    for (const Parameter& option : std::as_const(options.parameters)) {
        if (option.isRequired() && !option.isAboutItems()) {
            throw Error(Fault::BadInput,
                        Tr::tr("Each of these needs a text of its own. Edit an exported list, and `apply` it."));
        }
        if (option.isRequired() && !arguments.has(option.name)) {
            throw Error(Fault::BadInput,
                        Tr::tr("This fix needs %1 and a %2.").arg(option.name, kindNames(option.kinds)));
        }
    }
    Inputs inputs = inputsOf(context, arguments, options);
    const Freshened fresh = runToEnd(freshenEvidence(&context.site(), {rule, context.policy().limitsFor(rule)}, {}));
    const AuditResult result = auditsFor(context, arguments, {rule}).first();
    inputs.setItems(findingsInput, itemsOf(context.site().cache().database(), result.findings));
    const Report report = auditReport({result});
    say(joinSentences({report.summary, report.caveat}));
    Plan plan = planOf(context, fix->operation, inputs);
    noteFreshness(plan, fresh);
    const Exit exit = carryOut(context, arguments, plan);
    // Where data is missing, there may be more to mend.
    return exit == Exit::Done && (!result.caveat.isEmpty() || (result.findings.isEmpty() && result.isIncomplete()))
               ? Exit::Partial
               : exit;
}

Exit audit(Context& context, const Arguments& arguments) {
    const QString rule = arguments.optional("RULE").value_or("list").toLower();
    const QString format = arguments.optional("--as").value_or("html").toLower();
    if (rule == "list") {
        return listRules(context);
    }
    if (!QStringList{"html", "xlsx", "csv"}.contains(format)) {
        throw Error(Fault::BadInput, Tr::tr("--as takes html, xlsx or csv, not %1.").arg(inQuotes(format)));
    }
    if (arguments.has("--fix")) {
        if (rule == "all") {
            throw Error(Fault::BadInput, Tr::tr("--fix is for one rule at a time."));
        }
        return fix(context, arguments, auditRule(rule).id);
    }
    const QList<AuditResult> results = auditsFor(context, arguments, rule == "all" ? QStringList() : QStringList{rule});
    const Report report = auditReport(results, arguments.has("--everything"));
    if (const QString file = arguments.text("--output"); !file.isEmpty()) {
        printRows(context.format(),
                  {{"file", "row_count"}, {{file, exportAudit(results, Tr::tr("Tableau audit"), file)}}});
    } else if (arguments.has("--per-owner")) {
        printRows(context.format(), exportAuditPerOwner(results, arguments.text("--per-owner"), format));
    } else {
        context.printTable(report.table, report.brief);
    }
    say(joinSentences({report.summary, report.caveat}));
    const bool found =
        std::ranges::any_of(results, [](const AuditResult& result) { return !result.findings.isEmpty(); });
    return found && arguments.has("--fail-on-findings") ? Exit::Findings
                                                        : (report.incomplete ? Exit::Partial : Exit::Done);
}

Exit acceptFindings(Context& context, const Arguments& arguments) {
    const QDate expires = QDate::currentDate().addDays(arguments.number("--for", 1, 36'500).value_or(90));
    QList<Policy::Exception> exceptions;
    Table table{{"rule", "id", "reason", "expires"}};
    for (const QString& id : arguments.all("ID")) {
        if (QUuid::fromString(id).isNull()) {
            throw Error(Fault::BadInput,
                        Tr::tr("%1 is no LUID. `audit --format csv` gives those of the findings.").arg(inQuotes(id)));
        }
        exceptions.append({auditRule(arguments.text("RULE")).id, id, arguments.text("--reason"), expires});
        table.rows.append({exceptions.last().rule, id, exceptions.last().reason, expires.toString(Qt::ISODate)});
    }
    addExceptions(arguments.text("--policy"), exceptions);
    printRows(context.format(), table);
    return Exit::Done;
}

Exit archive(Context& context, const Arguments& arguments) {
    return fix(context, arguments, "stale");
}

} // namespace

QList<Command> auditCommands() {
    Operation archiving = archiveOperation();
    archiving.parameters.removeIf([](const Parameter& parameter) { return !parameter.isOption(); });
    return {{"audit",
             "Find what needs attention, in the cache",
             {{"RULE", "A rule, all, or list", Takes::Optional},
              policyDays,
              policyFile,
              {"--fail-on-findings", "Exit with 4 if there are any", Takes::Nothing},
              {"--everything", "Also accepted findings, and items with no verdict", Takes::Nothing},
              {"--owner", "Only this user's", Takes::One, "USER"},
              {"-o,--output", "Save it as .csv, .xlsx or .html", Takes::One, "FILE"},
              {"--per-owner", "Save a file for each owner in this folder", Takes::One, "DIR"},
              {"--as", "For --per-owner: html (the default), xlsx or csv", Takes::One, "FORMAT"},
              {"--fix", "Print the plan that mends the findings", Takes::Nothing},
              {"--to", "For --fix: the archive project, or the new owner", Takes::One, "ID"},
              {"--suffix", "For --fix of stale: give a suffix to a name that is taken in the archive", Takes::Nothing},
              yesFlag},
             audit},
            {"archive", "Tag the stale workbooks, and move them to a project",
             parametersOf(archiving) << policyDays << policyFile, archive},
            {"accept",
             "Add exceptions for findings to a policy file",
             {{"RULE", "Their rule"},
              {"ID", "Their LUIDs", Takes::Many},
              {"--reason", "Why they may stay", Takes::Required},
              {"--for", "90 by default", Takes::One, "DAYS"},
              {"--policy", "It is made if it is missing", Takes::Required, "FILE"}},
             acceptFindings}};
}

} // namespace tw::cli
