#include "services/plans/jobs.h"

#include "services/core/text.h"
#include "services/jobs/follow.h"
#include "services/plans/action.h"
#include "services/tableau/listing.h"

namespace tw {
namespace {

constexpr int alreadyQueued = 409093;
constexpr int noExtract = 403180;
constexpr qsizetype mostJobsAsked = 40;

QString liveConnection(const QString& name) {
    return Tr::tr("%1 has no extract: it is a live connection, so there is nothing to refresh.").arg(inQuotes(name));
}

/// The list of jobs names no item, so the latest are asked for one by one. Empty if none is for this one.
Task<QString> findJobFor(StepCall call, QDateTime since, bool onlyOpen) {
    const ListRequest request{
        .stream = &stream("jobs"), .filter = "createdAt:gte:" + isoTime(since), .stop = call.stop};
    WholeList list = co_await readWholeList(&call.site->session(), request);
    list.records.removeIf([&](const Record& job) {
        return onlyOpen ? !job.value("ended_at").isNull()
                        : !findRecord(call.site->database(), {&stream("started_jobs"), job.id()}).isNull();
    });
    std::ranges::sort(list.records, std::greater(), [](const Record& job) { return job.text("created_at"); });
    for (const Record& listed : list.records.mid(0, mostJobsAsked)) {
        const JobState job = co_await readJob(&call.site->session(), listed.id(), Priority::Interactive, call.stop);
        if (job.targetId == call.step.after.value("target_id").toString()) {
            co_return job.id;
        }
    }
    co_return QString();
}

class StartJob : public Action {
public:
    Task<Seen> read(StepCall call) const override {
        Seen seen = co_await Action::read(call);
        if (call.step.status == StepStatus::Unknown) {
            // The margin is for clocks that disagree.
            const QString id =
                co_await findJobFor(call, parseTime(call.step.before.value("sent_at").toString()).addSecs(-30), false);
            seen.result = id.isEmpty() ? QJsonObject() : QJsonObject{{"job_id", id}};
        }
        co_return seen;
    }

    bool isInEffect(const Step& /*step*/, const Seen& current) const override { return !current.result.isEmpty(); }

    Task<QJsonObject> save(StepCall /*call*/, Seen /*current*/) const override {
        co_return QJsonObject{{"sent_at", isoNow()}};
    }

    Task<std::optional<Seen>> send(StepCall call, Seen current) const override {
        const Step& step = call.step;
        static const QHash<QString, QString> endings{
            {"refresh", "/refresh"}, {"flow_run", "/run"}, {"task_run", "/runNow"}};
        const XmlNode flowRun{.name = "flowRunSpec", .attributes = {{"flowId", step.item.id}}};
        const Request request{.method = "POST",
                              .path = itemPath(step.item) + endings[step.action],
                              .body = step.action == "flow_run" ? writeXml({flowRun}) : writeXml({})};
        const auto [reply, error] = co_await attempt(call.write(request));
        if (error && error->code() == alreadyQueued) {
            const auto [id, unread] =
                co_await attempt(findJobFor(call, QDateTime::currentDateTimeUtc().addDays(-1), true));
            current.result["job_id"] = id;
            current.needless = Tr::tr("A refresh of it was queued already.");
        } else if (error) {
            throw error->code() == noExtract
                ? Error(Fault::Refused, liveConnection(step.name) + ' ' + Tr::tr("(Tableau error %1.)").arg(noExtract))
                : *error;
        } else {
            current.result["job_id"] = jobFrom(parseXml(reply.body)).id;
        }
        co_return current;
    }

    void keep(Store& store, const Step& step, const Seen& seen, bool /*written*/) const override {
        store.putOrRemove(step.item, seen.item);
        if (const QString id = seen.result["job_id"].toString(); !id.isEmpty()) {
            noteStartedJob(store, id, step.action, step.after["target_id"].toString(), step.name);
        }
    }

