#include "app/cli/context.h"
#include "app/cli/environment.h"
#include "app/cli/output.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/mail/smtp.h"
#include "services/notices/notice.h"
#include "services/today/agendamail.h"
#include "services/transfer/filesink.h"

#include <QDir>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit dismissRows(Context& context, const Arguments& arguments) {
    if (arguments.has("KEY") == arguments.has("--all")) {
        throw Error(Fault::BadInput, Tr::tr("Give either keys from `today`, or --all."));
    }
    const std::optional<qint64> days = arguments.number("--for", 1, 3650);
    const Dismissal dismissal{arguments.all("KEY"), days ? std::optional(int(*days)) : std::nullopt};
    const qsizetype count = runToEnd(awaited(context.cache().write(
        [dismissal, policy = context.policy()](Store& store) { return dismiss(store, policy, dismissal); })));
    context.printTable({Columns().number("dismissed", Tr::tr("Rows dismissed")), {{count}}});
    return Exit::Done;
}

Exit mailToday(Context& context, const Arguments& arguments) {
    const QString to = arguments.text("--to").trimmed();
    if (!isMailAddress(to)) {
        throw Error(Fault::BadInput, Tr::tr("Give --to one plain email address, not %1.").arg(inQuotes(to)));
    }
    if (arguments.has("--send") == arguments.has("--drafts")) {
        throw Error(Fault::BadInput, Tr::tr("Give either --drafts or --send."));
    }
    const Connection connection = context.profile().connection;
    auto [agenda, mail] = context.cache().database().snapshot([&, policy = context.policy()](Database& database) {
        const Agenda found = agendaOf(database, policy);
        return std::pair(found, mailOfAgenda(database, connection, found));
    });
    mail.to = to;
    say(joinSentences({agenda.summary(), agenda.caveat}));
    Table table{{"email", "rows", "status", "file"}};
    if (agenda.rows.isEmpty()) {
        say(Tr::tr("There is nothing to email."));
    } else if (arguments.has("--drafts")) {
        mail.from = draftSender(variable("MAIL_FROM"));
        const QByteArray bytes = encodeMail(mail, MailForm::Draft);
        const QString path = FreshPaths().in(arguments.text("--drafts"),
                                             Tr::tr("Today %1").arg(QDate::currentDate().toString(Qt::ISODate)), "eml");
        WholeFile file(path);
        file.write(bytes);
        file.commit();
        table.rows.append({to, agenda.rows.size(), "drafted", QDir::toNativeSeparators(path)});
    } else if (arguments.has("--yes")) {
        SmtpClient smtp(runToEnd(context.findMailServer()));
        mail.from = smtp.server().from;
        if (const SmtpClient::Result result = smtp.send(mail, [] {}, {});
            result.fate != SmtpClient::Result::Fate::Accepted) {
            throw Error(Fault::Refused, result.problem);
        }
        table.rows.append({to, agenda.rows.size(), "sent", QVariant()});
    } else {
        table.rows.append({to, agenda.rows.size(), "planned", QVariant()});
        say(Tr::tr("Nothing was sent. Add --yes to send this."));
    }
    context.printTable(table);
    // Silence must not pass for an all-clear.
    return agenda.caveat.isEmpty() ? Exit::Done : Exit::Partial;
}

} // namespace

QList<Command> todayCommands() {
    return {{"today mail",
             "Send the rows of `today` as one email, if there are any",
             {{"--to", "The recipient", Takes::Required, "ADDRESS"},
              {"--drafts", "Save the email in this folder, ready to send", Takes::One, "DIR"},
              {"--send", "Send the email by SMTP", Takes::Nothing},
              {"--yes", "Send; without this, --send only says what it would send", Takes::Nothing},
              policyFile},
             mailToday},
            {"dismiss",
             "Hide rows of `today`, for good or for some days",
             {{"KEY", "Keys from `today`", Takes::Any},
              {"--all", "Every row but the follow-ups", Takes::Nothing},
              {"--for", "Only for this many days", Takes::One, "DAYS"},
              policyFile},
             dismissRows}};
}

} // namespace tw::cli
