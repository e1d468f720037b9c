#include "services/core/folders.h"

#include <QDir>
#include <QStandardPaths>

namespace tw {
namespace {

QString ownFolder(const QString& name, QStandardPaths::StandardLocation usual) {
    const QString home = qEnvironmentVariable("TABWARDEN_HOME");
    return home.isEmpty() ? QStandardPaths::writableLocation(usual)
                          : QDir(QDir::fromNativeSeparators(home)).absoluteFilePath(name);
}

} // namespace

QString configFolder() {
    return ownFolder("config", QStandardPaths::AppConfigLocation);
}

QString dataFolder() {
    return ownFolder("data", QStandardPaths::AppLocalDataLocation);
}

} // namespace tw
