#pragma once

#include "services/cache/cache.h"
#include "services/core/async.h"
#include "services/mail/smtp.h"
#include "services/notices/notice.h"

// Sends or drafts the letters of a message, and records who was told what.
namespace tw {

struct Delivery {
    /// Null for drafts.
    std::shared_ptr<SmtpClient> smtp;
    QString draftFolder;
    /// The sender's address for drafts. It may be empty.
    QString draftSender;
    /// Whether to send again to people whose earlier email may or may not have arrived. Drafts are always written for
    /// them.
    bool repeatsUnknown = false;
    /// Called on any thread.
    std::function<void(qsizetype done, qsizetype total)> onProgress;
};

/// Removes from each letter the items that this message has already told that person about. A letter with nothing new
/// keeps its items, and is marked `Sent` or, if it is not known to have arrived, `Unknown`.
QList<Letter> withoutWhatWasSent(Database& database, const Notice& notice, QList<Letter> letters,
                                 bool repeatsUnknown = false);

/// Drafts or sends what has not been sent before, and returns each letter with its status. After a stop, the remaining
/// letters stay `Planned`.
Task<QList<Letter>> deliverLetters(Cache* cache, Notice notice, QList<Letter> letters, Delivery delivery,
                                   std::stop_token stop);
/// Sends the email to the sender's own address, without recording it. Throws unless the mail server accepts it.
Task<> sendToSelf(MailServer server, Mail mail, std::stop_token stop);
/// An email that only shows that the mail settings work.
Mail testMail();

/// Counts the letters by status, in a sentence for each.
QString summaryOf(const QList<Letter>& letters);

} // namespace tw
