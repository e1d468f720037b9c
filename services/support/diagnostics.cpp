#include "services/support/diagnostics.h"

#include "services/cache/status.h"
#include "services/profiles/profiles.h"

#include <QRegularExpression>
#include <QSslSocket>
#include <QSysInfo>

namespace tw {

QString describeProgram() {
    return QString("Tabwarden %1\n%2 (%3)\nQt %4, %5\n")
        .arg(TABWARDEN_VERSION, QSysInfo::prettyProductName(), QSysInfo::currentCpuArchitecture(), qVersion(),
             QSslSocket::supportsSsl() ? QSslSocket::sslLibraryVersionString() : "no TLS");
}

QString describeSite(Database& database, const Connection& connection) {
    static const QRegularExpression code(R"((?<=error )\d{6}|HTTP \d{3}|(?<=\()[A-Z]+_[A-Z_]+(?=\)))");
    const SiteSettings settings = siteSettings(database);
    QString text =
        QString("SQLite %1, mirror format %2, record format %3\nTableau %4 %5, API %6, by %7 over %8%9\n")
            .arg(database.value("SELECT sqlite_version()").toString(),
                 database.value("PRAGMA mirror.user_version").toString(),
                 database.value("PRAGMA user_version").toString(),
                 isCloudHost(connection.server)
                     ? "Cloud"
                     : settings.value("deployment", "(not known before a full sync)").toString(),
                 settings["product_version"].toString(), settings["api_version"].toString(),
                 methodName(connection.method), connection.server.scheme(), connection.readOnly ? ", read-only" : "");
    for (const StreamStatus& status : allStatuses(database)) {
        text += QString("%1: %2, %3 rows, %4 %5")
                    .arg(status.stream->name, stateName(status.state), QString::number(status.rows), status.syncedAt,
                         code.match(status.detail).captured())
                    .trimmed() +
                '\n';
    }
    return text;
}

} // namespace tw
