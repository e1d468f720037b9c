// Making and changing refresh tasks and subscriptions.

#include "app/demo/answers.h"
#include "services/core/text.h"

#include <QDateTime>

namespace tw::demo {
namespace {

const QString taskPath = "tasks/extractRefreshes";

void takeOwnSchedule(Item& item, const Options& options, const XmlNode& schedule) {
    const XmlNode& details = schedule.child("frequencyDetails");
    if (!options.cloud || details.attribute("start").isEmpty() || details.child("intervals").children.empty()) {
        throw Refusal{options.cloud ? 409004 : 403004, "The schedule is not valid here."};
    }
    const auto hasHours = [](const XmlNode& interval) { return !interval.attribute("hours").isEmpty(); };
    if (schedule.attribute("frequency") == "Daily" &&
        std::ranges::none_of(details.child("intervals").children, hasHours)) {
        throw Refusal{409004, "A daily schedule needs its hours."};
    }
    item.fields.remove("schedule/frequencyDetails/end");
    item.fields["schedule/frequency"] = schedule.attribute("frequency");
    item.fields["schedule/nextRunAt"] = isoTime(QDateTime::currentDateTimeUtc().addDays(1));
    for (const auto& [key, value] : details.attributes) {
        item.fields["schedule/frequencyDetails/" + key] = value;
    }
    item.intervals = details.child("intervals").children;
}

void takeSharedSchedule(Content& content, Item& item, const QString& id) {
    const Item& schedule = existing(content, "schedules", id);
    for (const QString key : {"id", "name", "frequency", "nextRunAt"}) {
        item.fields["schedule/" + key] = schedule[key];
    }
}

Item taskFrom(Content& content, const XmlNode& given) {
    Item task{.fields = {{"id", newLuid()}, {"priority", "50"}, {"consecutiveFailedCount", "0"}}};
    takeFields(task, given);
    task.fields["type"] = task["type"].startsWith("Increment") ? "IncrementExtractTask" : "RefreshExtractTask";
    const QString kind = task.fields.contains("workbook/id") ? "workbook" : "datasource";
    if (existing(content, kind + 's', task[kind + "/id"])["hasExtracts"] == "false") {
        throw Refusal{403180, "There is no extract to refresh."};
    }
    return task;
}

Response createSubscription(Content& content, const Options& options, const XmlNode& request) {
    const XmlNode& given = request.child("subscription");
    Item subscription{.fields = {{"id", newLuid()}}};
    takeFields(subscription, given);
    subscription.fields["suspended"] = "false";
    for (const auto& [key, value] : given.child("content").attributes) {
        subscription.fields["content/" + key] = value;
    }
    existing(content, subscription["content/type"].toLower() + 's', subscription["content/id"]);
    if (existing(content, "users", subscription["user/id"])["siteRole"] == "Unlicensed") {
        throw Refusal{400063, "An unlicensed user cannot be subscribed."};
    }
    if (options.cloud) {
        takeOwnSchedule(subscription, options, request.child("schedule"));
    } else {
        takeSharedSchedule(content, subscription, subscription["schedule/id"]);
    }
    return xmlAnswer({elementOf(content, "subscriptions", content["subscriptions"].add(subscription))}, 201);
}

} // namespace

std::optional<Response> answerScheduling(Content& content, const Options& options, const Call& call,
                                         const QStringList& path) {
    const auto add = [&content](const Item& task) {
        return xmlAnswer({elementOf(content, taskPath, content[taskPath].add(task))});
    };
    const bool isAboutTasks = path.mid(0, 2).join('/') == taskPath && call.method == "POST";
    if (isAboutTasks && path.size() == 2) {
        const XmlNode request = parseXml(call.body);
        Item task = taskFrom(content, request.child("extractRefresh"));
        takeOwnSchedule(task, options, request.child("schedule"));
        return add(task);
    }
    if (isAboutTasks) {
        Item& task = existing(content, taskPath, path[2]);
        takeOwnSchedule(task, options, parseXml(call.body).child("schedule"));
        return xmlAnswer({elementOf(content, taskPath, task)});
    }
    if (path.value(0) == "schedules" && call.method == "PUT") {
        Item task = taskFrom(content, parseXml(call.body).child("task").child("extractRefresh"));
        // This call takes no type.
        task.fields["type"] = "RefreshExtractTask";
        takeSharedSchedule(content, task, path.value(1));
        return add(task);
    }
    if (path.value(0) == "subscriptions" && call.method == "POST") {
        return createSubscription(content, options, parseXml(call.body));
    }
    if (path.value(0) == "subscriptions" && call.method == "PUT") {
        Item& subscription = existing(content, "subscriptions", path.value(1));
        subscription.fields["suspended"] = parseXml(call.body).child("subscription").attribute("suspended");
        return xmlAnswer({elementOf(content, "subscriptions", subscription)});
    }
    return std::nullopt;
}

} // namespace tw::demo
