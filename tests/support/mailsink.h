#pragma once

#include "services/mail/mailserver.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace tw::test {

/// Debian's aiosmtpd on loopback, which asks for a login. See mailsink.py.
class MailSink {
public:
    enum class Tls { StartTls, None };

    explicit MailSink(Tls tls = Tls::StartTls);
    ~MailSink();
    Q_DISABLE_COPY_MOVE(MailSink)

    /// By a name that Tabwarden does not take for this computer, though libcurl knows that it is.
    MailServer server() const;
    void addTo(QProcessEnvironment& environment) const;
    void behave(const QJsonObject& byAddress) const;
    /// Waits until it has stopped answering somebody.
    void waitForStall() const;
    QJsonArray mail() const;
    /// Sorted.
    QStringList recipients() const;

    /// The .eml files of a folder, as Python reads them.
    static QJsonArray readDrafts(const QString& folder);

private:
    QTemporaryDir m_folder;
    QProcess m_process;
    int m_port = 0;
};

} // namespace tw::test
