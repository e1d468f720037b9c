#include "services/operations/refreshes/refreshes.h"

#include "services/jobs/follow.h"
#include "services/jobs/insight.h"
#include "services/lineage/lookup.h"
#include "services/operations/common/operation.h"
#include "services/operations/refreshes/afterload.h"
#include "services/operations/refreshes/findjob.h"
#include "services/operations/refreshes/incremental.h"
#include "services/operations/refreshes/trial.h"

namespace tw {
namespace {

constexpr int noExtract = 403180;

const Kinds runnableKinds{Kind::Flow, Kind::ExtractRefreshTask, Kind::FlowTask};

QString liveConnection(const QString& name) {
    return Tr::tr("%1 has no extract: it is a live connection, so there is nothing to refresh.").arg(inQuotes(name));
}

class StartJob : public ItemChange {
public:
    explicit StartJob(QString action, QString targetId = {}, bool isIncremental = false)
        : m_action(std::move(action)), m_targetId(std::move(targetId)), m_isIncremental(isIncremental) {}

    QString action() const override { return m_action; }
    QString jobId() const { return m_jobId; }

    void code(Codec& before, Codec& after) override {
        before("sent_at", m_sentAt);
        after("target_id", m_targetId);
        after("job_id", m_jobId);
        after("incremental", m_isIncremental);
    }

    bool mayRepeat() const override { return false; }
    bool onlyStartsAJob() const override { return true; }
    QString heading() const override {
        if (m_action != "refresh") {
            return Tr::tr("Run now");
        }
        return m_isIncremental ? Tr::tr("Incremental refresh") : Tr::tr("Full refresh");
    }

    Task<Reading> look(StepRun run) override {
        const Record item = co_await readItem(run);
        if (item.isNull()) {
            co_return Reading::conflict(deletedMeanwhile());
        }
        if (run.mayHaveCreated()) {
            // The margin is for clocks that disagree.
            m_jobId = co_await findNewJob(run, m_targetId, parseTime(m_sentAt).addSecs(-30), QStringList());
        }
        co_return m_jobId.isEmpty() ? Reading::notDone() : Reading::done();
    }

    Task<> save(StepRun run) override {
        const SignIn signIn = co_await run.site().open(run.stop());
        if (m_isIncremental && signIn.server.apiVersion < incrementalCallVersion) {
            throw Error(Fault::Refused, Tr::tr("With this API version, Tableau would run a full refresh instead of an "
                                               "incremental one, so nothing was sent. Start the refresh again."));
        }
        m_sentAt = isoTime(run.session()->now());
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const Step& step = run.step();
        Request request = refreshRequest(step.item, m_isIncremental);
        if (m_action == "flow_run") {
            request.path = itemPath(step.item) + "/run";
            request.body = writeXml({{.name = "flowRunSpec", .attributes = {{"flowId", step.item.id}}}});
        } else if (m_action == "task_run") {
            request.path = itemPath(step.item) + "/runNow";
        }
        const auto [reply, error] = co_await attempt(run.write(request));
        if (!error) {
            m_jobId = jobFrom(parseXml(reply.body)).id;
            co_return Reading::done();
        }
        if (error->code() == noExtract) {
            throw Error(Fault::Refused, liveConnection(step.name) + ' ' + Tr::tr("(Tableau error %1.)").arg(noExtract));
        }
        if (error->code() != alreadyQueued) {
            throw Error(*error);
        }
        const auto [queued, unread] = co_await attempt(findOpenJob(run, m_targetId));
        m_jobId = queued;
        co_return Reading{.state = Reading::State::Done,
                          .reason = Tr::tr("A refresh of this item was queued already."),
                          .wasAlreadySo = true};
    }

    void keep(Store& store, const Step& step, bool /*written*/) const override {
        ItemChange::keep(store, step, false);
        if (!m_jobId.isEmpty()) {
            noteStartedJob(store, m_jobId, m_action, m_targetId, step.name);
        }
    }

