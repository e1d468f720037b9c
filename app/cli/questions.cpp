#include "app/cli/questions.h"

#include "app/cli/allsites.h"
#include "app/cli/operations.h"
#include "services/cache/columnpath.h"
#include "services/transfer/tableexport.h"

namespace tw::cli {
namespace {

const QStringList siteKeys{"site", "profile"};

QStringList columnNamesIn(const Arguments& arguments) {
    return arguments.all("--columns").join(',').split(',', Qt::SkipEmptyParts);
}

bool hasFindings(Database& database, const Report& report) {
    return countRows(database, report.findings.isEmpty() ? report : narrowed(database, report, {report.findings})) > 0;
}

void printRowsOf(Context& context, const Arguments& arguments, Database& database, const Report& report,
                 const QStringList& names) {
    if (const QString file = arguments.text("--output"); !file.isEmpty()) {
        const Table table = tableOf(database, report, names);
        const QString note = joinSentences({report.summary, report.caveat});
        if (report.saveAsPage != nullptr && names.isEmpty() && isHtmlFile(file)) {
            report.saveAsPage(table, file, note);
        } else {
            exportTable(table, file, note);
        }
        context.printSaved(file, table.rows.size());
        return;
    }
    RowPrinter printer(context.format(), chosenColumns(report, names),
                       arguments.has("--columns") ? QStringList() : report.brief);
    forEachRow(database, report, names, [&printer](const QVariantList& row) { printer.print(row); });
    printer.finish();
}

/// One site's rows, with all the columns that will be needed once they are among those of the others. `shown` gets the
/// keys to print.
Report rowsOfSite(Context& site, Database& database, const Report& report, QStringList names, const QString& sort,
                  QStringList& shown) {
    const auto isOfSite = [](const QString& name) { return siteKeys.contains(name.trimmed().toLower()); };
    const bool namesSite = std::ranges::any_of(names, isOfSite);
    const QStringList own = names.isEmpty() ? report.table.keys() : QStringList();
    shown = own + names + (namesSite ? QStringList() : siteKeys);
    names << own << (sort.isEmpty() ? QStringList() : QStringList{sort});
    std::ranges::transform(report.findings, std::back_inserter(names), &Condition::column);
    names.removeIf(isOfSite);
    Report rows{tableOf(database, report, names), report.brief.isEmpty() ? own : report.brief};
    rows.findings = report.findings;
    return withSiteColumns(rows, site.profile());
}

Exit askAllSites(Context& context, const Arguments& arguments, const Question& question) {
    Narrowing onEach = narrowingOf(arguments);
    Narrowing onAll = onEach;
    const auto isOfSite = [](const Condition& condition) { return siteKeys.contains(condition.column.toLower()); };
    onEach.where.removeIf(isOfSite);
    onAll.where.removeIf(std::not_fn(isOfSite));
    // A limit can be applied to each site's rows first only if they are in the final order.
    if (onAll.sort.isEmpty() || siteKeys.contains(onAll.sort.toLower())) {
        onEach = {onEach.where};
    }
    std::optional<Report> all;
    QStringList shown;
    const Exit exit = onEachSite(context, arguments, [&](Context& site) {
        return withInquiry(site, arguments, question, [&](const Inquiry& inquiry) {
            const Report report = narrowed(inquiry.database, question.answer(inquiry), onEach);
            if (onAll.sort.isEmpty() && report.query && (onAll.limit >= 0 || onAll.descending)) {
                onAll.sort = report.query->sort;
            }
            Report rows = rowsOfSite(site, inquiry.database, report, columnNamesIn(arguments), onAll.sort, shown);
            if (all && !all->table.rows.isEmpty()) {
                all->table.rows << rows.table.rows;
            } else {
                all = std::move(rows);
            }
            const Exit own = conclude(inquiry.database, arguments, report);
            return own == Exit::Findings ? (report.incomplete || report.mayLackRows ? Exit::Partial : Exit::Done) : own;
        });
    });
    if (!all) {
        return exit;
    }
    Database scratch(":memory:");
    const Report merged = narrowed(scratch, *all, onAll);
    printRowsOf(context, arguments, scratch, merged, shown);
    return arguments.has("--fail-on-findings") && hasFindings(scratch, merged) ? Exit::Findings : exit;
}

} // namespace

QList<CliParameter> answerParameters() {
    using Takes = CliParameter::Takes;
    return {{"--where",
             "Show only matching rows, as in size>100, name~sales or owner.site_role=Unlicensed; repeat it for \"and\"",
             Takes::Many, "FILTER"},
            {"--columns",
             "Show only these columns, in this order; use a dot for a linked item's column, as in owner.email",
             Takes::Many, "A,B"},
            {"--sort", "Sort by this column", Takes::One, "COLUMN"},
            {"--descending", "Sort the largest first", Takes::Nothing},
            {"--limit", "Show at most this many rows", Takes::One, "N"},
            reportFile,
            {"--fail-on-findings",
             "Exit with 4 if any row is a finding (of `today`, only the high ones are), or else with 3 if rows may be "
             "missing",
             Takes::Nothing}};
}

Narrowing narrowingOf(const Arguments& arguments) {
    if (const QString file = arguments.text("--output"); file == u"-" || file.endsWith(".json", Qt::CaseInsensitive)) {
        throw Error(
            Fault::BadInput,
            Tr::tr("-o saves a .csv, .xlsx or .html file. For JSON, or for a pipe, leave out -o and give --format."));
    }
    return {Condition::parse(arguments.all("--where")), arguments.text("--sort"), arguments.has("--descending"),
            arguments.number("--limit", 0, 1'000'000'000).value_or(-1)};
}

Exit withInquiry(Context& context, const Arguments& arguments, const Question& question,
                 const std::function<Exit(const Inquiry&)>& work) {
    const Policy policy = question.policy == Question::PolicyUse::None ? Policy() : context.policy();
    if (question.prepare) {
        runToEnd(question.prepare(&context.site(), {}));
    }
    return context.cache().database().snapshot([&](Database& database) {
        return work({database, cachedInputsOf(context, arguments, question), policy, context.cache().path()});
    });
}

Exit ask(Context& context, const Arguments& arguments, const Question& question) {
    if (arguments.has("--all-sites")) {
        return askAllSites(context, arguments, question);
    }
    const Narrowing narrowing = narrowingOf(arguments);
    return withInquiry(context, arguments, question, [&](const Inquiry& inquiry) {
        const Report report = narrowed(inquiry.database, question.answer(inquiry), narrowing);
        printAnswer(context, arguments, inquiry.database, report);
        const Exit exit = conclude(inquiry.database, arguments, report);
        context.sayAge(report.query ? report.query->streams : streams(question.needs));
        return exit;
    });
}

Exit printDetached(Context& context, const Arguments& arguments, const Report& report) {
    const Narrowing narrowing = narrowingOf(arguments);
    QStringList names = columnNamesIn(arguments) << narrowing.sort;
    std::ranges::transform(narrowing.where, std::back_inserter(names), &Condition::column);
    if (!names.filter(".").isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("These rows do not come from a single cache, so a column name with a dot "
                                            "cannot be used. Give one of: %1.")
                                         .arg(report.table.keys().join(", ")));
    }
    Database scratch(":memory:");
    const Report left = narrowed(scratch, report, narrowing);
    printRowsOf(context, arguments, scratch, left, columnNamesIn(arguments));
    return conclude(scratch, arguments, left);
}

void printAnswer(Context& context, const Arguments& arguments, Database& database, const Report& report) {
    printRowsOf(context, arguments, database, report, columnNamesIn(arguments));
}

Exit conclude(Database& database, const Arguments& arguments, const Report& report) {
    say(report.summary);
    const bool needsSync = report.query && coverageOf(database, report.query->streams).neverSynced;
    say(needsSync ? Tr::tr("%1 Run `tabwarden-cli sync`.").arg(report.caveat) : report.caveat);
    const bool isCheck = arguments.has("--fail-on-findings");
    if (isCheck && hasFindings(database, report)) {
        return Exit::Findings;
    }
    return report.incomplete || (isCheck && report.mayLackRows) ? Exit::Partial : Exit::Done;
}

Command extendedQuestion(const QString& words, const QList<CliParameter>& more,
                         const std::function<Exit(Context&, const Arguments&, const Question&)>& run) {
    const Question& declared = question(words);
    QList<CliParameter> parameters = parametersOf(declared);
    if (declared.policy != Question::PolicyUse::None) {
        parameters << policyFile;
    }
    if (declared.policy == Question::PolicyUse::WithDays) {
        parameters << policyDays;
    }
    return {
        words, declared.help, parameters + more + answerParameters() << allSitesFlag,
        [&declared, run](Context& context, const Arguments& arguments) { return run(context, arguments, declared); }};
}

QList<Command> withQuestions(QList<Command> commands) {
    QList<Command> made;
    for (const Question& each : questions()) {
        if (std::ranges::count(commands, each.command, &Command::words) == 0) {
            made << extendedQuestion(each.command, {}, ask);
        }
    }
    return made + commands;
}

} // namespace tw::cli
