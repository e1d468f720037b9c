#include "tests/support/mailsink.h"

#include "tests/support/nginx.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

const QString systemPython = "/usr/bin/python3";
const QString sinkScript = SOURCE_DIR "/tests/support/mailsink.py";

} // namespace

MailSink::MailSink(Tls tls) {
    makeCertificate(m_folder.filePath("server"), "DNS:mail.localhost");
    behave({});
    writeFile(m_folder.filePath("mail.jsonl"), {});
    m_process.start(systemPython, {sinkScript, m_folder.path(), tls == Tls::None ? "plain" : "starttls"});
    while (!m_process.canReadLine() && m_process.waitForReadyRead(60'000)) {
    }
    m_port = m_process.readLine().trimmed().toInt();
    if (m_port == 0) {
        throw std::runtime_error("aiosmtpd did not start: " + m_process.readAllStandardError().toStdString());
    }
}

MailSink::~MailSink() {
    m_process.kill();
    m_process.waitForFinished();
}

MailServer MailSink::server() const {
    return {QString("smtp://mail.localhost:%1").arg(m_port), "steward@example.com", "mailer", "mail p@ssword",
            m_folder.filePath("server.pem")};
}

void MailSink::addTo(QProcessEnvironment& environment) const {
    const MailServer own = server();
    environment.insert("TABWARDEN_SMTP", own.address.toString());
    environment.insert("TABWARDEN_MAIL_FROM", own.from);
    environment.insert("TABWARDEN_SMTP_USER", own.user);
    environment.insert("TABWARDEN_SMTP_PASSWORD", own.password);
    environment.insert("TABWARDEN_SMTP_CA_FILE", own.caFile);
}

void MailSink::behave(const QJsonObject& byAddress) const {
    QFile::remove(m_folder.filePath("stalled"));
    writeFile(m_folder.filePath("behaviour.json"), QJsonDocument(byAddress).toJson());
}

void MailSink::waitForStall() const {
    if (!QTest::qWaitFor([this] { return QFile::exists(m_folder.filePath("stalled")); }, 120'000)) {
        throw std::runtime_error("No mail came to the address that stalls.");
    }
}

QJsonArray MailSink::mail() const {
    return QJsonDocument::fromJson('[' + readFile(m_folder.filePath("mail.jsonl")).trimmed().replace('\n', ',') + ']')
        .array();
}

QStringList MailSink::recipients() const {
    QStringList addresses;
    for (const QJsonValue each : mail()) {
        addresses << each["envelope"].toVariant().toStringList();
    }
    addresses.sort();
    return addresses;
}

QJsonArray MailSink::readDrafts(const QString& folder) {
    QProcess reader;
    reader.setWorkingDirectory(folder);
    reader.start(systemPython, QStringList{sinkScript, "--read"} + QDir(folder).entryList({"*.eml"}));
    reader.waitForFinished(60'000);
    if (reader.exitCode() != 0) {
        throw std::runtime_error("A draft cannot be read: " + reader.readAllStandardError().toStdString());
    }
    return QJsonDocument::fromJson(reader.readAllStandardOutput()).array();
}

} // namespace tw::test
