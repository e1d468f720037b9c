#include "services/operations/rewriting/repoint.h"

#include "services/operations/common/premises.h"
#include "services/operations/inventory/readers.h"
#include "services/operations/publishing/loginoptions.h"
#include "services/operations/publishing/namesake.h"
#include "services/operations/publishing/publishchange.h"

namespace tw {
namespace {

struct Repointing {
    Record old;
    Record replacement;
    /// If empty, every workbook that reads the old data source is taken.
    QList<Record> workbooks;
    /// If given, each workbook is left alone, and a copy of it is published here.
    Record copyProject;
    Login login;
};

class RepointPlanner {
public:
    RepointPlanner(Site* site, Repointing what, const std::stop_token& stop)
        : m_site(site), m_what(std::move(what)), m_stop(stop), m_reads(site, stop) {}

    Task<Plan> run() {
        m_what.old = co_await freshSource(m_what.old);
        m_what.replacement = co_await freshSource(m_what.replacement);
        const bool copies = !m_what.copyProject.isNull();
        m_plan = makePlan((copies ? Tr::tr("Try replacing the data source %1 with %2 in copies")
                                  : Tr::tr("Replace the data source %1 with %2"))
                              .arg(inQuotes(m_what.old.name()), inQuotes(m_what.replacement.name())),
                          {});
        if (m_what.workbooks.isEmpty()) {
            co_await findWorkbooks();
        } else {
            auto reading = forEachIndex(m_what.workbooks.size(), m_site->connection().parallel,
                                        [this](qsizetype index) { return refresh(index); });
            co_await reading;
        }
        for (const Record& workbook : std::as_const(m_what.workbooks)) {
            if (copies) {
                m_plan.steps << co_await copyStep(workbook);
            } else {
                m_plan.steps << overwriteStep(
                    publishing::repoint, workbook, intentFor(workbook),
                    Tr::tr("Back up this workbook, and republish it using %1 in place of %2.")
                        .arg(inQuotes(m_what.replacement.name()), inQuotes(m_what.old.name())));
            }
        }
        co_return std::as_const(m_plan);
    }

private:
    Task<Record> freshSource(Record source) const {
        const Record fresh = co_await m_site->refresh(source.ref(), m_stop);
        if (fresh.isNull() || fresh[field::contentUrl].isEmpty()) {
            throw Error(Fault::BadInput,
                        Tr::tr("The data source %1 is no longer on the site. Sync, and choose another.")
                            .arg(inQuotes(source.name())));
        }
        co_return fresh;
    }

    /// A deleted workbook stays in the list, and the preview leaves it out.
    Task<> refresh(qsizetype index) {
        const Record fresh = co_await m_site->refresh(m_what.workbooks[index].ref(), m_stop);
        if (!fresh.isNull()) {
            m_what.workbooks[index] = fresh;
        }
    }

    Task<> findWorkbooks() {
        const Readers readers = co_await findReaders(m_site, &m_reads, m_what.old, m_stop);
        QStringList others;
        for (const Record& reader : readers.items) {
            if (reader.kind() == Kind::Workbook && !reader.id().isEmpty()) {
                m_what.workbooks << reader;
            } else {
                others << inQuotes(reader.name());
                m_plan.fallsShort = m_plan.fallsShort || reader.kind() == Kind::Workbook;
            }
        }
        if (!others.isEmpty()) {
            m_plan.notes << Tr::tr("These items also use the old data source, but are not changed, because they are "
                                   "flows or this account cannot open them: %1.")
                                .arg(someOf(others, 10));
        }
        if (!readers.doubt.isEmpty()) {
            m_plan.notes << readers.doubt;
            m_plan.fallsShort = true;
        }
    }

    PublishIntent intentFor(const Record& workbook) const {
        return {.origin = {.workbookId = workbook.id(),
                           .moves = {{m_what.old[field::contentUrl], m_what.old.name(), m_what.replacement.id()}}},
                .skipsConnectionCheck = true,
                .givenLogin = m_what.login};
    }

    Task<Step> copyStep(Record workbook) {
        const QString project = m_what.copyProject.id();
        const QString name = Tr::tr("%1 (trial on %2)").arg(workbook.name(), m_what.replacement.name());
        if (const Record earlier = co_await readNamesake(m_site, Kind::Workbook, name, project, m_stop);
            !earlier.isNull()) {
            throw Error(
                Fault::BadInput,
                Tr::tr(
                    "The project already has a copy named %1. Undo the plan that made it, or choose another project.")
                    .arg(inQuotes(name)));
        }
        PublishIntent intent = intentFor(workbook);
        intent.values.set(field::name, name)
            .set(field::projectId, project)
            .setFlag(field::showTabs, workbook[field::showTabs] == true);
        Step step{{&workbook.stream()},
                  name,
                  std::make_shared<Publish>(publishing::repoint, intent),
                  Tr::tr("Publish a copy of %1 that uses %2, in the project %3. Undo deletes the copy.")
                      .arg(inQuotes(workbook.name()), inQuotes(m_what.replacement.name()),
                           inQuotes(m_what.copyProject.name()))};
        const ProjectTree tree = co_await m_reads.projects();
        step.premises << governedBy(project, tree.lockOver(project));
        co_return step;
    }

