#include "app/cli/allsites.h"
#include "app/cli/operations.h"
#include "app/cli/plans.h"
#include "app/cli/questions.h"
#include "services/audit/auditexport.h"
#include "services/cache/resolve.h"
#include "services/core/text.h"
#include "services/operations/fixes/archive.h"
#include "services/operations/fixes/fixes.h"
#include "services/questions/audits.h"

#include <QUuid>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

/// The results, with only what the filters and the limit leave, and the report of that.
std::pair<QList<AuditResult>, Report> narrowedAudit(const Inquiry& inquiry, const Arguments& arguments,
                                                    bool everything) {
    const QList<AuditResult> results = auditsAskedFor(inquiry);
    const Report report = narrowed(inquiry.database, auditReport(results, everything), narrowingOf(arguments));
    const bool isNarrowed = arguments.has("--where") || arguments.has("--limit");
    return {isNarrowed ? onlyAmong(results, report.table) : results, report};
}

/// The fix's options are among the arguments, and its items are the findings.
Exit fix(Context& context, Arguments arguments, const QString& rule) {
    arguments.set(auditedRule, {rule});
    const std::optional<Fix> fix = fixFor(catalog(), {rule, context.policy().limitsFor(rule)});
    if (!fix) {
        throw Error(Fault::BadInput, Tr::tr("This audit has no fix. Save its findings with -o, and pass that file to a "
                                            "command with --items. To change connections, use `connection update`."));
    }
    Operation options = fix->operation;
    options.parameters.removeIf([](const Parameter& parameter) { return !parameter.isOption(); });
    for (const Parameter& option : std::as_const(options.parameters)) {
        if (option.isRequired() && !option.isAboutItems()) {
            throw Error(Fault::BadInput, Tr::tr("Each of these findings needs its own text, so --fix cannot handle "
                                                "them. Export the list, edit it, and `apply` the file."));
        }
        if (option.isRequired() && !arguments.has(option.name)) {
            throw Error(Fault::BadInput, Tr::tr("This fix needs the option %1, with a %2 as its value.")
                                             .arg(option.name, kindNames(option.kinds)));
        }
    }
    Inputs inputs = inputsOf(context, arguments, options);
    const Freshened fresh = runToEnd(freshenEvidence(&context.site(), {rule, context.policy().limitsFor(rule)}, {}));
    AuditResult result;
    withInquiry(context, arguments, question("audit"), [&](const Inquiry& inquiry) {
        const auto [results, report] = narrowedAudit(inquiry, arguments, false);
        result = results.first();
        result.caveat = report.caveat;
        inputs.setItems(findingsInput, itemsOf(inquiry.database, result.findings));
        say(joinSentences({auditReport(results).summary, report.caveat}));
        return Exit::Done;
    });
    Plan plan = planOf(context, fix->operation, inputs);
    noteFreshness(plan, fresh);
    const Exit exit = carryOut(context, arguments, plan);
    // Where data is missing, there may be more to mend.
    return exit == Exit::Done && (!result.caveat.isEmpty() || (result.findings.isEmpty() && result.isIncomplete()))
               ? Exit::Partial
               : exit;
}

