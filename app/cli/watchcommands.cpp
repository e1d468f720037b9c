#include "app/cli/environment.h"
#include "app/cli/operations.h"
#include "app/cli/plans.h"
#include "app/cli/questions.h"
#include "app/cli/secretprompt.h"
#include "services/core/text.h"
#include "services/operations/webhooks/webhooks.h"
#include "services/watch/callbacks.h"
#include "services/watch/ticketsystem.h"
#include "services/watch/watch.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Channels channelsFor(Context& context) {
    const Profile profile = context.profile();
    auto [channels, error] =
        profile.id.isEmpty() ? Outcome<Channels>() : runToEnd(attempt(context.profiles().channelsOf(profile, {})));
    if (error) {
        say(Tr::tr("%1 Only the channels in the TABWARDEN_NOTIFY_ variables are used.").arg(error->message()));
    }
    for (const QString& name : channelNames) {
        const QByteArray key = "NOTIFY_" + name.toUpper().toLatin1();
        if (const QString address = variable(key.constData()); !address.isEmpty()) {
            channels[name] = ticketChannels.contains(name)
                                 ? ticketAddress(name, address, variable((key + "_USER").constData()),
                                                 variable((key + "_TOKEN").constData()))
                                 : parseForeignAddress(address, "TABWARDEN_" + key);
        }
    }
    return channels;
}

Exit listWebhooks(Context& context, const Arguments& arguments, const Question& list) {
    if (!arguments.has("--all-sites")) {
        context.syncNow(Kind::Webhook);
    }
    return ask(context, arguments, list);
}

Exit createWebhook(Context& context, const Arguments& arguments, const Operation& operation) {
    QString address = arguments.text("--proxy");
    if (!address.isEmpty() && variable("WEBHOOK_SECRET").isEmpty()) {
        throw Error(
            Fault::BadInput,
            Tr::tr("--proxy needs TABWARDEN_WEBHOOK_SECRET, set to the same secret that `watch --listen` uses."));
    }
    address = address.isEmpty()
                  ? readSecret(Tr::tr("The address to call (not shown):"))
                  : QUrl(address).toString(QUrl::StripTrailingSlash) + "/tabwarden/" + variable("WEBHOOK_SECRET");
    const Inputs inputs = inputsOf(context, arguments, operation).setTexts(secretInput, {address});
    return carryOut(context, arguments, planOf(context, operation, inputs));
}

Exit tryWebhook(Context& context, const Arguments& arguments) {
    context.syncNow(Kind::Webhook);
    const Record webhook = context.find("webhook", arguments.text("ID"));
    const int status = runToEnd(testWebhook(&context.site().session(), webhook, {}));
    printRows(context.format(), {{"id", "name", "http_status"}, {{webhook.id(), webhook.name(), status}}});
    return status / 100 == 2 ? Exit::Done : Exit::Failed;
}

Exit setChannel(Context& context, const Arguments& arguments) {
    const Profile profile = context.profile();
    const QString name = arguments.text("CHANNEL").toLower();
    if (profile.id.isEmpty() || !channelNames.contains(name)) {
        throw Error(Fault::BadInput,
                    Tr::tr("Give one of %1, and a --profile. Without a profile, set a variable such as "
                           "TABWARDEN_NOTIFY_SLACK.")
                        .arg(channelNames.join(", ")));
    }
    Channels channels = runToEnd(context.profiles().channelsOf(profile, {}));
    if (arguments.has("--off")) {
        channels[name] = QUrl();
    } else if (ticketChannels.contains(name)) {
        channels[name] = ticketAddress(name, arguments.text("--url"), arguments.text("--user"),
                                       readSecret(Tr::tr("The ticket system's token or password (not shown):")));
    } else {
        channels[name] =
            parseForeignAddress(readSecret(Tr::tr("The channel's address (not shown):")), Tr::tr("The address"));
    }
    runToEnd(context.profiles().saveChannels(profile, channels, {}));
    printRows(context.format(), {{"channel", "in_use"}, {{name, !channels[name].isEmpty()}}});
    return Exit::Done;
}