    Site* m_site;
    Repointing m_what;
    std::stop_token m_stop;
    SharedReads m_reads;
    Plan m_plan;
};

Task<Plan> planRepoint(Site* site, Repointing what, std::stop_token stop) {
    if (what.old.id() == what.replacement.id()) {
        throw Error(Fault::BadInput, Tr::tr("The replacement is the same as the current data source. Choose another."));
    }
    RepointPlanner planner(site, std::move(what), stop);
    co_return co_await planner.run();
}

std::pair<QString, QString> verdictOn(const Step& step) {
    if (step.willBeSent()) {
        return {"ready", Tr::tr("This workbook keeps its fields, its user filters and its viewers.")};
    }
    if (step.hazards.isEmpty()) {
        return {"blocked", step.obstacle.isEmpty() ? step.reason : step.obstacle};
    }
    QStringList texts;
    std::ranges::transform(step.hazards, std::back_inserter(texts), &Hazard::text);
    return {"blocked", joinSentences(texts)};
}

} // namespace

Report repointReport(Database& database, const Plan& plan, const QStringList& workbookIds, const QString& oldName) {
    Report report{{Columns()
                       .item()
                       .name()
                       .text("owner_name", Tr::tr("Owner"))
                       .text("project_path", Tr::tr("Project"))
                       .state("verdict", Tr::tr("Verdict"))
                       .text("detail", Tr::tr("Detail"))},
                  {"name", "project_path", "owner_name", "verdict", "detail"},
                  Tr::tr("%1 is used by %Ln workbook(s).", nullptr, int(plan.steps.size())).arg(inQuotes(oldName)) +
                      ' ' + Tr::tr("Ready to move: %L1.").arg(std::ranges::count_if(plan.steps, &Step::willBeSent)),
                  plan.fallsShort ? joinSentences(plan.notes) : QString(),
                  plan.fallsShort};
    if (std::ranges::any_of(plan.steps, [](const Step& step) { return !step.hazards.isEmpty(); })) {
        report.summary +=
            ' ' + Tr::tr("In the preview, you can accept the risks and move the blocked workbooks anyway.");
    }
    QHash<QString, const Step*> steps;
    for (const Step& step : plan.steps) {
        steps[step.item.id] = &step;
    }
    for (const QString& id : workbookIds) {
        const Record book = findRecord(database, {Kind::Workbook, id});
        const Step* step = steps.value(id);
        const auto [verdict, detail] =
            step != nullptr
                ? verdictOn(*step)
                : std::pair(QString("moved"), Tr::tr("This workbook no longer uses %1.").arg(inQuotes(oldName)));
        report.table.rows.append({kindName(Kind::Workbook), id, step != nullptr ? step->name : book.name(),
                                  book[field::ownerName], book[field::projectPath], verdict, detail});
    }
    return report;
}

void declareRepoint(Catalog& catalog) {
    Operation operation{.command = "repoint",
                        .help = Tr::tr("Replace a published data source with another in the workbooks that use it")};
    operation.canBeVerified = true;
    operation.entries = {{.id = "repoint",
                          .text = Tr::tr("Replace data source…"),
                          .menu = Menu::Data,
                          .icon = "arrow-left-right",
                          .selection = {Kind::Datasource},
                          .takes = MenuEntry::Takes::One}};
    const auto old = operation.item({.name = input::oldSource,
                                     .help = Tr::tr("The data source that the workbooks use now"),
                                     .kinds = {Kind::Datasource}});
    const auto replacement = operation.item({.name = input::destination,
                                             .help = Tr::tr("The data source that they should use instead"),
                                             .required = true,
                                             .kinds = {Kind::Datasource}});
    const auto workbooks =
        operation.items({.name = input::workbooks,
                         .help = Tr::tr("Change only these workbooks; by default, all that use the data source"),
                         .kinds = {Kind::Workbook}});
    const auto copyProject =
        operation.item({.name = input::copyTo,
                        .help = Tr::tr("Leave the workbooks unchanged, and publish trial copies in this project"),
                        .kinds = {Kind::Project}});
    const LoginOptions login(operation, LoginOptions::InForm::LeftToThePreview);
    operation.takeHarms();
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planRepoint(site, {in[old], in[replacement], in[workbooks], in[copyProject], login.given(in)}, stop);
    };
    catalog.operations << operation;
}

} // namespace tw
