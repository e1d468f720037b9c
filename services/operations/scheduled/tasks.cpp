#include "services/operations/scheduled/tasks.h"

#include "services/jobs/insight.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/refreshes/refreshes.h"
#include "services/operations/scheduled/scheduled.h"

namespace tw {
namespace {

/// Only Cloud can change a task in place.
class RescheduleTask : public ItemChange {
public:
    explicit RescheduleTask(Timing before = {}, Timing after = {})
        : m_before(std::move(before)), m_after(std::move(after)) {}

    static Step step(const ItemRef& task, const QString& name, const Timing& before, const Timing& after) {
        const bool differs = before.isKnown() && before != after;
        return {task, name, std::make_shared<RescheduleTask>(before, after),
                differs ? Tr::tr("Refresh it %1, instead of %2.").arg(after.describe(), before.describe())
                        : Tr::tr("Refresh it %1.").arg(after.describe())};
    }

    QString action() const override { return "task_update"; }
    QString heading() const override { return Tr::tr("Refresh %1").arg(m_after.describe()); }

    void code(Codec& before, Codec& after) override {
        before("timing", m_before);
        after("timing", m_after);
    }

    Task<Reading> look(StepRun run) override {
        const Record task = co_await readItemById(run.session(), run.step().item, Priority::Interactive, run.stop());
        setSeen(task);
        if (task.isNull()) {
            co_return Reading::conflict(deletedMeanwhile());
        }
        const Timing live = Timing::of(task);
        if (live != m_before && live != m_after) {
            co_return Reading::conflict(
                joinSentences({Tr::tr("Someone has changed it to run %1.").arg(live.describe()), lookAgain()}));
        }
        co_return live == m_after && !lacksItsHours(task) ? Reading::done() : Reading::notDone();
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const Request request{
            .method = "POST", .path = itemPath(run.step().item), .body = writeXml({scheduleElement(m_after)})};
        co_await run.write(request);
        co_return std::nullopt;
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        if (!m_before.isKnown()) {
            return {};
        }
        return {step(reversal.step.item, reversal.step.name, m_after, m_before)};
    }

private:
    Timing m_before;
    Timing m_after;
};

/// The options that say when a task runs.
class WhenOptions {
public:
    struct Given {
        QString schedule;
        TimingWords words;
    };

    explicit WhenOptions(Operation& operation)
        : m_schedule(text(operation, "--schedule", Tr::tr("On Server: a shared schedule"), "ID")),
          m_every(text(operation, "--every", Tr::tr("On Cloud: hourly, daily, weekly or monthly"), "HOW")),
          m_at(text(operation, "--at", Tr::tr("The time of the first run, in the site's time zone"), "HH:MM")),
          m_until(text(operation, "--until", Tr::tr("The time of the last run of the day"), "HH:MM")),
          m_hours(text(operation, "--hours", Tr::tr("For daily: the hours between runs"), "N")),
          m_days(operation.texts(
              {.name = input::onDays, .help = Tr::tr("Monday to Sunday, or a day of the month"), .valueName = "DAY"})) {
    }

    Given of(const Inputs& in) const {
        return {in[m_schedule], {in[m_every], in[m_at], in[m_until], in[m_hours], in[m_days]}};
    }

private:
    static Input<QString> text(Operation& operation, const char* name, const QString& help, const char* valueName) {
        return operation.text({.name = name, .help = help, .valueName = valueName});
    }

    Input<QString> m_schedule;
    Input<QString> m_every;
    Input<QString> m_at;
    Input<QString> m_until;
    Input<QString> m_hours;
    Input<QStringList> m_days;
};

struct When {
    Timing timing;
    /// Null on Cloud.
    Record schedule;

