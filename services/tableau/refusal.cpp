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

/// Tableau's own texts are often vague, and in the site's language.
QString adviceForCode(int code) {
    static const QList<std::pair<QList<int>, const char*>> advice{
        {{400000},
         QT_TRANSLATE_NOOP("Tabwarden", "Tableau did not understand the request. Please report this, and attach the "
                                        "diagnostics. On the command line, run `doctor` too.")},
        {{400003},
         QT_TRANSLATE_NOOP("Tabwarden",
                           "If you are adding a user, choose how they sign in, because Tableau Cloud has no default "
                           "authentication method. On the command line, use --auth or --identity-provider.")},
        {{400009},
         QT_TRANSLATE_NOOP("Tabwarden",
                           "That capability does not exist for this kind of item, or on this version of Tableau.")},
        {{400011},
         QT_TRANSLATE_NOOP("Tabwarden", "Publishing often fails because of database credentials: give the credentials, "
                                        "or skip the connection check.")},
        {{400012},
         QT_TRANSLATE_NOOP("Tabwarden", "A group may give the user a minimum site role. Remove the user from that "
                                        "group first. On the command line, `user role --leave-groups` does that.")},
        {{400023}, QT_TRANSLATE_NOOP("Tabwarden", "Tableau failed to list the workbooks; try again later.")},
        {{400031},
         QT_TRANSLATE_NOOP("Tabwarden", "Tableau has purged the job, or gives no details for jobs of this type.")},
        {{400039},
         QT_TRANSLATE_NOOP("Tabwarden",
                           "This connection cannot be edited; change it in the data source that it points to.")},
        {{400057, 403055},
         QT_TRANSLATE_NOOP("Tabwarden", "That is the current revision; leave out the revision number.")},
        {{400063},
         QT_TRANSLATE_NOOP("Tabwarden", "Check that subscriptions are enabled on the site, and that the user has an "
                                        "email address and may see the view.")},
        {{400065}, QT_TRANSLATE_NOOP("Tabwarden", "This version of Tableau does not support the filter.")},
        {{400074, 400080, 400081},
         QT_TRANSLATE_NOOP("Tabwarden", "Tableau could not render the view, often because its data source has no "
                                        "embedded password. Open the view in the browser to see why.")},
        {{400130},
         QT_TRANSLATE_NOOP(
             "Tabwarden",
             "The view may be empty: Tableau makes no crosstab of a view with no rows. Check its filters.")},
        {{400804}, QT_TRANSLATE_NOOP("Tabwarden", "The result is larger than Tableau will send in one reply.")},
        {{403003}, QT_TRANSLATE_NOOP("Tabwarden", "The default project cannot be deleted.")},
        {{403045},
         QT_TRANSLATE_NOOP("Tabwarden", "The account may not create a project there; it must be an administrator or a "
                                        "leader of the parent project.")},
        {{403069}, QT_TRANSLATE_NOOP("Tabwarden", "Only Tableau Server has this.")},
        {{403132},
         QT_TRANSLATE_NOOP("Tabwarden", "Tableau could not connect to the file's database. Give the database "
                                        "credentials, or skip the connection check.")},
        {{403133}, QT_TRANSLATE_NOOP("Tabwarden", "Only an administrator may read other users.")},
        {{403141},
         QT_TRANSLATE_NOOP("Tabwarden",
                           "The account may not change this data source, or not in the project that it is in.")},
        {{403157},
         QT_TRANSLATE_NOOP("Tabwarden",
                           "This feature is switched off for the site, or the site has no licence for it.")},
        {{403166},
         QT_TRANSLATE_NOOP("Tabwarden", "The owner already has a custom view of that name. Rename one of the two.")},
        {{403180}, QT_TRANSLATE_NOOP("Tabwarden", "The item has no extract, so there is nothing to refresh.")},
        {{403800}, QT_TRANSLATE_NOOP("Tabwarden", "Grant the account the API Access capability on that data source.")},
        {{404000},
         QT_TRANSLATE_NOOP("Tabwarden", "The site was not found. Check its name in the connection's settings.")},
        {{404001, 404003, 405000},
         QT_TRANSLATE_NOOP("Tabwarden", "This version of Tableau may not support this request. On the command line, "
                                        "`doctor` lists what it supports.")},
        {{404007},
         QT_TRANSLATE_NOOP("Tabwarden", "The tag has already been removed, or contains a character that prevents "
                                        "removing it through Tableau's API.")},
        {{404934}, QT_TRANSLATE_NOOP("Tabwarden", "The data source lacks a field that was asked for.")},
        {{409000}, QT_TRANSLATE_NOOP("Tabwarden", "The user is on the site already; sync to see them.")},
        {{409003}, QT_TRANSLATE_NOOP("Tabwarden", "The user still owns content. Transfer it to another owner first.")},
        {{409004}, QT_TRANSLATE_NOOP("Tabwarden", "Tableau does not accept one of the values.")},
        {{409005}, QT_TRANSLATE_NOOP("Tabwarden", "The Guest user cannot be added.")},
        {{409006}, QT_TRANSLATE_NOOP("Tabwarden", "Choose another name, or another parent project.")},
        {{409009, 409120},
         QT_TRANSLATE_NOOP("Tabwarden", "The name is taken, perhaps in another letter case. Choose another.")},
        {{409011}, QT_TRANSLATE_NOOP("Tabwarden", "The user is in the group already.")},
        {{409093}, QT_TRANSLATE_NOOP("Tabwarden", "A refresh of this item is queued already.")}};
    const auto found = std::ranges::find_if(advice, [code](const auto& each) { return each.first.contains(code); });
    return found == advice.end() ? QString() : Tr::tr(found->second);
}

