#include "services/notices/delivery.h"

#include "services/core/processlock.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/transfer/filesink.h"

#include <QDir>

namespace tw {
namespace {

using LetterStatus = Letter::Status;
using Fate = SmtpClient::Result::Fate;

/// Blocks until it is in the record.
void recordLetters(Cache& cache, const Notice& notice, const QList<Letter>& letters) {
    const auto write = [&](Store& store) {
        const QString key = notice.key();
        const QString now = isoNow();
        for (const Letter& letter : letters) {
            for (const Letter::Item& item : letter.items) {
                store.database().run(
                    "REPLACE INTO notices_rows (notice, user_id, id, kind, name, subject, deadline, email, status, "
                    "detail, file, seen_at) VALUES (?, coalesce(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    {key, letter.userId, item.ref.id, kindName(item.ref.kind()), item.name, subjectOf(notice, letter),
                     orNull(notice.deadline.toString(Qt::ISODate)), orNull(letter.address), statusName(letter.status),
                     orNull(letter.detail), orNull(letter.file), now});
            }
        }
    };
    cache.write(write).waitForFinished();
}

/// Only a draft of the same words and items is replaced, so a second run neither doubles nor loses one.
void writeDraft(const Notice& notice, Letter& letter, const Delivery& delivery) {
    Mail mail = mailOf(notice, letter);
    mail.from = delivery.draftSender;
    QStringList ids;
    std::ranges::transform(letter.items, std::back_inserter(ids), [](const Letter::Item& item) { return item.ref.id; });
    const QString mark = fingerprintOf(ids, {notice.key(), letter.userId}).left(8);
    letter.file = QDir(delivery.draftFolder).absoluteFilePath(safeFileName(letter.address) + ' ' + mark + ".eml");
    WholeFile file(letter.file);
    file.write(encodeMail(mail, MailForm::Draft));
    file.commit();
    letter.status = LetterStatus::Drafted;
}

void sendLetter(Cache& cache, const Notice& notice, Letter& letter, SmtpClient& smtp, const std::stop_token& stop) {
    Mail mail = mailOf(notice, letter);
    mail.from = smtp.server().from;
    const auto markAsUnderWay = [&] {
        Letter underWay = letter;
        underWay.status = LetterStatus::Unknown;
        underWay.detail =
            Tr::tr("This email was being sent when Tabwarden stopped, so it may or may not have arrived.");
        recordLetters(cache, notice, {underWay});
    };
    const SmtpClient::Result result = smtp.send(mail, markAsUnderWay, stop);
    static const QMap<Fate, LetterStatus> statuses{{Fate::Accepted, LetterStatus::Sent},
                                                   {Fate::NotAccepted, LetterStatus::Failed},
                                                   {Fate::Unknown, LetterStatus::Unknown}};
    letter.status = statuses[result.fate];
    letter.detail = result.problem;
    recordLetters(cache, notice, {letter});
}

QList<Letter> deliverInTurn(Cache* cache, const Notice& notice, QList<Letter> letters, const Delivery& delivery,
                            const std::stop_token& stop) {
    if (!delivery.smtp) {
        QDir().mkpath(delivery.draftFolder);
    }
    QList<Letter> unrecorded;
    for (qsizetype index = 0; index < letters.size() && !stop.stop_requested(); ++index) {
        Letter& letter = letters[index];
        if (letter.status == LetterStatus::Planned && delivery.smtp) {
            sendLetter(*cache, notice, letter, *delivery.smtp, stop);
        } else if (letter.status == LetterStatus::Planned) {
            writeDraft(notice, letter, delivery);
            unrecorded << letter;
        } else if (letter.status == LetterStatus::Failed) {
            unrecorded << letter;
        }
        if (delivery.onProgress) {
            delivery.onProgress(index + 1, letters.size());
        }
    }
    recordLetters(*cache, notice, unrecorded);
    return letters;
}

} // namespace

