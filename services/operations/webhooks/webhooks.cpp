#include "services/operations/webhooks/webhooks.h"

#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/tableau/rows.h"

#include <QRegularExpression>

namespace tw {
namespace {

class DeleteWebhook : public Deletion {
public:
    QString action() const override { return "webhook_delete"; }
    QList<CommandLine> commands(const Step& step) const override {
        return {{.command = "webhook delete", .arguments = {step.item.id}, .takesManyIds = true}};
    }
};

/// It is a conflict if the webhook no longer has these values.
Step deleteWebhookStep(const ItemRef& webhook, const QString& name, const Values& values) {
    return {webhook,
            name,
            std::make_shared<DeleteWebhook>(),
            Tr::tr("Delete the webhook %1.").arg(inQuotes(name)),
            Tr::tr("Undo cannot restore this webhook, because Tabwarden does not store its address."),
            {hasValues(webhook, values)}};
}

class CreateWebhook : public ItemChange {
public:
    explicit CreateWebhook(QString event = {}, QString origin = {})
        : m_event(std::move(event)), m_origin(std::move(origin)) {}

    QString action() const override { return "webhook_create"; }

    void code(Codec& /*before*/, Codec& after) override {
        after("event", m_event);
        after("destination", m_origin);
    }

    Task<Reading> look(StepRun run) override {
        const QList<Record> webhooks = co_await run.readAll(Kind::Webhook);
        const auto found = std::ranges::find(webhooks, run.step().name, &Record::name);
        if (found == webhooks.end()) {
            co_return run.step().secrets.isEmpty()
                ? Reading::conflict(Tr::tr("This step cannot be resumed, because Tabwarden does not store a webhook's "
                                           "address. Create the webhook again."))
                : Reading::notDone();
        }
        if (!run.mayHaveCreated() || !intended(run.step()).differingFrom(*found).isEmpty()) {
            co_return Reading::conflict(
                Tr::tr("A webhook with this name already exists. Delete it first, or choose another name."));
        }
        setSeen(*found);
        co_return Reading::done(*found);
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const Step& step = run.step();
        run.session()->transport().redactor().addAddress(QUrl(step.secrets.value({})));
        const XmlNode destination{.name = "webhook-destination",
                                  .children = {{.name = "webhook-destination-http",
                                                .attributes = {{"method", "POST"}, {"url", step.secrets.value({})}}}}};
        const XmlNode webhook{"webhook", {{"name", step.name}, {"event", m_event}}, {destination}};
        const Request request{.method = "POST", .path = step.item.stream->path, .body = writeXml({webhook})};
        const Record reply = co_await run.writeItem(request);
        if (reply.isNull()) {
            co_return std::nullopt;
        }
        setSeen(reply);
        co_return Reading::done(reply);
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        return {deleteWebhookStep(reversal.step.item, reversal.step.name, intended(reversal.step))};
    }

    QList<CommandLine> commands(const Step& step) const override {
        return {{"webhook create", {step.name}, {{"--event", m_event}}}};
    }

private:
    Values intended(const Step& step) const {
        Values values{{field::name, step.name}};
        return m_origin.isEmpty() ? values : values.set(field::destination, m_origin);
    }

    QString m_event;
    /// The address without its path, which is the secret.
    QString m_origin;
};

Operation createWebhookOperation() {
    Operation operation{.command = "webhook create",
                        .help = Tr::tr("Create a webhook; the address that Tableau will call is read from stdin")};
    operation.entries = {{.id = "newWebhook",
                          .text = Tr::tr("New webhook…"),
                          .title = Tr::tr("New webhook"),
                          .menu = Menu::Webhooks,
                          .icon = "broadcast"}};
    const auto name = operation.text(
        {.name = input::name, .help = Tr::tr("The webhook's name"), .label = Tr::tr("Name"), .fieldName = "name"});
    Parameter event{.name = "--event",
                    .help =
                        Tr::tr("An event, such as DatasourceRefreshFailed; by default, the events that `watch` uses"),
                    .label = Tr::tr("Event"),
                    .fieldName = "event",
                    .valueName = "EVENT",
                    .initial = "DatasourceRefreshFailed"};
    for (const QString& each : webhookEvents()) {
        event.choices.append({each, sentenceCase(each)});
    }
    const auto events = operation.texts(event);
    const auto address = operation.secret({.label = Tr::tr("Address"),
                                           .fieldName = "address",
                                           .hint = Tr::tr("https://… (Tabwarden stores only the host)"),
                                           .required = true});
    operation.planFromCache = [=](Database&, const Inputs& in) {
        static const QRegularExpression forWatch("^(Workbook|Datasource)(Created|Updated|Deleted|RefreshFailed)");
        return planCreateWebhooks(in[name], in[events].isEmpty() ? webhookEvents().filter(forWatch) : in[events],
                                  in[address]);
    };
    return operation;
}

Operation deleteWebhooksOperation() {
    Operation operation{.command = "webhook delete", .help = Tr::tr("Delete webhooks")};
    operation.entries = {{.id = "deleteWebhook",
                          .text = Tr::tr("Delete webhook…"),
                          .menu = Menu::Webhooks,
                          .icon = "trash",
                          .selection = {Kind::Webhook}}};
    const auto webhooks =
        operation.items({.name = input::subjects, .help = Tr::tr("LUIDs or names"), .kinds = {Kind::Webhook}});
    operation.planFromCache = [=](Database&, const Inputs& in) { return planDeleteWebhooks(in[webhooks]); };
    return operation;
}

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
            {.item = {&stream(Kind::Webhook)},
             .name = each,
             .change = std::make_shared<CreateWebhook>(*event, originOf(url)),
             .summary = Tr::tr("Create the webhook %1, which calls %2 on %3.").arg(inQuotes(each), url.host(), *event),
             .secrets = {{QString(), url.toString(QUrl::FullyEncoded)}}});
    }
    return makePlan(Tr::tr("Create the webhook %1").arg(inQuotes(name.trimmed())), steps);
}

Plan planDeleteWebhooks(const QList<Record>& webhooks) {
    QList<Step> steps;
    for (const Record& each : webhooks) {
        steps << deleteWebhookStep(each.ref(), each.name(), {{field::name, each.name()}});
    }
    return makePlan(Tr::tr("Delete %1").arg(namesOf(webhooks)), steps);
}

Task<int> testWebhook(Session* session, Record webhook, std::stop_token stop) {
    const Request request{.path = itemPath(webhook.ref()) + "/test", .tries = 1, .stop = stop};
    const XmlNode reply = co_await session->xml(request);
    co_return reply.child("webhookTestResult").attribute("status").toInt();
}

void declareWebhooks(Catalog& catalog) {
    catalog.operations << createWebhookOperation() << deleteWebhooksOperation();
    catalog.types.addChange<CreateWebhook>();
    catalog.types.addChange<DeleteWebhook>();
}

} // namespace tw
