#include "services/mail/smtp.h"

#include "services/core/async.h"
#include "services/core/loopback.h"
#include "services/core/text.h"

#include <curl/curl.h>

namespace tw {
namespace {

constexpr long secondsToConnect = 30;
constexpr long secondsForAMail = 180;

/// What libcurl's callbacks share about one mail.
struct Submission {
    QByteArray unsent;
    std::function<void()> beforeContent;
    std::stop_token stop;
    bool hasBegun = false;
    QString lastReply;
    std::exception_ptr failure;
};

size_t giveContent(char* buffer, size_t size, size_t count, void* data) {
    auto& submission = *static_cast<Submission*>(data);
    try {
        if (!submission.hasBegun && submission.beforeContent) {
            submission.beforeContent();
        }
    } catch (...) {
        submission.failure = std::current_exception();
        return CURL_READFUNC_ABORT;
    }
    submission.hasBegun = true;
    const QByteArray part = submission.unsent.left(qsizetype(size) * qsizetype(count));
    std::ranges::copy(part, buffer);
    submission.unsent.remove(0, part.size());
    return size_t(part.size());
}

size_t noteReply(char* line, size_t size, size_t count, void* data) {
    // Not the answer to QUIT, which follows a refusal.
    if (const QString reply = QString::fromUtf8(line, qsizetype(size) * qsizetype(count)).simplified();
        !reply.startsWith("221")) {
        static_cast<Submission*>(data)->lastReply = reply;
    }
    return size * count;
}

int askToStop(void* data, curl_off_t /*toGet*/, curl_off_t /*got*/, curl_off_t /*toSend*/, curl_off_t /*sent*/) {
    const auto& submission = *static_cast<Submission*>(data);
    // A mail that has begun is seen to its end, or its fate would be unknown.
    return submission.stop.stop_requested() && !submission.hasBegun ? 1 : 0;
}

QString adviceFor(CURLcode code, bool usesOAuth) {
    switch (code) {
    case CURLE_LOGIN_DENIED:
        return usesOAuth ? Tr::tr("The mail server refused the token. Check that the server accepts OAuth, and that "
                                  "the application may send as that user.")
                         : Tr::tr("The mail server refused the credentials. Check the user and password. Microsoft 365 "
                                  "needs OAuth instead.");
    case CURLE_USE_SSL_FAILED:
        return Tr::tr("The mail server does not offer encryption (STARTTLS), so nothing was sent to it. Try port 587, "
                      "or smtps://.");
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
        return Tr::tr("The mail server's certificate is not trusted. Check the server's name, or give the CA file of "
                      "the authority that issued the certificate.");
    default:
        return Tr::tr("The mail server could not be used (%1). Check its address, and try again.")
            .arg(curl_easy_strerror(code));
    }
}

} // namespace

SmtpClient::SmtpClient(MailServer server) : m_server(std::move(server)), m_handle(curl_easy_init(), curl_easy_cleanup) {
    validate(m_server);
    CURL* curl = m_handle.get();
    const QUrl& address = m_server.address;
    curl_easy_setopt(curl, CURLOPT_URL, address.toEncoded(QUrl::RemovePath | QUrl::RemoveQuery).constData());
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "smtp,smtps");
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, secondsToConnect);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, secondsForAMail);
    curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(curl, CURLOPT_MAIL_FROM, ('<' + m_server.from + '>').toLatin1().constData());
    curl_easy_setopt(curl, CURLOPT_USE_SSL, long(CURLUSESSL_ALL));
    // Otherwise Windows refuses a private authority that publishes no list of revoked certificates.
    curl_easy_setopt(curl, CURLOPT_SSL_OPTIONS, long(CURLSSLOPT_REVOKE_BEST_EFFORT));
    if (address.scheme() == "smtp" && isOnThisComputer(address)) {
        // It may speak plainly, so a certificate of its own making is no worse.
        curl_easy_setopt(curl, CURLOPT_USE_SSL, long(CURLUSESSL_TRY));
        curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);
        curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, 0L);
    }
    if (!m_server.caFile.isEmpty()) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, m_server.caFile.toUtf8().constData());
    }
    if (!m_server.user.isEmpty()) {
        curl_easy_setopt(curl, CURLOPT_USERNAME, m_server.user.toUtf8().constData());
    }
    m_redactor.add(m_server.password);
    if (m_server.usesOAuth()) {
        curl_easy_setopt(curl, CURLOPT_LOGIN_OPTIONS, "AUTH=XOAUTH2");
    } else if (!m_server.user.isEmpty()) {
        curl_easy_setopt(curl, CURLOPT_PASSWORD, m_server.password.toUtf8().constData());
        // As AUTH LOGIN and AUTH PLAIN send it, which a refusal may quote.
        const QByteArray password = m_server.password.toUtf8();
        m_redactor.add(password.toBase64());
        m_redactor.add(('\0' + m_server.user.toUtf8() + '\0' + password).toBase64());
    }
    curl_easy_setopt(curl, CURLOPT_READFUNCTION, giveContent);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, askToStop);
}

