#include "app/cli/letters.h"
#include "app/cli/operations.h"
#include "app/cli/questions.h"
#include "services/core/wholefile.h"
#include "services/notices/recipients.h"
#include "services/questions/warehouse.h"
#include "services/warehouse/comment.h"
#include "services/warehouse/exposures.h"
#include "services/warehouse/followup.h"
#include "services/warehouse/schemacheck.h"

#include <QFileInfo>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit checkSchema(Context& context, const Arguments& given, const Question& question) {
    Arguments arguments = given;
    arguments.set("--fail-on-findings", {});
    const QString file = arguments.text("--output");
    if (QFileInfo::exists(file) && QFileInfo(file) == QFileInfo(arguments.text(input::changeList))) {
        throw Error(Fault::BadInput,
                    Tr::tr("-o names the list of changes, which would be overwritten. Give another file."));
    }
    const bool isComment = file.endsWith(".md", Qt::CaseInsensitive);
    const Narrowing narrowing = narrowingOf(arguments);
    if (arguments.has("--all-sites")) {
        if (isComment || !narrowing.where.isEmpty() || narrowing.limit >= 0) {
            throw Error(Fault::BadInput, Tr::tr("With --all-sites, the check takes no filter or limit and writes no "
                                                "comment. Save all its rows as .csv."));
        }
        return ask(context, arguments, question);
    }
    if (isComment) {
        // If the check cannot be run, the comment of an earlier one must not be posted for it.
        QFile::remove(file);
    }
    return withInquiry(context, arguments, question, [&](const Inquiry& inquiry) {
        // A filter or limit chooses the rows that are printed. It never changes the verdict.
        const Report whole = question.answer(inquiry);
        if (isComment) {
            WholeFile comment(file);
            comment.write(pullRequestComment(whole).toUtf8());
            comment.commit();
            context.printSaved(file, whole.table.rows.size());
        } else {
            printAnswer(context, arguments, inquiry.database, narrowed(inquiry.database, whole, narrowing));
        }
        return conclude(inquiry.database, arguments, whole);
    });
}

Task<Mailing> ownersOfBroken(Site* site, WarehouseChanges changes, bool isRecorded) {
    const Report check = co_await site->ask(schemaCheckReport, changes);
    const Breakages broken = breakagesIn(check.table);
    say(check.summary);
    Mailing mailing = co_await findRecipients(site, broken.items, Recipients::Owners, std::stop_token());
    for (Letter& letter : mailing.letters) {
        for (Letter::Item& item : letter.items) {
            item.note = broken.notes.value(item.ref.id);
        }
    }
    if (isRecorded) {
        const auto noting =
            site->cache().write([changes, broken](Store& store) { noteOwnersTold(store, changes, broken.items); });
        co_await noting;
    }
    co_return mailing.withProblem(check.incomplete ? check.caveat : QString());
}

Exit tellOwnersOfChanges(Context& context, const Arguments& arguments) {
    Notice words{arguments.optional("--subject").value_or(Tr::tr("A data change affects your Tableau content")),
                 arguments.optional("--message")
                     .value_or(Tr::tr("Hello {name},\n\nWe plan to change data that the items below depend on. "
                                      "Please mend them, or reply if you cannot.")),
                 parseDeadline(arguments.text("--deadline"))};
    const WarehouseChanges changes = changesAskedFor(cachedInputsOf(context, arguments, question("schema check")));

    words.occasion = markNameOf(changes);
    return mailLetters(context, arguments, words, [&] {
        return ownersOfBroken(&context.siteToAsk(), changes, arguments.has("--drafts") || arguments.has("--yes"));
    });
}

Exit writeExposures(Context& context, const Arguments& arguments) {
    const DbtManifest manifest = readManifest(arguments.text("DIR"), parseDatabaseNames(arguments.all("--database")));
    const Report report = context.cache().database().snapshot([&](Database& database) {
        return saveExposures(database, manifest, context.profile().connection, arguments.text("--output"));
    });
    printRows(context.format(), report.table, report.brief);
    say(joinSentences({report.summary, report.caveat}));
    return report.incomplete ? Exit::Partial : Exit::Done;
}

} // namespace

QList<Command> warehouseCommands() {
    return {
        extendedQuestion("schema check", {}, checkSchema),
        {"schema tell", "Tell each owner what a warehouse change breaks for them",
         parametersOf(question("schema check")) + QList<CliParameter>{{"--subject", "The subject"}} + mailParameters(),
         tellOwnersOfChanges},
        {"dbt exposures",
         "Write a dbt exposure for each workbook that reads the project's tables",
         {{"DIR", "The folder with manifest.json"},
          {"-o,--output", "The YAML file to write", Takes::Required, "FILE"},
          {"--database", "The name that Tableau has for one of dbt's databases", Takes::Many, "DBT=TABLEAU"}},
         writeExposures}};
}

} // namespace tw::cli
