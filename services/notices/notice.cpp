#include "services/notices/notice.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QMap>

namespace tw {
namespace {

QString headingFor(Letter::Why why) {
    const QStringList headings{Tr::tr("You own:"), Tr::tr("In your projects, from owners who cannot be reached:"),
                               Tr::tr("You use:"), Tr::tr("Your account:")};
    return headings[int(why)];
}

QString filledIn(QString text, const Notice& notice, const Letter& letter) {
    return text.replace("{deadline}", notice.deadline.toString(Qt::ISODate))
        .replace("{name}", letter.name.simplified())
        .trimmed();
}

} // namespace

QString Notice::key() const {
    return fingerprintOf({}, {subject.simplified(), message.simplified(), deadline.toString(Qt::ISODate), occasion});
}

void validate(const Notice& notice) {
    if (notice.subject.trimmed().isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("Give the message a subject."));
    }
    if (!notice.deadline.isValid() && (notice.subject + notice.message).contains("{deadline}")) {
        throw Error(
            Fault::BadInput,
            Tr::tr("The message uses {deadline}, but has no deadline. Give one, or remove {deadline} from the text."));
    }
}

QString statusName(Letter::Status status) {
    return QStringList{"planned", "drafted", "sent", "failed", "unknown"}[int(status)];
}

QDate parseDeadline(const QString& text) {
    const QDate date = QDate::fromString(text.trimmed(), "yyyy-MM-dd");
    if (!text.isEmpty() && !date.isValid()) {
        throw Error(Fault::BadInput, Tr::tr("Give the deadline as YYYY-MM-DD, not as %1.").arg(inQuotes(text)));
    }
    return date;
}

QString draftSender(const QString& text) {
    if (!text.isEmpty() && !isMailAddress(text.trimmed())) {
        throw Error(Fault::BadInput,
                    Tr::tr("Give the sender as one plain email address, not as %1.").arg(inQuotes(text)));
    }
    return text.trimmed();
}

QString subjectOf(const Notice& notice, const Letter& letter) {
    return filledIn(notice.subject, notice, letter).simplified();
}

Mail mailOf(const Notice& notice, const Letter& letter) {
    const QString date = notice.deadline.toString(Qt::ISODate);
    Mail mail{.to = letter.address,
              .toName = letter.name,
              .subject = subjectOf(notice, letter),
              .spreadsheet = letter.spreadsheet};
    const auto addParagraph = [&mail](const QString& text) {
        mail.plain += text + "\n\n";
        mail.html += "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>\n";
    };
    if (!notice.message.trimmed().isEmpty()) {
        addParagraph(filledIn(notice.message, notice, letter));
    }
    if (!date.isEmpty() && !notice.message.contains("{deadline}")) {
        addParagraph(Tr::tr("Deadline: %1").arg(date));
    }
    QMap<Letter::Why, QList<Letter::Item>> sections;
    for (const Letter::Item& item : letter.items) {
        sections[item.why] << item;
    }
    for (const auto& [why, items] : sections.asKeyValueRange()) {
        addParagraph(headingFor(why));
        mail.html += "<ul>\n";
        for (const Letter::Item& item : std::as_const(items)) {
            const QString kind = item.ref.stream->singular;
            const QString name = item.name.simplified().toHtmlEscaped();
            const QString path = item.path.simplified();
            const QString link = item.link.toString(QUrl::FullyEncoded);
            mail.plain += "- " + kind + ": " + path +
                          (item.note.isEmpty() ? QString() : "\n  " + item.note.simplified()) +
                          (link.isEmpty() ? QString() : "\n  " + link) + '\n';
            mail.html += QString("<li>%1<br><small>%2: %3</small>%4</li>\n")
                             .arg(link.isEmpty() ? name : "<a href=\"" + link.toHtmlEscaped() + "\">" + name + "</a>",
                                  kind.toHtmlEscaped(), path.toHtmlEscaped(),
                                  item.note.isEmpty() ? QString() : "<br>" + item.note.toHtmlEscaped());
        }
        mail.plain += '\n';
        mail.html += "</ul>\n";
    }
    mail.html = "<html><body>\n" + mail.html + "</body></html>\n";
    return mail;
}

} // namespace tw