    /// Says in a step that makes a task which schedule it is on.
    void describe(Step& step) const {
        if (schedule.isNull()) {
            return;
        }
        step.summary = Tr::tr("Refresh it on the schedule %1.").arg(inQuotes(schedule.name()));
        step.premises << hasValues(schedule.ref(), {{field::name, schedule.name()}}, schedule.name());
        if (schedule[field::state] == "Suspended") {
            step.warning =
                Tr::tr("That schedule is suspended, so the task will not run until the schedule is resumed.");
        }
    }
};

Task<When> resolveWhen(Site* site, WhenOptions::Given given, std::stop_token stop) {
    const TimingWords& words = given.words;
    co_await site->open(stop);
    const Deployment deployment = co_await site->session().deployment(stop);
    if (deployment == Deployment::Cloud) {
        if (!given.schedule.isEmpty() || words.every.isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("Tableau Cloud has no shared schedules, so say how often and at what "
                                                "time the task runs. On the command line, give --every and --at."));
        }
        co_return When{parseTiming(words)};
    }
    if (given.schedule.isEmpty() || !words.days.isEmpty() ||
        !(words.every + words.at + words.until + words.hours).isEmpty()) {
        throw Error(
            Fault::BadInput,
            Tr::tr("On Tableau Server, a task runs on a shared schedule, so choose a schedule instead of a frequency "
                   "and times. On the command line, give only --schedule, with one from `list schedules`."));
    }
    const Record schedule = co_await site->find(&stream(Kind::Schedule), given.schedule, stop);
    if (schedule[field::type] != "Extract") {
        throw Error(
            Fault::BadInput,
            Tr::tr("%1 is not a schedule for extract refreshes. Choose another.").arg(inQuotes(schedule.name())));
    }
    co_return When{{.scheduleId = schedule.id()}, schedule};
}

Task<Plan> planCreateTasks(Site* site, QList<Record> items, WhenOptions::Given given, bool isIncremental,
                           std::stop_token stop) {
    const When when = co_await resolveWhen(site, given, stop);
    QList<Step> steps;
    for (const Record& item : std::as_const(items)) {
        co_await requireExtract(site, item, stop);
        const Values values{{item.kind() == Kind::Workbook ? field::workbookId : field::datasourceId, item.id()},
                            {field::type, isIncremental ? incrementalRefresh : fullRefresh}};
        requireMakeable({values, when.timing}, item.name());
        when.describe(
            steps.emplace_back(createScheduledStep(Kind::ExtractRefreshTask, item.name(), {values, when.timing})));
    }
    co_return makePlan(Tr::tr("Schedule a refresh of %1").arg(namesOf(items)), steps);
}

Task<Plan> planUpdateTasks(Site* site, QList<Record> tasks, WhenOptions::Given given, std::stop_token stop) {
    const When when = co_await resolveWhen(site, given, stop);
    QList<Step> steps;
    for (const Record& task : std::as_const(tasks)) {
        const Scheduled old = Scheduled::of(task);
        if (!when.timing.isShared()) {
            steps << RescheduleTask::step(task.ref(), task.name(), old.timing, when.timing);
            if (lacksItsHours(task)) {
                steps.last().summary += ' ' + Tr::tr("Its daily schedule does not set an interval of 24 hours, so "
                                                     "Tableau Cloud has been running it every hour.");
            }
            continue;
        }
        // Where it is on that schedule already, this finds the task itself.
        QList<Step> some = old.timing == when.timing ? QList<Step>{createScheduledStep(task.kind(), task.name(), old)}
                                                     : replaceScheduledSteps(task, {old.values, when.timing}, false);
        if (some.size() == 1) {
            some.first().premises = deleteScheduledStep(task).premises;
        }
        when.describe(some.first());
        appendSteps(steps, some);
    }
    co_return makePlan(Tr::tr("Change the schedule of %1").arg(namesOf(tasks)), steps);
}

Plan planRestartTasks(const QList<Record>& tasks) {
    QList<Step> steps;
    for (const Record& task : tasks) {
        QList<Step> some = replaceScheduledSteps(task, Scheduled::of(task), true);
        if (task[field::consecutiveFailedCount] == 0) {
            some.first().warning = joinSentences(
                {some.first().warning, Tr::tr("This task was not failing at the last sync. If it is suspended, that is "
                                              "because its content has not been used.")});
        } else if (task[field::consecutiveFailedCount].value_or(failuresToSuspend) < failuresToSuspend) {
            some.first().warning = joinSentences(
                {some.first().warning, Tr::tr("This task is failing, but is probably not suspended yet. A restart does "
                                              "not mend it, and sets its count of failures to 0.")});
        }
        appendSteps(steps, some);
    }
    return makePlan(
        (tasks.size() == 1 ? Tr::tr("Restart the refreshes of %1") : Tr::tr("Restart %1")).arg(namesOf(tasks)), steps);
}

Input<QList<Record>> tasksParameter(Operation& operation) {
    return operation.items(
        {.name = input::subjects, .help = Tr::tr("The tasks' LUIDs"), .kinds = {Kind::ExtractRefreshTask}});
}

Operation createTaskOperation() {
    Operation operation{.command = "task create", .help = Tr::tr("Schedule a refresh of extracts")};
    operation.entries = {{.id = "newTask",
                          .text = Tr::tr("Schedule a refresh…"),
                          .menu = Menu::Data,
                          .icon = "calendar-check",
                          .selection = refreshableKinds,
                          .takes = MenuEntry::Takes::Suggestion}};
    const auto items = operation.subjects(refreshableKinds);
    const WhenOptions when(operation);
    const auto incremental = operation.flag({.name = input::incremental, .help = Tr::tr("Add only the new rows")});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planCreateTasks(site, in[items], when.of(in), in[incremental], stop);
    };
    return operation;
}

