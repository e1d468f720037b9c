#pragma once

#include <QException>
#include <QString>

#include <chrono>
#include <optional>

namespace tw {

enum class Fault {
    BadInput, ///< The user's input is wrong; nothing was changed.
    Cancelled,
    Unreachable, ///< No connection was made, so nothing was sent.
    Tls,
    NotTableau,
    SignInRefused,
    WrongSite,
    SessionTaken,
    MissingScope,
    ReadOnly,
    Unavailable, ///< The site has the feature switched off.
    Throttled,
    Redirected,
    Refused,     ///< Tableau answered with a 4xx status.
    ServerError, ///< A 5xx status.
    Broken,      ///< The connection dropped or the reply was cut short.
    TimedOut,
    Malformed, ///< A reply that cannot be read.
    OverLimit, ///< A reply past a limit of size or nesting.
    Storage,
    Damaged,
    Busy, ///< Another process holds the lock.
    Keychain,
    Conflict,   ///< Someone else changed something that a step depends on.
    NotCurrent, ///< Current data is required, but Tableau could not be asked for it.
    Internal,   ///< A bug in Tabwarden, or too little memory.
};

/// The exception for every failure: a Fault to branch on, and a message that gives the cause and the next step.
class Error : public QException {
public:
    Error(Fault fault, QString message, int status = 0, int code = 0, QByteArray body = {})
        : m_fault(fault), m_message(std::move(message)), m_utf8(m_message.toUtf8()), m_status(status), m_code(code),
          m_body(std::move(body)) {}

    Fault fault() const { return m_fault; }
    const QString& message() const { return m_message; }
    Error withMessage(const QString& message) const {
        Error error = *this;
        error.m_message = message;
        error.m_utf8 = message.toUtf8();
        return error;
    }
    /// The HTTP status, or 0.
    int status() const { return m_status; }
    /// Tableau's six-digit error code, or 0.
    int code() const { return m_code; }
    /// The start of the reply that refused the request. Never show it to the user: it may echo a secret.
    const QByteArray& body() const { return m_body; }

    /// How long the server asked the client to wait before trying again, if it did.
    std::optional<std::chrono::milliseconds> retryAfter() const { return m_retryAfter; }
    void setRetryAfter(std::optional<std::chrono::milliseconds> wait) { m_retryAfter = wait; }

    /// True for a 4xx status without a Tableau error code, which suggests that a gateway or proxy refused the request.
    bool isGatewayRefusal() const { return m_status / 100 == 4 && m_code == 0; }
    /// True if a gateway in front of Tableau reported that it is overloaded. The request then has usually not reached
    /// Tableau.
    bool isGatewayBusy() const { return m_status == 503 && m_code == 0; }

    /// True if a retry may succeed. A write that failed in this way may still have taken effect.
    bool isTransient() const {
        return m_fault == Fault::ServerError || m_fault == Fault::Broken || m_fault == Fault::TimedOut ||
               m_fault == Fault::Malformed;
    }

    /// Tableau itself said that the item does not exist. 404000 is about the site, not the item.
    bool isGone() const { return m_status == 404 && m_code > 404000; }

    /// The site has this feature switched off.
    bool isFeatureOff() const { return m_fault == Fault::Unavailable || m_code == 403157; }

    const char* what() const noexcept override { return m_utf8.constData(); }
    void raise() const override { throw *this; }
    Error* clone() const override { return new Error(*this); }

private:
    Fault m_fault;
    QString m_message;
    QByteArray m_utf8;
    int m_status;
    int m_code;
    QByteArray m_body;
    std::optional<std::chrono::milliseconds> m_retryAfter;
};

/// Converts any exception to an Error whose message can be shown to the user.
Error errorFrom(const std::exception& exception);

} // namespace tw