QList<Letter> withoutWhatWasSent(Database& database, const Notice& notice, QList<Letter> letters, bool repeatsUnknown) {
    QHash<QString, QHash<QString, bool>> hasArrived;
    database.each("SELECT user_id, id, status = 'sent' FROM notices_rows WHERE notice = ? AND "
                  "(status = 'sent' OR status = 'unknown' AND NOT ?)",
                  {notice.key(), repeatsUnknown},
                  [&](const QString& userId, const QString& id, bool isSent) { hasArrived[userId][id] = isSent; });
    for (Letter& letter : letters) {
        const QHash<QString, bool> earlier = hasArrived.value(letter.userId);
        const auto wasTold = [&earlier](const Letter::Item& item) { return earlier.contains(item.ref.id); };
        if (!std::ranges::all_of(letter.items, wasTold)) {
            letter.items.removeIf(wasTold);
        } else if (std::ranges::all_of(letter.items, [&](const Letter::Item& item) { return earlier[item.ref.id]; })) {
            letter.status = LetterStatus::Sent;
            letter.detail = Tr::tr("This person was already sent this message.");
        } else {
            letter.status = LetterStatus::Unknown;
            letter.detail = Tr::tr("This message was sent earlier, but the mail server did not confirm it. It may have "
                                   "arrived, so it is not sent again. To be sure, save a draft and send that.");
        }
    }
    return letters;
}

Task<QList<Letter>> deliverLetters(Cache* cache, Notice notice, QList<Letter> letters, Delivery delivery,
                                   std::stop_token stop) {
    const ProcessLock lock = co_await lockAcrossProcesses(
        cache->path() + ".notice-lock", Milliseconds(10000),
        Tr::tr("Another Tabwarden process is sending a message for this site. Try again when it has finished."), stop);
    const auto reading = cache->read([=](Database& database) {
        return withoutWhatWasSent(database, notice, letters, delivery.repeatsUnknown || !delivery.smtp);
    });
    const QList<Letter> open = co_await reading;
    const auto delivering = QtConcurrent::run(deliverInTurn, cache, notice, open, delivery, stop);
    co_return co_await delivering;
}

Task<> sendToSelf(MailServer server, Mail mail, std::stop_token stop) {
    mail.from = mail.to = server.from;
    mail.toName.clear();
    const auto sending = QtConcurrent::run([=] { return SmtpClient(server).send(mail, {}, stop); });
    const SmtpClient::Result result = co_await sending;
    if (result.fate != Fate::Accepted) {
        throw Error(Fault::Refused, result.problem);
    }
}

Mail testMail() {
    return mailOf({Tr::tr("Test from Tabwarden"),
                   Tr::tr("Your mail settings work. Tabwarden will send messages to owners this way.")},
                  {});
}

QString summaryOf(const QList<Letter>& letters) {
    const auto count = [&letters](LetterStatus status) {
        return int(std::ranges::count(letters, status, &Letter::status));
    };
    const QList<std::pair<LetterStatus, QString>> sentences{
        {LetterStatus::Planned, Tr::tr("%Ln person(people) to email.", nullptr, count(LetterStatus::Planned))},
        {LetterStatus::Drafted, Tr::tr("%Ln draft(s) saved.", nullptr, count(LetterStatus::Drafted))},
        {LetterStatus::Sent, Tr::tr("%Ln person(people) has(have) been emailed.", nullptr, count(LetterStatus::Sent))},
        {LetterStatus::Failed, Tr::tr("%Ln cannot be reached.", nullptr, count(LetterStatus::Failed))},
        {LetterStatus::Unknown,
         Tr::tr("%Ln may or may not have received the email.", nullptr, count(LetterStatus::Unknown))}};
    QStringList said;
    for (const auto& [status, sentence] : sentences) {
        said << (count(status) > 0 ? sentence : QString());
    }
    return letters.isEmpty() ? Tr::tr("There is nobody to email.") : joinSentences(said);
}

} // namespace tw
