#include "services/tableau/refusal.h"

#include "services/core/text.h"
#include "services/tableau/xml.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace tw {
namespace {

constexpr int maxBodyBytes = 1 << 16;

struct Said {
    int code = 0;
    QString text;
};

Said readBody(const QByteArray& body) {
    if (const QJsonObject json = QJsonDocument::fromJson(body).object(); !json.isEmpty()) {
        return {json["errorCode"].toVariant().toInt(), json["message"].toString()};
    }
    try {
        const XmlNode error = parseXml(body).child("error");
        QStringList parts{error.child("summary").text, error.child("detail").text};
        parts.removeAll(QString());
        return {error.attribute("code").toInt(), parts.join(": ")};
    } catch (const Error&) {
        return {};
    }
}

QString adviceFor(int status, int code) {
    if (status >= 500) {
        return Tr::tr("The server or its gateway is in trouble; try again later.");
    }
    if (code == 409006) {
        return Tr::tr("Choose another name, or another parent.");
    }
    if (status == 403) {
        return Tr::tr("Check that the account is a site administrator and that the feature is on.");
    }
    return status == 404 ? Tr::tr("It may have been deleted; sync and look again.") : QString();
}

} // namespace

Error refusalOf(int status, const QByteArray& body) {
    const Said said = readBody(body.left(maxBodyBytes));
    QString text = said.text.simplified().left(500);
    if (!text.isEmpty() && !text.endsWith('.')) {
        text += '.';
    }
    const QString opening = said.code != 0 ? Tr::tr("Tableau error %1.").arg(said.code)
                                           : Tr::tr("The server answered HTTP %1.").arg(status);
    const Fault fault =
        status == 429 ? Fault::Throttled : (status >= 500 || status == 408 ? Fault::ServerError : Fault::Refused);
    return {fault, QStringList{opening, text, adviceFor(status, said.code)}.join(' ').simplified(), status, said.code,
            body.left(maxBodyBytes)};
}

std::optional<Milliseconds> requestedWait(const QByteArray& retryAfter, const QByteArray& body) {
    bool isNumber = false;
    if (const uint seconds = retryAfter.trimmed().toUInt(&isNumber); isNumber) {
        return std::chrono::seconds(seconds);
    }
    const QDateTime date =
        QDateTime::fromString(QString::fromLatin1(retryAfter).replace("GMT", "+0000"), Qt::RFC2822Date);
    if (date.isValid()) {
        return Milliseconds(std::max<qint64>(0, QDateTime::currentDateTimeUtc().msecsTo(date)));
    }
    static const QRegularExpression spelled(R"((?:after|in|wait)\s+(\d{1,6})\s*(second|minute))",
                                            QRegularExpression::CaseInsensitiveOption);
    if (const auto match = spelled.match(readBody(body.left(maxBodyBytes)).text); match.hasMatch()) {
        return std::chrono::seconds(match.captured(1).toLongLong() *
                                    (match.captured(2).toLower() == "minute" ? 60 : 1));
    }
    return std::nullopt;
}

} // namespace tw
