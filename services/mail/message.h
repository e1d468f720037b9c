#pragma once

#include <QString>

namespace tw {

struct Mail {
    /// `from` and `to` must pass `isMailAddress`. A draft may have no sender, which the mail program then fills in.
    QString from;
    QString to;
    QString toName;
    QString subject;
    QString plain;
    QString html;
    /// An xlsx file, which is attached unless it is empty.
    QByteArray spreadsheet;
};

enum class MailForm {
    Draft, ///< A mail program opens it ready to send.
    Sent,
};

/// Encodes the mail as 7-bit RFC 5322 text. libcurl is not used, because it writes MIME only while sending and so
/// cannot make a draft.
QByteArray encodeMail(const Mail& mail, MailForm form);

} // namespace tw
