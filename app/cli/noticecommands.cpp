// Mailing owners, and setting up the mail server.

#include "app/cli/letters.h"
#include "app/cli/secretprompt.h"
#include "services/core/text.h"
#include "services/inputs/itemlist.h"
#include "services/notices/delivery.h"
#include "services/notices/letters.h"
#include "services/notices/recipients.h"

#include <QDir>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit notice(Context& context, const Arguments& arguments) {
    const Notice words{arguments.text("--subject"), arguments.text("--message"),
                       parseDeadline(arguments.text("--deadline"))};
    if (arguments.has("--users") && arguments.has("--audience")) {
        throw Error(Fault::BadInput, Tr::tr("Give either --users or --audience."));
    }
    QList<ListedItem> rows = readItemList(arguments.text("FILE"), true);
    say(removeNonFindings(rows));
    const QList<ItemRef> items = itemsAmong(rows);
    const Recipients recipients = arguments.has("--audience") ? Recipients::OwnersAndAudience : Recipients::Owners;
    return mailLetters(context, arguments, words, [&] {
        Site* site = &context.siteToAsk();
        return arguments.has("--users") ? findUsersToTell(site, items, {})
                                        : findRecipients(site, items, recipients, {});
    });
}

Exit setMailServer(Context& context, const Arguments& arguments) {
    const Profile profile = context.profile();
    if (profile.id.isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("Give a --profile. Without one, set TABWARDEN_SMTP and TABWARDEN_MAIL_FROM."));
    }
    MailServer server;
    if (!arguments.has("--off")) {
        server = {arguments.text("--server"),
                  arguments.text("--from"),
                  arguments.text("--user"),
                  arguments.has("--user")
                      ? readSecret(Tr::tr("The mail server's password or client secret (not shown):"))
                      : QString(),
                  arguments.has("--ca-file") ? QDir().absoluteFilePath(arguments.text("--ca-file")) : QString(),
                  arguments.text("--token-url"),
                  arguments.text("--client-id")};
        validate(server);
    }
    runToEnd(context.profiles().saveMailServer(profile, server, {}));
    printRows(context.format(), {{"server", "from"}, {{orNull(server.address.toString()), orNull(server.from)}}});
    return Exit::Done;
}

Exit testMailServer(Context& context, const Arguments& /*arguments*/) {
    const MailServer server = runToEnd(context.findMailServer());
    runToEnd(sendToSelf(server, testMail(), {}));
    printRows(context.format(), {{"email", "status"}, {{server.from, statusName(Letter::Status::Sent)}}});
    return Exit::Done;
}

} // namespace

QList<Command> noticeCommands() {
    return {
        {"notice", "Send one message to each owner of the items in a list",
         QList<CliParameter>{
             {"FILE", "CSV, xlsx or JSON with the columns kind and id; - for stdin"},
             {"--subject", "The subject. Here and in the message, {name} and {deadline} are filled in",
              Takes::Required},
             {"--audience", "Also write to those who use the workbooks and views", Takes::Nothing},
             {"--users", "Write to each user in the list about their account, instead of to owners", Takes::Nothing}} +
             mailParameters(),
         notice},
        {"mail set",
         "Save a profile's mail server in the keychain; the password is read from stdin",
         {{"--server", "smtp://host:port or smtps://host:port", Takes::One, "URL"},
          {"--from", "The sender", Takes::One, "ADDRESS"},
          {"--user", "The user name, if the server needs credentials", Takes::One, "NAME"},
          {"--ca-file", "The CA file for the server's certificate, if the system does not trust it", Takes::One,
           "FILE"},
          {"--token-url", "For OAuth: the address that issues tokens. The client secret is then read from stdin",
           Takes::One, "URL"},
          {"--client-id", "For OAuth: the application's id", Takes::One, "ID"},
          {"--off", "Remove the saved mail server", Takes::Nothing}},
         setMailServer},
        {"mail test", "Send a mail to the sender's own address", {}, testMailServer}};
}

} // namespace tw::cli