    QList<CommandLine> commands(const Step& step) const override {
        return {CommandLine{
            .command = "refresh", .arguments = {kindName(step.item.kind()), step.item.id}, .takesManyIds = true}
                    .addFlag(m_isIncremental ? "--incremental" : "--full", m_action == "refresh")};
    }

private:
    QString m_action;
    QString m_targetId;
    bool m_isIncremental;
    QString m_sentAt;
    QString m_jobId;
};

class CancelJob : public Change {
public:
    QString action() const override { return "job_cancel"; }
    QString heading() const override { return Tr::tr("Cancel the job"); }

    Task<Reading> look(StepRun run) override {
        const JobState job = co_await readJob(run.session(), run.step().item.id, Priority::Interactive, run.stop());
        if (job.outcome == JobOutcome::Succeeded || job.outcome == JobOutcome::Failed) {
            co_return Reading::conflict(
                Tr::tr("The job has ended already. Its outcome was: %1.").arg(outcomeName(job.outcome)));
        }
        co_return job.outcome == JobOutcome::Cancelled ? Reading::done() : Reading::notDone();
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const Request request{.method = "PUT", .path = itemPath(run.step().item)};
        co_await run.write(request);
        co_return std::nullopt;
    }

    void keep(Store& store, const Step& step, bool written) const override {
        if (Record job = findRecord(store.database(), step.item); written && !job.isNull()) {
            job.set(field::status, "Cancelled");
            store.put(job);
        }
    }

    QList<CommandLine> commands(const Step& step) const override {
        return {{.command = "job cancel", .arguments = {step.item.id}, .takesManyIds = true}};
    }
};

QString describeRefresh(bool isIncremental) {
    return isIncremental ? Tr::tr("Start an incremental refresh, which adds the new rows.")
                         : Tr::tr("Start a full refresh, which replaces every row.");
}

Operation refreshOperation() {
    Operation operation{
        .command = "refresh",
        .help = Tr::tr(
            "Refresh extracts or all that reads a table, or run a flow or a task, and wait for the jobs to finish")};
    operation.entries = {
        {.id = "refresh",
         .text = Tr::tr("Refresh extracts…"),
         .menu = Menu::Data,
         .icon = "arrow-repeat",
         .shortcut = "Ctrl+R",
         .selection = refreshableKinds,
         .flag = likeItsTasksOption},
        {.id = "refreshFully",
         .text = Tr::tr("Refresh in full…"),
         .menu = Menu::Data,
         .selection = refreshableKinds,
         .flag = "--full"},
        {.id = "refreshIncrementally",
         .text = Tr::tr("Refresh incrementally…"),
         .menu = Menu::Data,
         .selection = refreshableKinds,
         .flag = "--incremental"},
        {.id = "refreshReaders",
         .text = Tr::tr("Refresh what reads the table…"),
         .menu = Menu::Data,
         .selection = {Kind::DatabaseTable, Kind::LineageNode},
         .fits = [](const Record& item) { return item[field::kind] == "table"; },
         .flag = "--flows"},
        {.id = "run", .text = Tr::tr("Run now…"), .menu = Menu::Data, .icon = "play-fill", .selection = runnableKinds},
        {.id = "rerun",
         .text = Tr::tr("Run again…"),
         .menu = Menu::Data,
         .icon = "arrow-repeat",
         .selection = jobKinds,
         .fits = [](const Record& job) { return !job[field::endedAt].isEmpty(); },
         .flag = likeItsTasksOption}};
    operation.unfitListed = [](Database&) {
        return [](const Record& item) { return item[field::hasExtracts] == false; };
    };
    const auto items = operation.subjects(refreshableKinds + runnableKinds + Kinds{Kind::DatabaseTable});
    const auto flows = operation.flag({"--flows", Tr::tr("For a table: also run the flows that read it")});
    const QList<std::pair<Input<bool>, RefreshType>> types{
        {operation.flag({"--incremental", Tr::tr("Add only the new rows")}), RefreshType::Incremental},
        {operation.flag({"--full", Tr::tr("Replace every row, even if the item's refresh tasks are all incremental")}),
         RefreshType::Full},
        {operation.flag(
             {likeItsTasksOption,
              Tr::tr("Refresh incrementally if the item's tasks are all incremental, and otherwise in full")}),
         RefreshType::LikeItsTasks}};
    operation.inputsFromSelection = [=](Database& database, const QList<Record>& selected) {
        QList<Record> chosen = withJobsAsItems(database, withoutRecovered(database, selected));
        std::ranges::transform(chosen, chosen.begin(),
                               [&database](const Record& each) { return assetBehind(database, each); });
        return Inputs().setItems(items.name, chosen);
    };
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        RefreshType chosen = RefreshType::Unsaid;
        for (const auto& [flag, type] : types) {
            if (in[flag] && std::exchange(chosen, type) != RefreshType::Unsaid) {
                throw Error(Fault::BadInput,
                            Tr::tr("Give only one of --incremental, --full and %1.").arg(likeItsTasksOption));
            }
        }
        const auto tables = std::ranges::count(in[items], Kind::DatabaseTable, &Record::kind);
        if (tables != in[items].size() && (tables > 0 || in[flows])) {
            throw Error(
                Fault::BadInput,
                Tr::tr("Choose either tables, to refresh what reads them, or other items. Only tables take --flows."));
        }
        return tables > 0 ? planAfterLoad(site, in[items], chosen, in[flows], stop)
                          : planRun(site, in[items], chosen, stop);
    };
    return operation;
}

Operation cancelJobsOperation() {
    Operation operation{.command = "job cancel", .help = Tr::tr("Cancel jobs")};
    operation.entries = {{.id = "cancelJob",
                          .text = Tr::tr("Cancel job…"),
                          .menu = Menu::Data,
                          .icon = "x-lg",
                          .selection = jobKinds,
                          .fits = [](const Record& job) { return job[field::endedAt].isEmpty(); }}};
    const auto jobs = operation.items({.name = input::subjects,
                                       .help = Tr::tr("The jobs' LUIDs, as shown by `list jobs` and `job list`"),
                                       .kinds = {Kind::Job},
                                       .acceptsAnyLuid = true});
    operation.inputsFromSelection = [=](Database&, const QList<Record>& selected) {
        return Inputs().setItems(jobs.name, selected);
    };
    operation.planFromCache = [=](Database&, const Inputs& in) { return planCancelJobs(in[jobs]); };
    return operation;
}

} // namespace

