#include "tests/support/cli.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace tw::test {

QJsonArray Ran::rows() const {
    return QJsonDocument::fromJson(out).array();
}

QStringList Ran::column(const QString& key) const {
    QStringList values;
    for (const QJsonValue row : rows()) {
        values << row[key].toVariant().toString();
    }
    return values;
}

Cli::Cli(const Rig& rig) : options{"--cache", rig.cachePath(), "--format", "json"} {
    for (const QString& name : environment.keys().filter(QRegularExpression("^TABWARDEN_"))) {
        environment.remove(name);
    }
    environment.insert("TABWARDEN_HOME", rig.folder.path());
    environment.insert("TABWARDEN_SERVER", rig.connection.server.toString());
    environment.insert("TABWARDEN_SITE", rig.connection.site);
    environment.insert("TABWARDEN_TOKEN_NAME", rig.connection.tokenName);
    environment.insert("TABWARDEN_TOKEN_SECRET", rig.secrets.signIn);
}

std::unique_ptr<QProcess> Cli::start(const QStringList& arguments) const {
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(environment);
    process->start(CLI_PATH, options + arguments);
    return process;
}

Ran Cli::run(const QStringList& arguments, const QByteArray& input) const {
    const std::unique_ptr<QProcess> process = start(arguments);
    process->write(input);
    process->closeWriteChannel();
    const bool ended = process->waitForFinished(120'000) && process->exitStatus() == QProcess::NormalExit;
    return {ended ? process->exitCode() : -1, process->readAllStandardOutput(),
            QString::fromUtf8(process->readAllStandardError())};
}

} // namespace tw::test
