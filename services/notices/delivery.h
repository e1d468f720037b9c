#pragma once

#include "services/cache/cache.h"
#include "services/core/async.h"
#include "services/mail/smtp.h"
#include "services/notices/notice.h"

// Getting letters out, and recording who was told what.
namespace tw {

struct Delivery {
    /// Null for drafts.
    std::shared_ptr<SmtpClient> smtp;
    QString draftFolder;
    /// Of drafts; it may be empty.
    QString draftSender;
    /// Also to those whose earlier mail may or may not have arrived. They always get a draft.
    bool repeatsUnknown = false;
    /// Called on any thread.
    std::function<void(qsizetype done, qsizetype total)> onProgress;
};

/// Takes out of each letter the items that this notice has told that person of. A letter with nothing new keeps them,
/// and is `Sent` or, if it is not known to have arrived, `Unknown`.
QList<Letter> withoutWhatWasSent(Database& database, const Notice& notice, QList<Letter> letters,
                                 bool repeatsUnknown = false);

/// Drafts or sends what has not been sent before, and returns each letter with how it went. Once stopped, the rest
/// stay `Planned`.
Task<QList<Letter>> deliverLetters(Cache* cache, Notice notice, QList<Letter> letters, Delivery delivery,
                                   std::stop_token stop);
/// To the sender's own address, and not recorded. Throws unless the server takes it.
Task<> sendToSelf(MailServer server, Mail mail, std::stop_token stop);
/// One that only shows that the settings work.
Mail testMail();

/// "12 sent. 1 failed."
QString summaryOf(const QList<Letter>& letters);

} // namespace tw