Exit audit(Context& context, const Arguments& arguments, const Question& audit) {
    const QString rule = arguments.optional(auditedRule).value_or("list").toLower();
    const QString format = arguments.optional("--as").value_or("html").toLower();
    if (!QStringList{"html", "xlsx", "csv"}.contains(format)) {
        throw Error(Fault::BadInput, Tr::tr("--as takes html, xlsx or csv, not %1.").arg(inQuotes(format)));
    }
    requireOneSite(arguments, "--per-owner");
    requireOneSite(arguments, "--fix");
    if (arguments.has("--per-owner") && arguments.has("--output")) {
        throw Error(Fault::BadInput, Tr::tr("Give either %1 or %2.").arg("--per-owner", "-o"));
    }
    if (rule == "list") {
        // The rules are known without a site.
        Database none(":memory:");
        return printDetached(context, arguments, audit.answer({none, {}, context.policy()}));
    }
    if (arguments.has("--fix")) {
        if (rule == "all" || arguments.has("--output")) {
            throw Error(Fault::BadInput,
                        Tr::tr("--fix works on one audit at a time. It prints its plan, so it takes no -o."));
        }
        return fix(context, arguments, auditRule(rule, context.policy()).id);
    }
    // A spreadsheet or a page has a part for each rule, unless it is to have certain columns, or one order.
    const QString file = arguments.text("--output");
    const bool isByRule =
        file.contains(QRegularExpression(R"(\.(xlsx|html)$)", QRegularExpression::CaseInsensitiveOption)) &&
        !arguments.has("--columns") && !arguments.has("--sort") && !arguments.has("--all-sites");
    if (!isByRule && !arguments.has("--per-owner")) {
        return ask(context, arguments, audit);
    }
    return withInquiry(context, arguments, audit, [&](const Inquiry& inquiry) {
        const auto [results, report] = narrowedAudit(inquiry, arguments, arguments.has("--everything"));
        if (isByRule) {
            context.printSaved(file, exportAudit(results, Tr::tr("Tableau audit"), file));
        } else {
            printRows(context.format(), exportAuditPerOwner(results, arguments.text("--per-owner"), format));
        }
        return conclude(inquiry.database, arguments, report);
    });
}

/// The LUID itself, or that of the one finding that the text names, as it would in any other command.
QString idOfFinding(Context& context, const Policy& policy, const QString& rule, const QString& text) {
    if (!QUuid::fromString(text).isNull()) {
        return text;
    }
    Database& database = context.cache().database();
    const AuditResult result = runAudits(database, policy, {rule}).first();
    QMultiHash<const Stream*, QString> found;
    for (const Finding& finding : result.findings + result.accepted + result.unknown) {
        found.insert(finding.item.stream, finding.item.id);
    }
    QStringList ids;
    for (const Stream* kind : found.uniqueKeys()) {
        const QString id = resolve(database, *kind, text).id();
        ids << (found.contains(kind, id) ? QStringList{id} : QStringList());
    }
    if (ids.size() != 1) {
        throw Error(Fault::BadInput, Tr::tr("%1 matches none of this audit's findings, or more than one. Give a LUID; "
                                            "`audit --format csv` lists the LUIDs of the findings.")
                                         .arg(inQuotes(text)));
    }
    return ids.first();
}

Exit acceptFindings(Context& context, const Arguments& arguments) {
    const QDate expires = QDate::currentDate().addDays(arguments.number("--for", 1, 36'500).value_or(90));
    QList<Policy::Exception> exceptions;
    Table table{{"rule", "id", "reason", "expires"}};
    const Policy policy = QFile::exists(arguments.text("--policy")) ? context.policy() : Policy();
    const QString rule = auditRule(arguments.text("RULE"), policy).id;
    for (const QString& text : arguments.all("ID")) {
        const QString id = idOfFinding(context, policy, rule, text);
        exceptions.append({rule, id, arguments.text("--reason"), expires});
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
    return {extendedQuestion(
                "audit",
                {{"--per-owner", "Save a file for each owner in this folder", Takes::One, "DIR"},
                 {"--as", "For --per-owner: html (the default), xlsx or csv", Takes::One, "FORMAT"},
                 {"--fix", "Print the plan that fixes the findings", Takes::Nothing},
                 {"--to", "For --fix: the archive project, or the new owner", Takes::One, "ID"},
                 {"--suffix", "For --fix of stale: add a suffix to a name that is already taken in the archive project",
                  Takes::Nothing},
                 reasonOption,
                 yesFlag},
                audit),
            {"archive", "Tag the stale workbooks, and move them to a project",
             parametersOf(archiving) << policyDays << policyFile, archive},
            {"accept",
             "Add exceptions for findings to a policy file",
             {{"RULE", "The audit that reported the findings"},
              {"ID", "The LUIDs, names or paths of the items", Takes::Many},
              {"--reason", "Why the findings are acceptable", Takes::Required},
              {"--for", "How long the exceptions last; 90 days by default", Takes::One, "DAYS"},
              {"--policy", "The policy file; it is created if it is missing", Takes::Required, "FILE"}},
             acceptFindings}};
}

} // namespace tw::cli