Operation updateTasksOperation() {
    Operation operation{.command = "task update", .help = Tr::tr("Change when extract refresh tasks run")};
    operation.entries = {{.id = "reschedule",
                          .text = Tr::tr("Change the schedule…"),
                          .menu = Menu::Tasks,
                          .icon = "calendar3",
                          .selection = {Kind::ExtractRefreshTask}}};
    const auto tasks = tasksParameter(operation);
    const WhenOptions when(operation);
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planUpdateTasks(site, in[tasks], when.of(in), stop);
    };
    return operation;
}

/// The tasks that Tableau has suspended; or else those that are failing; or else all.
QList<Record> mostFailing(const QList<Record>& tasks) {
    for (const int least : {failuresToSuspend, 1}) {
        QList<Record> some = tasks;
        some.removeIf([least](const Record& task) { return task[field::consecutiveFailedCount].value_or(0) < least; });
        if (!some.isEmpty()) {
            return some;
        }
    }
    return tasks;
}

Operation restartTasksOperation() {
    Operation operation{.command = "task restart",
                        .help =
                            Tr::tr("Restart suspended refresh tasks, by creating copies and deleting the originals")};
    operation.entries = {{.id = "restartTask",
                          .text = Tr::tr("Restart the task…"),
                          .menu = Menu::Tasks,
                          .icon = "play-circle",
                          .selection = jobKinds + Kinds{Kind::ExtractRefreshTask}}};
    const auto tasks = tasksParameter(operation);
    operation.inputsFromSelection = [=](Database& database, const QList<Record>& selected) {
        const QList<Record> all = tasksOf(database, selected);
        return Inputs().setItems(tasks.name, jobKinds.contains(selected.first().kind()) ? mostFailing(all) : all);
    };
    operation.planFromCache = [=](Database&, const Inputs& in) { return planRestartTasks(in[tasks]); };
    return operation;
}

Operation deleteTasksOperation() {
    Operation operation{.command = "task delete", .help = Tr::tr("Delete extract refresh tasks")};
    operation.entries = {{.id = "deleteTask",
                          .text = Tr::tr("Delete refresh task…"),
                          .menu = Menu::Tasks,
                          .icon = "trash",
                          .selection = {Kind::ExtractRefreshTask}}};
    const auto tasks = tasksParameter(operation);
    operation.planFromCache = [=](Database&, const Inputs& in) { return planDeleteTasks(in[tasks]); };
    return operation;
}

} // namespace

QList<Record> tasksOf(Database& database, const QList<Record>& selected) {
    if (selected.first().kind() == Kind::ExtractRefreshTask) {
        return selected;
    }
    const QList<Record> items = withJobsAsItems(database, selected);
    const QList<Record> tasks = selectRecords(
        database, queryOf(Kind::ExtractRefreshTask, {{{field::targetId}, Filter::Test::OneOf, idsOf(items)}}));
    if (tasks.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("There is no refresh task for %1.").arg(namesOf(items)));
    }
    return tasks;
}

Plan planDeleteTasks(const QList<Record>& tasks) {
    QList<Step> steps;
    std::ranges::transform(tasks, std::back_inserter(steps), deleteScheduledStep);
    Plan plan =
        makePlan((tasks.size() == 1 ? Tr::tr("Stop refreshing %1") : Tr::tr("Delete %1")).arg(namesOf(tasks)), steps);
    plan.confirmation = confirmationFor(tasks);
    return plan;
}

void declareTasks(Catalog& catalog) {
    catalog.operations << createTaskOperation() << updateTasksOperation() << restartTasksOperation()
                       << deleteTasksOperation();
    catalog.types.addChange<RescheduleTask>();
    addScheduledSteps(catalog.types);
}

} // namespace tw