Exit testChannels(Context& context, const Arguments& /*arguments*/) {
    const Channels channels = channelsFor(context);
    if (channels.isEmpty()) {
        throw Error(
            Fault::BadInput,
            Tr::tr("No channel is set up. Use `notify set`, or set a variable such as TABWARDEN_NOTIFY_SLACK."));
    }
    Table table{{"channel", "delivered", "detail"}};
    Exit exit = Exit::Done;
    for (const auto& [name, address] : channels.asKeyValueRange()) {
        const std::optional<Error> error = runToEnd(attempt(sendTestMessage(name, address, context.route(), {})));
        table.rows.append({name, !error, error ? error->message() : QVariant()});
        exit = error ? Exit::Failed : exit;
    }
    printRows(context.format(), table);
    return exit;
}

Exit watch(Context& context, const Arguments& arguments) {
    WatchOptions options{std::chrono::seconds(arguments.number("--interval", 1, 86'400).value_or(300)),
                         arguments.has("--once"), channelsFor(context),
                         arguments.has("--no-audit") ? std::nullopt : std::optional(context.policy())};
    const std::optional<qint64> port = arguments.number("--listen", 0, 65'535);
    Site& site = context.site();
    std::optional<CallbackListener> listener;
    if (port) {
        const QString host = arguments.optional("--bind").value_or("127.0.0.1");
        listener.emplace(site.cache(), runToEnd(site.open({})).siteId, variable("WEBHOOK_SECRET"),
                         HttpServer::Options{host, int(*port)});
        say(Tr::tr("Listening on %1, port %2. The path is /tabwarden/ followed by the secret.")
                .arg(host)
                .arg(listener->port()));
    }
    options.onProblem = [](const QString& problem) { say(isoNow() + ' ' + problem); };
    Table seen{{"id", "type", "title", "detail", "item_id", "occurred_at"}};
    options.onEvent = [&](const Event& event) {
        seen.rows.append(
            {event.id, event.type, event.title, orNull(event.detail), orNull(event.itemId), event.occurredAt});
        if (!options.once) {
            printLine(context.format(), seen.keys(), seen.rows.takeLast());
        }
    };
    const bool wentWell = runToEnd(watchSite(&site, options, {}));
    context.printTable(seen, {"occurred_at", "title", "detail"});
    return wentWell ? Exit::Done : Exit::Partial;
}

} // namespace

QList<Command> watchCommands() {
    return {
        extendedCommand(
            "webhook create",
            {{"--proxy",
              "The address of your HTTPS proxy in front of `watch --listen`, instead of an address from stdin",
              Takes::One, "URL"}},
            createWebhook),

        extendedQuestion("webhook list", {}, listWebhooks),
        {"webhook test", "Ask Tableau to send a test call to a webhook now", {{"ID", "A LUID or name"}}, tryWebhook},
        {"notify set",
         "Save a channel's address, or a ticket system's token, in the keychain; it is read from stdin",
         {{"CHANNEL", channelNames.join(", ")},
          {"--url", "The address of a Jira project, ending in /browse/KEY, or of a ServiceNow instance", Takes::One,
           "URL"},
          {"--user", "The Jira or ServiceNow user. Without one, the secret is used as a bearer token", Takes::One,
           "NAME"},
          {"--off", "Remove the channel", Takes::Nothing}},
         setChannel},
        {"notify test", "Send a test message to each channel", {}, testChannels},
        {"watch",
         "Sync at an interval, and report the high rows of `today`, failed refreshes, publishes, deletions, new "
         "findings and retiring campaigns "
         "that are due. Use a separate access token for this command",
         {{"--interval", "The time between syncs; 300 seconds by default", Takes::One, "SECONDS"},
          {"--once", "Sync and report once, then exit; for use with a scheduler", Takes::Nothing},
          {"--listen", "Receive Tableau's webhook calls on this port; needs TABWARDEN_WEBHOOK_SECRET", Takes::One,
           "PORT"},
          {"--bind", "The address to listen on; 127.0.0.1 by default", Takes::One, "ADDRESS"},
          policyFile,
          {"--no-audit", "Do not run the audits", Takes::Nothing}},
         watch}};
}

} // namespace tw::cli
