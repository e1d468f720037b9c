#include "app/cli/letters.h"

#include "app/cli/environment.h"
#include "app/cli/interruption.h"
#include "services/core/text.h"
#include "services/notices/delivery.h"

#include <QDir>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit printLetters(Context& context, const QList<Letter>& letters, bool isWhole) {
    Table table{{"user_id", "email", "items", "status", "file", "name", "detail"}};
    for (const Letter& letter : letters) {
        // A script has only to know that it did not get through for certain.
        const bool hasFailed = letter.status == Letter::Status::Failed || letter.status == Letter::Status::Unknown;
        isWhole = isWhole && !hasFailed;
        table.rows.append({orNull(letter.userId), orNull(letter.address), letter.items.size(),
                           statusName(hasFailed ? Letter::Status::Failed : letter.status),
                           orNull(QDir::toNativeSeparators(letter.file)), letter.name, orNull(letter.detail)});
    }
    printRows(context.format(), table, {"name", "email", "items", "status", "detail"});
    say(summaryOf(letters));
    if (std::ranges::count(letters, Letter::Status::Unknown, &Letter::status) > 0) {
        say(Tr::tr("Add --repeat-unknown to send the mail again to those who may already have received it."));
    }
    return isWhole ? Exit::Done : Exit::Partial;
}

} // namespace

QList<CliParameter> mailParameters() {
    return {{"--message", "Your own text for the message"},
            {"--deadline", "The deadline, as YYYY-MM-DD", Takes::One, "DATE"},
            {"--drafts", "Save each mail in this folder, ready to send", Takes::One, "DIR"},
            {"--send", "Send the mails by SMTP", Takes::Nothing},
            {"--repeat-unknown", "Also send to those whose earlier mail may have arrived", Takes::Nothing},
            {"--yes", "Send; without this, --send only lists the mails", Takes::Nothing}};
}

Exit mailLetters(Context& context, const Arguments& arguments, const Notice& words,
                 const std::function<Task<Mailing>()>& address) {
    validate(words);
    if (arguments.has("--send") == arguments.has("--drafts")) {
        throw Error(Fault::BadInput, Tr::tr("Give either --drafts or --send."));
    }
    Delivery delivery{.draftFolder = arguments.text("--drafts"), .repeatsUnknown = arguments.has("--repeat-unknown")};
    if (arguments.has("--send")) {
        delivery.smtp = std::make_shared<SmtpClient>(runToEnd(context.findMailServer()));
    } else {
        delivery.draftSender = draftSender(variable("MAIL_FROM"));
    }
    const Mailing mailing = runToEnd(address());
    Database& database = context.cache().database();
    if (mailing.letters.isEmpty() && mailing.isIncomplete) {
        throw Error(Fault::BadInput, mailing.caveat);
    }
    say(mailing.caveat);
    if (delivery.smtp && !arguments.has("--yes")) {
        const Exit exit =
            printLetters(context, withoutWhatWasSent(database, words, mailing.letters, delivery.repeatsUnknown),
                         !mailing.isIncomplete);
        say(Tr::tr("Nothing was sent. Add --yes to send this."));
        return exit;
    }
    const Interruption interruption(Tr::tr("Stopping after this mail. Run the same command again to send the rest."));
    delivery.onProgress = [](qsizetype done, qsizetype total) {
        showProgress(Tr::tr("Mail %L1 of %L2").arg(done).arg(total));
    };
    const QList<Letter> letters =
        runToEnd(deliverLetters(&context.cache(), words, mailing.letters, delivery, interruption.asked()));
    return printLetters(context, letters, !mailing.isIncomplete && !interruption.asked().stop_requested());
}

} // namespace tw::cli