    QList<Step> reverse(Database& /*database*/, const Step& /*step*/) const override { return {}; }
    bool mayRepeat() const override { return false; }
};

class CancelJob : public Action {
public:
    Task<Seen> read(StepCall call) const override {
        const JobState job =
            co_await readJob(&call.site->session(), call.step.item.id, Priority::Interactive, call.stop);
        co_return Seen{.more = {{"outcome", outcomeName(job.outcome)}}};
    }

    bool isInEffect(const Step& /*step*/, const Seen& current) const override {
        return current.more["outcome"] == "cancelled";
    }

    Task<QString> conflict(StepCall /*call*/, Seen current) const override {
        const QString outcome = current.more.value("outcome").toString();
        co_return outcome == "succeeded" || outcome == "failed" ? Tr::tr("It has ended already: it %1.").arg(outcome)
                                                                : QString();
    }

    Task<std::optional<Seen>> send(StepCall call, Seen /*current*/) const override {
        const QList<Request> requests{{.method = "PUT", .path = itemPath(call.step.item)}};
        co_return co_await call.writeAll(requests);
    }

    void keep(Store& store, const Step& step, const Seen& /*seen*/, bool written) const override {
        if (Record job = findRecord(store.database(), step.item); written && !job.isNull()) {
            job.set("status", "Cancelled");
            store.put(job);
        }
    }

    QList<Step> reverse(Database& /*database*/, const Step& /*step*/) const override { return {}; }
};

} // namespace

Task<Plan> planRun(Site* site, QList<Record> items, std::stop_token stop) {
    static const QHash<QString, QString> actions{{"workbook", "refresh"},
                                                 {"datasource", "refresh"},
                                                 {"flow", "flow_run"},
                                                 {"extract_refresh_task", "task_run"},
                                                 {"flow_task", "task_run"}};
    QList<Step> steps;
    for (const Record& item : items) {
        const QString action = actions.value(item.stream().kind);
        if (action.isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("A %1 cannot be refreshed or run. Give one of: workbook, datasource, "
                                                "flow, extract_refresh_task, flow_task.")
                                             .arg(item.stream().singular.toLower()));
        }
        if (const ItemRef known = item.ref();
            item.value("has_extracts") == false && item.value("use_remote_query_agent") != true) {
            const Record fresh = co_await site->readSettled(known, Priority::Interactive, stop);
            if (fresh.value("has_extracts") == false) {
                throw Error(Fault::BadInput, liveConnection(item.name()));
            }
        }
        const QString target = action == "task_run" ? item.text("target_id") + item.text("flow_id") : item.id();
        steps.append({action,
                      item.ref(),
                      item.name(),
                      {},
                      {{"target_id", target}},
                      action == "refresh" ? Tr::tr("Refresh its extracts.") : Tr::tr("Run it now.")});
    }
    co_return makePlan(
        (steps.value(0).action == "refresh" ? Tr::tr("Refresh %1") : Tr::tr("Run %1")).arg(namesOf(items)), steps);
}

Plan planCancelJobs(const QList<Record>& jobs) {
    QList<Step> steps;
    for (const Record& job : jobs) {
        steps.append({"job_cancel", {&stream("jobs"), job.id()}, job.name(), {}, {}, Tr::tr("Cancel the job.")});
    }
    return makePlan(Tr::tr("Cancel %1").arg(namesOf(jobs)), steps);
}

Step deleteTaskStep(const Record& task) {
    return {"task_delete",
            task.ref(),
            task.name(),
            {},
            {},
            Tr::tr("Delete its refresh task."),
            Tr::tr("No undo brings a refresh task back.")};
}

Plan planDeleteTasks(const QList<Record>& tasks) {
    QList<Step> steps;
    std::ranges::transform(tasks, std::back_inserter(steps), deleteTaskStep);
    return makePlan(Tr::tr("Stop refreshing %1").arg(namesOf(tasks)), steps);
}

ActionTable jobActions() {
    const auto start = std::make_shared<StartJob>();
    return {{"refresh", start},
            {"flow_run", start},
            {"task_run", start},
            {"job_cancel", std::make_shared<CancelJob>()},
            {"task_delete", std::make_shared<DeleteAction>()}};
}

} // namespace tw
