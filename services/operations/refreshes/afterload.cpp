#include "services/operations/refreshes/afterload.h"

#include "services/jobs/follow.h"
#include "services/lineage/gaps.h"
#include "services/lineage/loadorder.h"
#include "services/lineage/lookup.h"
#include "services/operations/common/operation.h"
#include "services/operations/refreshes/incremental.h"
#include "services/operations/refreshes/trial.h"
#include "services/transfer/serverdocument.h"

namespace tw {
namespace {

/// The jobs of the steps that this one needs have succeeded. It waits for them.
class JobsSucceeded : public Premise {
public:
    QString name() const override { return "jobs_succeeded"; }
    bool isEssential() const override { return true; }

    Task<QString> objection(StepRun run) const override {
        for (const qsizetype index : run.step().needs) {
            const Step& needed = run.plan().steps[index];
            if (!needed.wentWell()) {
                continue;
            }
            const QString id = jobStartedBy(needed);
            JobState job{.outcome = JobOutcome::Unknown};
            if (!id.isEmpty()) {
                run.plan().giveUpPlace(run.index());
                auto waiting = run.reads().get<JobState>("job " + id, [run, id] { return waitForJob(run, id); });
                job = co_await waiting;
            }
            if (job.outcome == JobOutcome::Failed || job.outcome == JobOutcome::Cancelled) {
                co_return Tr::tr("Nothing was sent, because the refresh of its data source %1 did not succeed. Mend "
                                 "that, and refresh the table again.")
                    .arg(inQuotes(needed.name));
            }
            if (job.outcome != JobOutcome::Succeeded) {
                throw Error(Fault::Refused,
                            Tr::tr("The refresh of its data source %1 has not been seen to end. Resume the plan later.")
                                .arg(inQuotes(needed.name)));
            }
        }
        co_return QString();
    }
};

struct LoadReaders {
    /// Each with the LUIDs of the data sources that it reads through.
    QList<std::pair<Record, QStringList>> items;
    QStringList notes;
    bool isIncomplete = false;
};

LoadReaders readersToRefresh(Database& database, const QList<Record>& tables, bool withFlows) {
    QList<qint64> nodes;
    std::ranges::for_each(tables, [&](const Record& table) { nodes << nodesOf(database, table.ref()); });
    const TableReaders found = readersOfTables(database, nodes);
    const LineageGaps gaps = lineageGaps(database, false);
    LoadReaders chosen{.isIncomplete = gaps.incomplete};
    int live = 0;
    int flows = 0;
    for (const auto& [ref, sources] : found.readers) {
        const Record item = findRecord(database, ref);
        if (ref.kind() == Kind::Flow && !withFlows) {
            ++flows;
        } else if (item[field::hasExtracts] == false && item[field::useRemoteQueryAgent] != true) {
            ++live;
        } else if (!item.isNull()) {
            chosen.items.emplace_back(item, sources);
        }
    }
    chosen.notes = {
        gaps.incomplete ? joinSentences({gaps.caveat, Tr::tr("As a result, this plan may leave something out.")})
                        : QString(),
        live > 0 ? Tr::tr("Left out: %Ln item(s) with no extract.", nullptr, live) : QString(),
        flows > 0 ? Tr::tr("Left out: %Ln flow(s). On the command line, add --flows to run flows too.", nullptr, flows)
                  : QString(),
        found.possibleNames.isEmpty() ? QString()
                                      : Tr::tr("Left out, since only a name in custom SQL links them to the table: %1.")
                                            .arg(someOf(found.possibleNames, 5))};
    chosen.notes.removeAll(QString());
    return chosen;
}

/// By its tasks or, if it has none, by its file.
Task<RefreshType> harmlessTypeFor(Site* site, SharedReads* reads, Record item, std::stop_token stop) {
    const QList<Record> tasks = co_await readRefreshTasksOf(reads, item.ref());
    bool isIncremental = std::ranges::any_of(tasks, isIncrementalTask);
    if (tasks.isEmpty()) {
        const Document document = co_await readServerDocument(site, item, stop);
        isIncremental = std::ranges::any_of(document.sources, &Document::Source::isIncremental);
    }
    co_return isIncremental ? RefreshType::Incremental : RefreshType::LikeItsTasks;
}

Task<Step> stepAfterLoad(Site* site, SharedReads* reads, Record item, RefreshType type, std::stop_token stop) {
    if (item.kind() == Kind::Flow) {
        co_return runStep(item);
    }
    if (type != RefreshType::Full && type != RefreshType::Incremental) {
        type = co_await harmlessTypeFor(site, reads, item, stop);
    }
    co_return co_await refreshStep(site, reads, item, type, stop);
}

} // namespace

Task<Plan> planAfterLoad(Site* site, QList<Record> tables, RefreshType type, bool withFlows, std::stop_token stop) {
    const Freshness wanted{contentKinds + Kinds{Kind::LineageNode}};
    const Freshened fresh = co_await freshen(site, wanted, stop);
    const LoadReaders readers = co_await site->ask(readersToRefresh, tables, withFlows);
    Plan plan = makePlan(Tr::tr("Refresh what reads %1").arg(namesOf(tables)), {});
    plan.notes = readers.notes;
    plan.fallsShort = readers.isIncomplete;
    SharedReads reads(site, stop, std::chrono::hours(1));
    QHash<QString, qsizetype> places;
    QSet<QString> leftOut;
    for (const std::pair<Record, QStringList>& reader : readers.items) {
        const auto& [item, sources] = reader;
        auto [step, error] = co_await attempt(stepAfterLoad(site, &reads, reader.first, type, stop));
        if (error && error->fault() != Fault::Refused && error->fault() != Fault::BadInput) {
            throw Error(*error);
        }
        if (error || leftOut.intersects({sources.begin(), sources.end()})) {
            leftOut << item.id();
            plan.notes << Tr::tr("%1 is left out. %2")
                              .arg(inQuotes(item.name()),
                                   error ? error->message() : Tr::tr("It reads a data source that is left out."));
            plan.fallsShort = true;
            continue;
        }
        QStringList names;
        for (const QString& source : sources) {
            if (places.contains(source)) {
                step.needs << places[source];
                names << inQuotes(plan.steps[places[source]].name);
            }
        }
        if (!names.isEmpty()) {
            step.premises.prepend(std::make_shared<JobsSucceeded>());
            step.summary =
                joinSentences({step.summary, Tr::tr("It starts once %1 has been refreshed.").arg(names.join(", "))});
        }
        places[item.id()] = plan.steps.size();
        plan.steps << step;
    }
    noteFreshness(plan, fresh);
    co_return plan;
}

void addAfterLoadPremise(StepTypes& types) {
    types.addPremise<JobsSucceeded>();
}

} // namespace tw