Step runStep(const Record& item) {
    const bool isFlow = item.kind() == Kind::Flow;
    const QString target = isFlow ? item.id() : item[field::targetId] + item[field::flowId];
    return {item.ref(), item.name(), std::make_shared<StartJob>(isFlow ? "flow_run" : "task_run", target),
            item.kind() == Kind::ExtractRefreshTask ? describeRefresh(isIncrementalTask(item)) : Tr::tr("Run it now.")};
}

Task<Step> refreshStep(Site* site, SharedReads* reads, Record item, RefreshType type, std::stop_token stop) {
    co_await requireExtract(site, item, stop);
    Step step{item.ref(), item.name(), std::make_shared<StartJob>("refresh", item.id()), describeRefresh(false)};
    if (type == RefreshType::Full) {
        co_return step;
    }
    const SignIn signIn = co_await site->open(stop);
    const bool canAsk = signIn.server.apiVersion >= incrementalCallVersion;
    QList<Record> tasks;
    if (type != RefreshType::Incremental || !canAsk) {
        const auto [read, error] = co_await attempt(readRefreshTasksOf(reads, item.ref()));
        if (error) {
            Freshened::failure(*error).require(
                Tr::tr("It is therefore not known whether %1 is refreshed incrementally. To replace all its rows "
                       "anyway, choose a full refresh. On the command line, add --full.")
                    .arg(inQuotes(item.name())));
        }
        tasks = read;
    }
    if (type != RefreshType::Incremental && !areAllIncremental(tasks)) {
        step.premises << notOnlyIncremental();
        co_return step;
    }
    if (type == RefreshType::Unsaid) {
        throw Error(Fault::BadInput, Tr::tr("The refresh tasks of %1 are all incremental, and a full refresh would "
                                            "lose any rows that its database no longer has. Choose an incremental or a "
                                            "full refresh. On the command line, add --incremental or --full.")
                                         .arg(inQuotes(item.name())));
    }
    step.change = std::make_shared<StartJob>("refresh", item.id(), true);
    step.summary = describeRefresh(true);
    if (!canAsk) {
        const auto task = std::ranges::find_if(tasks, isIncrementalTask);
        if (task == tasks.end()) {
            throw Error(Fault::BadInput, Tr::tr("Before API %1, an incremental refresh needs an incremental refresh "
                                                "task, and %2 has no such task. Refresh it in Tableau.")
                                             .arg(incrementalCallVersion.toString(), inQuotes(item.name())));
        }
        step.item = task->ref();
        step.change = std::make_shared<StartJob>("task_run", item.id());
    }
    co_return step;
}

