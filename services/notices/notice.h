#pragma once

#include "services/domain/record.h"
#include "services/mail/message.h"

#include <QDate>
#include <QUrl>

namespace tw {

/// What an administrator has to say about some items. In the subject and the message, {name} stands for the person's
/// name and {deadline} for the date.
struct Notice {
    QString subject;
    QString message;
    QDate deadline;
    /// Makes the same words another notice.
    QString occasion;

    /// The same for the same notice.
    QString key() const;
};

/// One person's part of a notice.
struct Letter {
    enum class Why { Owns, OwnsProject, Uses, IsAccount };
    struct Item {
        ItemRef ref;
        QString name;
        QString path;
        QUrl link;
        Why why = Why::Owns;
    };
    enum class Status { Planned, Drafted, Sent, Failed, Unknown };

    /// Empty if it is not known who owns the items.
    QString userId;
    QString name;
    /// Empty if nobody can be told. The letter has then failed from the start.
    QString address;
    QList<Item> items;
    /// See `Mail`.
    QByteArray spreadsheet;

    Status status = Status::Planned;
    QString detail;
    QString file;
};

/// Throws Fault::BadInput if it has no subject, or speaks of a deadline that it lacks.
void validate(const Notice& notice);
/// As the CLI prints it and the record stores it.
QString statusName(Letter::Status status);
/// Throws Fault::BadInput unless it is YYYY-MM-DD. An empty text is no date.
QDate parseDeadline(const QString& text);
/// Throws Fault::BadInput unless it is empty or one address.
QString draftSender(const QString& text);
QString subjectOf(const Notice& notice, const Letter& letter);
/// With no sender.
Mail mailOf(const Notice& notice, const Letter& letter);

} // namespace tw
