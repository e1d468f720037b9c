#include "app/demo/answers.h"
#include "services/core/text.h"
#include "services/tableau/signin.h"

namespace tw::demo {
namespace {

Response jobAnswer(const Item& job, int status = 200) {
    XmlNode element{"job",
                    {{"id", job.id()}, {"type", job["jobType"]}, {"createdAt", job["createdAt"]}},
                    {{.name = "extractRefreshJob",
                      .children = {{.name = "datasource", .attributes = {{"id", job.reads}}},
                                   {.name = "notes", .text = job["status"] == "Failed" ? job.notes : QString()}}}}};
    if (!job["endedAt"].isEmpty()) {
        element.attributes.emplace_back("completedAt", job["endedAt"]);
        element.attributes.emplace_back(
            "finishCode", QString::number(QStringList{"Success", "Failed", "Cancelled"}.indexOf(job["status"])));
    }
    return xmlAnswer({element}, status);
}

void endJob(Item& job, const QString& status) {
    if (job["endedAt"].isEmpty()) {
        job.fields.insert({{"status", status}, {"endedAt", isoNow()}});
    }
}

void resetFailures(Content& content, const Item& job) {
    for (Item& task : content["tasks/extractRefreshes"].edit()) {
        if (job.notes.isEmpty() && task["workbook/id"] + task["datasource/id"] == job.reads) {
            task.fields["consecutiveFailedCount"] = "0";
        }
    }
}

Response refresh(Content& content, const Options& options, const Item& target, bool isIncremental) {
    if (target["hasExtracts"] == "false") {
        throw Refusal{403180, "There is no extract to refresh."};
    }
    if (std::ranges::any_of(content["jobs"].items(), [&target](const Item& job) {
            return job.reads == target.id() && job["endedAt"].isEmpty();
        })) {
        throw Refusal{409093, "A refresh is queued already."};
    }
    return startJob(content, options,
                    target.fields.contains("fileType") ? "run_flow"
                                                       : (isIncremental ? "increment_extracts" : "refresh_extracts"),
                    target);
}

} // namespace

Response startJob(Content& content, const Options& options, const QString& type, const Item& target) {
    Item job{.fields = {{"id", newLuid()},
                        {"title", target.name()},
                        {"jobType", type},
                        {"priority", "0"},
                        {"status", "InProgress"},
                        {"createdAt", isoNow()},
                        {"startedAt", isoNow()}}};
    job.reads = target.id();
    job.notes = type == "publish" ? QString() : target.notes;
    job.due.setRemainingTime(options.jobTime);
    return jobAnswer(content["jobs"].add(job), 202);
}

std::optional<Response> answerJobs(Content& content, const Options& options, const Call& call,
                                   const QStringList& path) {
    const QString last = path.value(path.size() - 1);
    if (path.value(0) != "jobs" && last != "refresh" && last != "run" && last != "runNow") {
        return std::nullopt;
    }
    for (Item& job : content["jobs"].edit()) {
        if (job.due.hasExpired() && job["endedAt"].isEmpty()) {
            resetFailures(content, job);
            endJob(job, job.notes.isEmpty() ? "Success" : "Failed");
        }
    }
    if (path.size() == 1) {
        return std::nullopt;
    }
    if (last == "runNow") {
        const Item& task = existing(content, path[0] + '/' + path[1], path.value(2));
        const QString kind = task.fields.contains("flow/id")
                                 ? "flow"
                                 : (task.fields.contains("workbook/id") ? "workbook" : "datasource");
        return refresh(content, options, existing(content, kind + 's', task[kind + "/id"]),
                       task["type"].startsWith("Increment"));
    }
    Item& item = existing(content, path[0], path[1]);
    if (call.method == "PUT") {
        endJob(item, "Cancelled");
    }
    if (path[0] == "jobs") {
        return jobAnswer(item);
    }
    // Older versions ignore the wish.
    const bool isIncremental = parseXml(call.body).child("extractRefresh").attribute("incremental") == "true" &&
                               ApiVersion::parse(call.path.section('/', 2, 2)) >= ApiVersion{3, 25};
    return refresh(content, options, item, isIncremental);
}

} // namespace tw::demo