Task<> requireExtract(Site* site, Record item, std::stop_token stop) {
    if (item[field::hasExtracts] == false && item[field::useRemoteQueryAgent] != true) {
        const Record fresh = co_await site->readSettled(item.ref(), Priority::Interactive, stop);
        if (fresh[field::hasExtracts] == false) {
            throw Error(Fault::BadInput, liveConnection(item.name()));
        }
    }
}

Task<Plan> planRun(Site* site, QList<Record> items, RefreshType type, std::stop_token stop) {
    SharedReads reads(site, stop, std::chrono::hours(1));
    QList<Step> steps;
    for (const Record& item : std::as_const(items)) {
        if (!runnableKinds.contains(item.kind())) {
            steps << co_await refreshStep(site, &reads, item, type, stop);
        } else if (type == RefreshType::Full || type == RefreshType::Incremental) {
            throw Error(Fault::BadInput,
                        Tr::tr("A task or a flow always runs as it is set up, so you cannot choose a full or an "
                               "incremental refresh for it. On the command line, leave out --full and --incremental."));
        } else {
            steps << runStep(item);
        }
    }
    const bool runs = !items.isEmpty() && runnableKinds.contains(items.first().kind());
    co_return makePlan((runs ? Tr::tr("Run %1") : Tr::tr("Refresh %1")).arg(namesOf(items)), steps);
}

QString jobStartedBy(const Step& step) {
    const auto* start = dynamic_cast<const StartJob*>(step.change.get());
    return start != nullptr ? start->jobId() : QString();
}

Plan planCancelJobs(const QList<Record>& jobs) {
    QList<Step> steps;
    for (const Record& job : jobs) {
        steps.append({{Kind::Job, job.id()}, job.name(), std::make_shared<CancelJob>(), Tr::tr("Cancel the job.")});
    }
    return makePlan(Tr::tr("Cancel %1").arg(namesOf(jobs)), steps);
}

QList<Record> withJobsAsItems(Database& database, const QList<Record>& selected) {
    QList<Record> items;
    QSet<QString> ids;
    for (const Record& each : selected) {
        const bool isJob = jobKinds.contains(each.kind());
        const Record item =
            isJob ? findRecord(database, linkTarget(database, each, *each.stream().column(field::name))) : each;
        if (item.isNull()) {
            throw Error(
                Fault::BadInput,
                Tr::tr("The item that the job %1 ran for is not known, or has been deleted. Leave this job out.")
                    .arg(inQuotes(each.name())));
        }
        if (!ids.contains(item.id())) {
            ids << item.id();
            items << item;
        }
    }
    return items;
}

void declareRefreshes(Catalog& catalog) {
    catalog.operations << refreshOperation() << cancelJobsOperation();
    catalog.types.addChange<StartJob>({"refresh", "flow_run", "task_run"});
    catalog.types.addChange<CancelJob>();
    addTrialStep(catalog.types);
    addAfterLoadPremise(catalog.types);
    addIncrementalPremise(catalog.types);
}

} // namespace tw
