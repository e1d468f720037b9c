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

/// Sends mails over one connection. Unless the server is on this computer, it requires TLS with a trusted certificate.
class SmtpClient {
public:
    struct Result {
        enum class Fate {
            Accepted,
            NotAccepted,
            Unknown, ///< The whole mail was sent, but the server did not answer.
        };
        Fate fate = Fate::Accepted;
        QString problem;
    };

    /// Throws Fault::BadInput unless the server is valid.
    explicit SmtpClient(MailServer server);

    const MailServer& server() const { return m_server; }

    /// Blocks, so call it on a worker thread, for one mail at a time. `beforeContent` is called once the server has
    /// accepted the addresses; until then the mail cannot have arrived. After a failure that would affect every mail,
    /// such as a wrong password, later calls fail in the same way without trying.
    Result send(const Mail& mail, const std::function<void()>& beforeContent, const std::stop_token& stop);

private:
    /// Gets a new token if OAuth is used and the last one has expired.
    void renewToken(const std::stop_token& stop);

    MailServer m_server;
    MailToken m_token;
    Redactor m_redactor;
    /// The libcurl handle.
    std::shared_ptr<void> m_handle;
    QString m_lastingProblem;
};

} // namespace tw
