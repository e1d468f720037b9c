#include "services/operations/rewriting/repoint.h"

#include "services/documents/rewrite.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/publishing/namesake.h"
#include "services/operations/publishing/republish.h"
#include "services/transfer/serverdocument.h"

#include <QFileInfo>

namespace tw {
namespace {

/// A source's file, read once for all steps, and again if it changes. Empty if the source is gone.
Task<Document> sourceDocument(StepRun run, Record source) {
    if (source.isNull()) {
        co_return Document();
    }
    auto reading = run.reads().get<Document>(
        "document " + source.id() + source[field::updatedAt],
        [run, source] { return readServerDocument(&run.site(), source, run.stop()); }, SharedReads::Lifetime::WholeRun);
    co_return co_await reading;
}

/// Whether the workbook fits is worked out again from the files as they are when it is sent.
class Repoint : public Republish {
public:
    struct Move {
        QString workbookId;
        QString oldId;
        QString oldUrl;
        QString oldName;
        QString replacementId;
        bool isForced = false;
    };

    Repoint() = default;
    Repoint(Intent intent, Replaced replaced, Move move)
        : Republish(std::move(intent), std::move(replaced)), m_move(std::move(move)) {}

    QString action() const override { return "repoint"; }
    QString heading() const override {
        return intent().overwrites ? Tr::tr("Move to another data source") : Tr::tr("Try as a copy");
    }

    void code(Codec& before, Codec& after) override {
        Republish::code(before, after);
        before("old_source_id", m_move.oldId);
        before("old_source_url", m_move.oldUrl);
        before("old_source_name", m_move.oldName);
        after("of_workbook", m_move.workbookId);
        after("new_source_id", m_move.replacementId);
        after("forced", m_move.isForced);
    }

protected:
    bool guardsPasswords() const override { return !m_move.isForced; }

    Task<QString> makeFile(StepRun run, QString folder) override {
        const Record replacement = co_await run.reads().item(ItemRef(Kind::Datasource, m_move.replacementId));
        if (replacement.isNull()) {
            throw Error(Fault::Conflict, Tr::tr("Someone has deleted the data source that it was to move to."));
        }
        QString original = savedFile();
        if (!intent().overwrites) {
            original = co_await downloadOriginal(run, folder);
        }
        co_await requireFit(run, original, replacement);
        const QString path = folder + "/moved." + QFileInfo(original).suffix();
        const Rewrite rewrite{{{m_move.oldUrl, {replacement[field::contentUrl], replacement.name(), m_move.oldName}}}};
        const QFuture<void> writing = QtConcurrent::run(writeRewritten, original, path, rewrite);
        co_await writing;
        co_return path;
    }

private:
    /// For a copy, which must not show the sheets that the original hides.
    Task<QString> downloadOriginal(StepRun run, QString folder) {
        const Record item = co_await run.reads().freshItem(ItemRef(Kind::Workbook, m_move.workbookId));
        if (item.isNull()) {
            throw Error(Fault::Conflict, deletedMeanwhile());
        }
        if (item[field::projectId].isEmpty()) {
            throw Error(Fault::BadInput, inPersonalSpace());
        }
        const DownloadOptions options{.onProgress = run.plan().onBytes};
        const QString path = co_await downloadForOwnUse(&run.site(), item, folder, options, run.stop());
        const FileOutline outline = co_await outlineOfFile(path, Kind::Workbook, FileCheck::Document);
        intent().hiddenSheets = co_await readHiddenSheets(run, item, outline);
        co_return path;
    }

    Task<> requireFit(StepRun run, QString file, Record replacement) const {
        const Document workbook = co_await documentOfFile(file);
        if (!workbook.contentUrls().contains(m_move.oldUrl)) {
            throw Error(Fault::Conflict, Tr::tr("It does not read %1 any more.").arg(inQuotes(m_move.oldName)));
        }
        if (m_move.isForced) {
            co_return;
        }
        const Record old = co_await run.reads().item(ItemRef(Kind::Datasource, m_move.oldId));
        const Document before = co_await sourceDocument(run, old);
        const Document after = co_await sourceDocument(run, replacement);
        if (const QString misfit = SourceFit::of(workbook, m_move.oldUrl, before, after).describe(replacement.name());
            !misfit.isEmpty()) {
            throw Error(Fault::BadInput, misfit + ' ' + Tr::tr("Mend the data source, or force it (--force)."));
        }
    }

