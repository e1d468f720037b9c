#include "services/mail/mailtoken.h"

#include "services/core/error.h"
#include "services/core/loopback.h"
#include "services/core/redactor.h"
#include "services/core/text.h"

#include <QJsonDocument>
#include <QUrlQuery>

#include <curl/curl.h>

namespace tw {
namespace {

constexpr long secondsForAToken = 60;
constexpr qsizetype largestTokenReply = 1 << 20;

size_t takeTokenReply(char* bytes, size_t size, size_t count, void* data) {
    auto& reply = *static_cast<QByteArray*>(data);
    reply.append(bytes, qsizetype(size) * qsizetype(count));
    return reply.size() > largestTokenReply ? 0 : size * count;
}

int stopAskingForToken(void* data, curl_off_t /*toGet*/, curl_off_t /*got*/, curl_off_t /*toSend*/,
                       curl_off_t /*sent*/) {
    return static_cast<std::stop_token*>(data)->stop_requested() ? 1 : 0;
}

} // namespace

MailToken askForMailToken(const MailServer& server, std::stop_token stop) {
    const QString scope = QUrlQuery(server.tokenAddress).queryItemValue("scope", QUrl::FullyDecoded);
    const QByteArray form = "grant_type=client_credentials&client_id=" + QUrl::toPercentEncoding(server.clientId) +
                            "&client_secret=" + QUrl::toPercentEncoding(server.password) + "&scope=" +
                            QUrl::toPercentEncoding(scope.isEmpty() ? "https://outlook.office365.com/.default" : scope);
    QByteArray reply;
    const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl_easy_init(), curl_easy_cleanup);
    CURL* curl = handle.get();
    curl_easy_setopt(curl, CURLOPT_URL, server.tokenAddress.toEncoded(QUrl::RemoveQuery).constData());
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    if (isOnThisComputer(server.tokenAddress)) {
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    }
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, secondsForAToken);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, form.constData());
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, takeTokenReply);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, stopAskingForToken);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &stop);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    const CURLcode code = curl_easy_perform(curl);
    if (code == CURLE_ABORTED_BY_CALLBACK) {
        throw Error(Fault::Cancelled, Tr::tr("Sending was stopped."));
    }
    if (code != CURLE_OK) {
        throw Error(
            Fault::Unreachable,
            Tr::tr("Could not request an OAuth token for the mail server (%1). Check the token address, and try again.")
                .arg(curl_easy_strerror(code)));
    }
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    const QJsonDocument json = QJsonDocument::fromJson(reply);
    const QString token = json["access_token"].toString();
    if (status != 200 || token.isEmpty()) {
        Redactor redactor;
        redactor.add(server.password);
        const QString reason =
            redactor(json["error_description"].toString(json["error"].toString())).simplified().left(400);
        throw Error(Fault::SignInRefused, Tr::tr("The token address returned no token (HTTP %1). Check the address, "
                                                 "the client id and the client secret. %2")
                                              .arg(QString::number(status), reason)
                                              .trimmed());
    }
    // Some services give the number as text.
    return {token, QDeadlineTimer(std::chrono::seconds(json["expires_in"].toVariant().toInt() * 4 / 5))};
}

} // namespace tw
