#include "services/mail/message.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QUuid>

namespace tw {
namespace {

/// Base64 holds no underscore, so no part can hold these.
const QByteArray textBoundary = "tabwarden_text";
const QByteArray fileBoundary = "tabwarden_file";

/// Anything that does not fit the pattern goes as encoded words (RFC 2047), which no reader takes for syntax.
QByteArray headerText(const QString& text, const QRegularExpression& harmless) {
    const QString line = text.simplified();
    if (line.contains(harmless)) {
        return line.toLatin1();
    }
    // At four bytes each, this many characters keep a line within 76.
    constexpr qsizetype perWord = 9;
    const QList<uint> characters = line.toUcs4();
    QByteArrayList words;
    for (qsizetype first = 0; first < characters.size(); first += perWord) {
        QString part;
        for (const uint character : characters.mid(first, perWord)) {
            part += QChar::fromUcs4(character);
        }
        words << "=?UTF-8?B?" + part.toUtf8().toBase64() + "?=";
    }
    return words.join("\r\n ");
}

QByteArrayList mimePart(const QByteArray& boundary, const QByteArrayList& headers, const QByteArray& content) {
    constexpr qsizetype perLine = 76;
    QByteArrayList lines =
        QByteArrayList{"--" + boundary} + headers + QByteArrayList{"Content-Transfer-Encoding: base64", ""};
    const QByteArray encoded = content.toBase64();
    for (qsizetype first = 0; first < encoded.size(); first += perLine) {
        lines << encoded.mid(first, perLine);
    }
    return lines;
}

/// From the header that gives its type.
QByteArrayList contentOf(const Mail& mail) {
    QByteArrayList text{"Content-Type: multipart/alternative; boundary=" + textBoundary, ""};
    for (auto [type, words] : {std::pair("plain", mail.plain), std::pair("html", mail.html)}) {
        text << mimePart(textBoundary, {"Content-Type: text/" + QByteArray(type) + "; charset=UTF-8"},
                         words.replace("\r\n", "\n").replace('\n', "\r\n").toUtf8());
    }
    text << "--" + textBoundary + "--";
    if (mail.spreadsheet.isEmpty()) {
        return text;
    }
    const QByteArrayList headers{"Content-Type: application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
                                 "Content-Disposition: attachment; filename=review.xlsx"};
    return QByteArrayList{"Content-Type: multipart/mixed; boundary=" + fileBoundary, "", "--" + fileBoundary} + text +
           mimePart(fileBoundary, headers, mail.spreadsheet) + QByteArrayList{"--" + fileBoundary + "--"};
}

} // namespace

QByteArray encodeMail(const Mail& mail, MailForm form) {
    static const QRegularExpression plainName("^[A-Za-z0-9 '-]{0,60}$");
    static const QRegularExpression plainSubject("^[ -<>-~]{0,900}$");
    QByteArrayList lines;
    if (form == MailForm::Draft) {
        lines << "X-Unsent: 1";
    } else {
        lines << "Date: " + QDateTime::currentDateTimeUtc().toString(Qt::RFC2822Date).toLatin1()
              << "Message-ID: <" + QUuid::createUuid().toByteArray(QUuid::Id128) + '@' +
                     mail.from.section('@', -1).toLatin1() + '>';
    }
    if (!mail.from.isEmpty()) {
        lines << "From: " + mail.from.toLatin1();
    }
    lines << "To: " + headerText(mail.toName, plainName) + " <" + mail.to.toLatin1() + '>'
          << "Subject: " + headerText(mail.subject, plainSubject) << "MIME-Version: 1.0" << contentOf(mail) << "";
    return lines.join("\r\n");
}

} // namespace tw