    Move m_move;
};

QString warningFor(const RepointSurvey::Workbook& book, const QString& replacementName, const RepointOptions& options) {
    const bool dropsPasswords = options.copyProject.isNull();
    if (!book.problem.isEmpty()) {
        return Tr::tr("Whether it fits is not known yet. %1").arg(book.problem);
    }
    if (!options.isForced || book.item[field::projectId].isEmpty()) {
        const QString obstacle = book.obstacle(replacementName, dropsPasswords);
        return obstacle.isEmpty() ? obstacle : Tr::tr("It will not be sent. %1").arg(obstacle);
    }
    return joinSentences({book.fit.describe(replacementName),
                          dropsPasswords && !book.embeddedLogins.isEmpty()
                              ? Tr::tr("It loses its embedded credentials (%1).").arg(book.embeddedLogins.join(", "))
                              : QString()});
}

Step repointStep(const RepointSurvey& survey, const RepointSurvey::Workbook& book, const RepointOptions& options) {
    const Record& item = book.item;
    const QString to = survey.replacement.name();
    const Repoint::Move move{item.id(),         survey.old.id(),         survey.old[field::contentUrl],
                             survey.old.name(), survey.replacement.id(), options.isForced};
    if (options.copyProject.isNull()) {
        return {item.ref(), item.name(), std::make_shared<Repoint>(overwriting(item), book.revision, move),
                Tr::tr("Save its file, and publish it on %1 in place of %2.").arg(inQuotes(to), inQuotes(move.oldName)),
                warningFor(book, to, options)};
    }
    const QString name = Tr::tr("%1 (trial on %2)").arg(item.name(), to);
    Publish::Intent intent{.values = {{field::name, name}, {field::projectId, options.copyProject.id()}},
                           .skipsConnectionCheck = true};
    intent.values.setFlag(field::showTabs, item[field::showTabs] == true);
    return {{&item.stream()},
            name,
            std::make_shared<Repoint>(intent, Publish::Replaced(), move),
            Tr::tr("Publish a copy of %1 that reads %2, in %3. An undo deletes it.")
                .arg(inQuotes(item.name()), inQuotes(to), inQuotes(options.copyProject.name())),
            warningFor(book, to, options)};
}

Task<> requireNoCopy(Site* site, QString name, QString projectId, std::stop_token stop) {
    if (const Record earlier = co_await readNamesake(site, Kind::Workbook, name, projectId, stop); !earlier.isNull()) {
        throw Error(Fault::BadInput,
                    Tr::tr("The project has a copy named %1 already. Undo that plan, or choose another project.")
                        .arg(inQuotes(name)));
    }
}

Task<Plan> surveyAndPlan(Site* site, Record old, Record replacement, QList<Record> workbooks, RepointOptions options,
                         std::stop_token stop) {
    const RepointSurvey survey = co_await surveyRepoint(site, old, replacement, workbooks, OnProgress(), stop);
    co_return co_await planRepoint(site, survey, options, stop);
}

} // namespace

Task<Plan> planRepoint(Site* site, RepointSurvey survey, RepointOptions options, std::stop_token stop) {
    Premises premises;
    if (const QString project = options.copyProject.id(); !project.isEmpty()) {
        SharedReads reads(site, stop);
        const ProjectTree tree = co_await reads.projects();
        premises << governedBy(project, tree.lockOver(project));
    }
    Plan plan = makePlan(
        (options.copyProject.isNull() ? Tr::tr("Move workbooks from %1 to %2") : Tr::tr("Try workbooks of %1 on %2"))
            .arg(inQuotes(survey.old.name()), inQuotes(survey.replacement.name())),
        {});
    QStringList elsewhere;
    for (const RepointSurvey::Workbook& book : std::as_const(survey.workbooks)) {
        if (book.readsOld) {
            plan.steps.emplace_back(repointStep(survey, book, options)).premises = premises;
            if (!options.copyProject.isNull()) {
                co_await requireNoCopy(site, plan.steps.last().name, options.copyProject.id(), stop);
            }
        } else {
            elsewhere << book.item.name();
        }
    }
    if (!plan.steps.isEmpty()) {
        plan.notes << Tr::tr("People who open these need Connect on %1, whose rows and filters may differ.")
                          .arg(inQuotes(survey.replacement.name()));
    }
    if (!elsewhere.isEmpty()) {
        plan.notes << Tr::tr("Left out, since they do not read %1: %2.")
                          .arg(inQuotes(survey.old.name()), someOf(elsewhere, 10));
    }
    if (!survey.caveat.isEmpty()) {
        plan.notes << survey.caveat;
        plan.fallsShort = true;
    }
    co_return plan;
}

void declareRepoint(Catalog& catalog) {
    Operation operation{.command = "repoint",
                        .help = Tr::tr("Move workbooks from one published data source to another")};
    operation.entries = {{.id = "repoint",
                          .text = Tr::tr("Move its workbooks…"),
                          .place = MenuEntry::Place::Operate,
                          .icon = "arrow-left-right",
                          .selection = {Kind::Datasource},
                          .takes = MenuEntry::Takes::One}};
    const auto old = operation.item(
        {.name = "OLD", .help = Tr::tr("The data source that they read now"), .kinds = {Kind::Datasource}});
    const auto replacement = operation.item({.name = "--to",
                                             .help = Tr::tr("The one that they are to read"),
                                             .required = true,
                                             .kinds = {Kind::Datasource}});
    const auto workbooks = operation.items(
        {.name = "--workbook", .help = Tr::tr("Only these; all that read it by default"), .kinds = {Kind::Workbook}});
    const auto copyProject = operation.item({.name = "--copy-to",
                                             .help = Tr::tr("Leave them alone, and try copies in this project"),
                                             .kinds = {Kind::Project}});
    const auto force = operation.flag(
        {.name = "--force",
         .help = Tr::tr("Even one that uses a field which does not fit, or loses embedded credentials")});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return surveyAndPlan(site, in[old], in[replacement], in[workbooks], {in[force], in[copyProject]}, stop);
    };
    catalog.operations << operation;
    catalog.types.addChange<Repoint>();
}

} // namespace tw