QString gatewayAdvice(int status, const QByteArray& body) {
    const QString opening = Tr::tr("That is not Tableau's own answer: something in front of Tableau, such as a gateway "
                                   "or firewall, refused the request.");
    if (status == 413) {
        return opening + ' ' + Tr::tr("Ask the gateway's administrator to allow larger requests.");
    }
    if (body.toLower().contains("certificate")) {
        return opening + ' ' +
               Tr::tr("It seems to want a client certificate; give one in the connection's settings. On the command "
                      "line, you can set TABWARDEN_CLIENT_CERTIFICATE instead.");
    }
    return opening + ' ' +
           Tr::tr("Check your VPN, or ask the gateway's administrator to let requests to /api/ through.");
}

QString adviceFor(int status, const Said& said, const QByteArray& body) {
    if (QString advice = adviceForCode(said.code); !advice.isEmpty()) {
        return advice;
    }
    if (status >= 500) {
        return Tr::tr("The server or its gateway has a problem; try again later.");
    }
    if (said.code == 0 && said.text.isEmpty() && status != 429) {
        return gatewayAdvice(status, body);
    }
    if (status == 403) {
        return Tr::tr("Check that the account is a site administrator and that the feature is enabled.");
    }
    return status == 404 ? Tr::tr("The item may have been deleted; sync and look again.") : QString();
}

Fault faultOf(int status) {
    if (status == 429) {
        return Fault::Throttled;
    }
    return status >= 500 || status == 408 ? Fault::ServerError : Fault::Refused;
}

} // namespace

Error refusalOf(int status, const QByteArray& body, const Redactor& redactor) {
    const QByteArray start = body.left(maxBodyBytes);
    const Said said = readBody(start);
    // Secrets are removed before the text is shortened, since shortening could leave half of one.
    QString text = redactor(said.text).simplified().left(500);
    if (!text.isEmpty() && !text.endsWith('.')) {
        text += '.';
    }
    const QString opening = said.code != 0 ? Tr::tr("Tableau error %1.").arg(said.code)
                                           : Tr::tr("The server answered HTTP %1.").arg(status);
    return {faultOf(status), joinSentences({opening, text, adviceFor(status, said, start)}), status, said.code, start};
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
