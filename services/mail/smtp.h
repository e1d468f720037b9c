#pragma once

#include "services/core/error.h"
#include "services/core/redactor.h"
#include "services/mail/mailserver.h"
#include "services/mail/mailtoken.h"
#include "services/mail/message.h"

#include <functional>
#include <memory>
#include <stop_token>

namespace tw {

/// Sends mails over one connection. Off loopback it insists on TLS, with a certificate that is trusted.
class SmtpClient {
public:
    struct Result {
        enum class Fate {
            Accepted,
            NotAccepted,
            Unknown, ///< All of it went out, and no answer came.
        };
        Fate fate = Fate::Accepted;
        QString problem;
    };

    /// Throws Fault::BadInput unless the server is valid.
    explicit SmtpClient(MailServer server);

    const MailServer& server() const { return m_server; }

    /// Blocks, so it is for a worker thread, one at a time. `beforeContent` is called once the server has taken the
    /// addresses; until then the mail cannot have arrived. After a failure that is not about one mail, such as a wrong
    /// login, later mails fail alike without a try.
    Result send(const Mail& mail, const std::function<void()>& beforeContent, const std::stop_token& stop);

private:
    /// Where OAuth is used and the last token is old.
    void renewToken(const std::stop_token& stop);

    MailServer m_server;
    MailToken m_token;
    Redactor m_redactor;
    /// libcurl's.
    std::shared_ptr<void> m_handle;
    QString m_lastingProblem;
};

} // namespace tw
