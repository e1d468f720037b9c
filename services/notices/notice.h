#pragma once

#include "services/domain/record.h"
#include "services/mail/message.h"

#include <QDate>
#include <QUrl>

namespace tw {

/// An administrator's message about some items. In the subject and the text, {name} stands for the recipient's name and
/// {deadline} for the date.
struct Notice {
    QString subject;
    QString message;
    QDate deadline;
    /// Distinguishes messages with the same text, so that a later one is not taken as already sent.
    QString occasion;

    /// Identifies the message by its subject, text, deadline and occasion.
    QString key() const;
};

/// The email that one person gets for a message, with the items that concern them.
struct Letter {
    enum class Why { Owns, OwnsProject, Uses, IsAccount };
    struct Item {
        ItemRef ref;
        QString name;
        QString path;
        QUrl link;
        Why why = Why::Owns;
        /// A sentence about this item alone, such as which of its sheets will break.
        QString note;
    };
    enum class Status { Planned, Drafted, Sent, Failed, Unknown };

    /// Empty if it is not known who owns the items.
    QString userId;
    QString name;
    /// The recipient's email address. Empty if nobody can be reached, and the letter's status is then `Failed` from the
    /// start.
    QString address;
    QList<Item> items;
    /// An xlsx file to attach. Empty if there is none.
    QByteArray spreadsheet;

    Status status = Status::Planned;
    QString detail;
    QString file;
};

/// Throws Fault::BadInput if the message has no subject, or uses {deadline} without having a deadline.
void validate(const Notice& notice);
/// The status as the CLI prints it and the record file stores it.
QString statusName(Letter::Status status);
/// Throws Fault::BadInput unless the text is YYYY-MM-DD. An empty text gives a null date.
QDate parseDeadline(const QString& text);
/// Returns the trimmed text. Throws Fault::BadInput unless it is empty or one email address.
QString draftSender(const QString& text);
QString subjectOf(const Notice& notice, const Letter& letter);
/// Builds the letter's email, with its sender left empty.
Mail mailOf(const Notice& notice, const Letter& letter);

} // namespace tw