void SmtpClient::renewToken(const std::stop_token& stop) {
    if (!m_server.usesOAuth() || !m_token.life.hasExpired() || !m_lastingProblem.isEmpty()) {
        return;
    }
    try {
        m_token = askForMailToken(m_server, stop);
    } catch (const Error& error) {
        throwIfStopped(stop);
        m_lastingProblem = error.message();
        return;
    }
    m_redactor.add(m_token.text);
    m_redactor.add(("user=" + m_server.user + "\1auth=Bearer " + m_token.text + "\1\1").toUtf8().toBase64());
    curl_easy_setopt(m_handle.get(), CURLOPT_XOAUTH2_BEARER, m_token.text.toUtf8().constData());
}

SmtpClient::Result SmtpClient::send(const Mail& mail, const std::function<void()>& beforeContent,
                                    const std::stop_token& stop) {
    using Fate = Result::Fate;
    renewToken(stop);
    if (!m_lastingProblem.isEmpty()) {
        return {Fate::NotAccepted, m_lastingProblem};
    }
    Submission submission{encodeMail(mail, MailForm::Sent), beforeContent, stop};
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> recipients(
        curl_slist_append(nullptr, ('<' + mail.to + '>').toLatin1().constData()), curl_slist_free_all);
    CURL* curl = m_handle.get();
    curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients.get());
    for (const CURLoption option : {CURLOPT_READDATA, CURLOPT_HEADERDATA, CURLOPT_XFERINFODATA}) {
        curl_easy_setopt(curl, option, &submission);
    }
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, noteReply);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    const CURLcode code = curl_easy_perform(curl);
    // The connection outlives the submission, and its last words must not reach that.
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, nullptr);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, nullptr);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 1L);
    if (submission.failure) {
        std::rethrow_exception(submission.failure);
    }
    if (code == CURLE_OK) {
        return {};
    }
    if (code == CURLE_ABORTED_BY_CALLBACK) {
        throw Error(Fault::Cancelled, Tr::tr("Sending was stopped."));
    }
    const bool isRefusal = submission.lastReply.startsWith('4') || submission.lastReply.startsWith('5');
    const QString reply = m_redactor(submission.lastReply).left(400);
    if (isRefusal && (code == CURLE_SEND_ERROR || submission.hasBegun)) {
        return {Fate::NotAccepted, Tr::tr("The mail server refused the message: %1").arg(reply)};
    }
    if (submission.hasBegun) {
        return {
            Fate::Unknown,
            Tr::tr(
                "The message was sent, but the mail server did not answer, so it may or may not have been delivered.")};
    }
    m_lastingProblem = joinSentences(
        {adviceFor(code, m_server.usesOAuth()), isRefusal ? Tr::tr("The server said: %1").arg(reply) : QString()});
    return {Fate::NotAccepted, m_lastingProblem};
}

} // namespace tw
