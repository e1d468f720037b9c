#pragma once

#include <QString>

namespace tw {

struct Mail {
    /// Both pass `isMailAddress`. A draft may have no sender, which the mail program then fills in.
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

/// As RFC 5322 has it, in seven bits. libcurl writes MIME only while it sends, so it cannot make a draft.
QByteArray encodeMail(const Mail& mail, MailForm form);

} // namespace tw
