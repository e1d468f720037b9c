#include "services/plans/webhooks.h"

#include "services/core/text.h"
#include "services/plans/action.h"
#include "services/tableau/listing.h"

namespace tw {
namespace {

Step deleteWebhookStep(const ItemRef& webhook, const QString& name) {
    return {"webhook_delete",
            webhook,
            name,
            {},
            {},
            Tr::tr("Delete the webhook %1.").arg(inQuotes(name)),
            Tr::tr("No undo brings it back, since its address is not stored.")};
}

class CreateWebhook : public Action {
public:
    Task<Seen> read(StepCall call) const override {
        const ListRequest request{.stream = call.step.item.stream, .stop = call.stop};
        const WholeList list = co_await readWholeList(&call.site->session(), request);
        const auto found = std::ranges::find(list.records, call.step.name, &Record::name);
        co_return found == list.records.end() ? Seen() : Seen{*found};
    }

    bool isInEffect(const Step& /*step*/, const Seen& current) const override { return !current.item.isNull(); }

    Task<QString> conflict(StepCall call, Seen current) const override {
        if (current.item.isNull()) {
            co_return call.step.secret.isEmpty() ? Tr::tr("Its address is not stored. Create it again.") : QString();
        }
        co_return call.step.status == StepStatus::Unknown
            ? QString()
            : Tr::tr("A webhook of this name exists. Delete it first, or choose another name.");
    }

    Task<std::optional<Seen>> send(StepCall call, Seen /*current*/) const override {
        call.site->session().transport().conceal(call.step.secret);
        const XmlNode destination{.name = "webhook-destination",
                                  .children = {{.name = "webhook-destination-http",
                                                .attributes = {{"method", "POST"}, {"url", call.step.secret}}}}};
        const XmlNode webhook{
            "webhook", {{"name", call.step.name}, {"event", call.step.after.value("event").toString()}}, {destination}};
        const Request request{.method = "POST", .path = call.step.item.stream->path, .body = writeXml({webhook})};
        co_return co_await call.writeItem(request);
    }

    QList<Step> reverse(Database& /*database*/, const Step& step) const override {
        return {deleteWebhookStep(step.item, step.name)};
    }
};

} // namespace

const QStringList& webhookEvents() {
    static const QStringList events = [] {
        QStringList all;
        for (const QString kind : {"Workbook", "Datasource"}) {
            for (const char* what :
                 {"Created", "Updated", "Deleted", "RefreshStarted", "RefreshSucceeded", "RefreshFailed"}) {
                all << kind + what;
            }
        }
        return all + QString("ViewDeleted LabelCreated LabelUpdated LabelDeleted SiteCreated SiteUpdated SiteDeleted "
                             "UserDeleted AdminPromoted AdminDemoted")
                         .split(' ');
    }();
    return events;
}

Plan planCreateWebhooks(const QString& name, const QStringList& events, const QString& address) {
    const QUrl url(address.trimmed());
    if (url.scheme() != "https" || url.host().isEmpty() || name.trimmed().isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("A webhook needs a name, and an address that starts with https://."));
    }
    requireXmlText(name, Tr::tr("name"));
    QList<Step> steps;
    for (const QString& given : events) {
        const auto event = std::ranges::find(webhookEvents(), folded(given), folded);
        if (event == webhookEvents().end()) {
            throw Error(
                Fault::BadInput,
                Tr::tr("There is no event %1. Give one of: %2.").arg(inQuotes(given), webhookEvents().join(", ")));
        }
        const QString each = events.size() == 1 ? name.trimmed() : name.trimmed() + ' ' + *event;
        steps.append(
            {.action = "webhook_create",
             .item = {&stream("webhooks")},
             .name = each,
             .after = {{"event", *event}},
             .summary = Tr::tr("Create the webhook %1, which calls %2 on %3.").arg(inQuotes(each), url.host(), *event),
             .secret = url.toString(QUrl::FullyEncoded)});
    }
    return makePlan(Tr::tr("Create the webhook %1").arg(inQuotes(name.trimmed())), steps);
}

Plan planDeleteWebhooks(const QList<Record>& webhooks) {
    QList<Step> steps;
    for (const Record& each : webhooks) {
        steps << deleteWebhookStep(each.ref(), each.name());
    }
    return makePlan(Tr::tr("Delete %1").arg(namesOf(webhooks)), steps);
}

Task<int> testWebhook(Session* session, Record webhook, std::stop_token stop) {
    const Request request{.path = itemPath(webhook.ref()) + "/test", .tries = 1, .stop = stop};
    const XmlNode reply = co_await session->xml(request);
    co_return reply.child("webhookTestResult").attribute("status").toInt();
}

ActionTable webhookActions() {
    return {{"webhook_create", std::make_shared<CreateWebhook>()},
            {"webhook_delete", std::make_shared<DeleteAction>()}};
}

} // namespace tw
