#include "tests/support/nginx.h"

#include "tests/support/listener.h"
#include "tests/support/suite.h"

#include <QStandardPaths>

namespace tw::test {
namespace {

QString nginxProgram() {
    return QStandardPaths::findExecutable("nginx", {"/usr/sbin", "/usr/local/bin", "/usr/bin"});
}

} // namespace

void makeCertificate(const QString& stem, const QString& subject, int days) {
    // In two steps, since only the second takes a life that has ended.
    const QList<QStringList> steps{{"req", "-new", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                                    "-subj", "/CN=" + stem.section('/', -1), "-addext", "subjectAltName=" + subject,
                                    "-keyout", stem + ".key", "-out", stem + ".csr"},
                                   {"x509", "-req", "-in", stem + ".csr", "-key", stem + ".key", "-copy_extensions",
                                    "copy", "-days", QString::number(days), "-out", stem + ".pem"}};
    for (const QStringList& arguments : steps) {
        if (QProcess::execute("openssl", arguments) != 0) {
            throw std::runtime_error("openssl made no certificate.");
        }
    }
}

bool Nginx::isInstalled() {
    return !nginxProgram().isEmpty();
}

Nginx::Nginx(const QUrl& upstream, const QString& directives) : m_port(Listener().serverPort()) {
    makeCertificate(m_folder.filePath("server"));
    const QString settings = R"(
        daemon off; master_process off; pid nginx.pid;
        events {}
        http {
            client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp;
            scgi_temp_path temp;
            log_format statuses $status; access_log statuses.log statuses;
            limit_req_zone $binary_remote_addr zone=pace:1m rate=25r/s;
            server {
                listen 127.0.0.1:%1 ssl; ssl_certificate server.pem; ssl_certificate_key server.key;
                %2
                location / { proxy_pass %3; }
            }
        })";
    writeFile(m_folder.filePath("nginx.conf"),
              settings.arg(QString::number(m_port), directives, upstream.toString()).toUtf8());
    m_process.start(nginxProgram(), {"-p", m_folder.path(), "-c", "nginx.conf", "-e", "errors.log"});
    if (!QTest::qWaitFor([this] { return QFile::exists(m_folder.filePath("nginx.pid")); }, 30'000)) {
        throw std::runtime_error("nginx did not start: " + m_process.readAllStandardError().toStdString());
    }
}

Nginx::~Nginx() {
    m_process.kill();
    m_process.waitForFinished();
}

qsizetype Nginx::answered(int status) const {
    return readFile(m_folder.filePath("statuses.log")).count(QByteArray::number(status));
}

} // namespace tw::test
