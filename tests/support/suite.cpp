#include "tests/support/suite.h"

#include <QApplication>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QLocale>
#include <QTemporaryDir>

namespace tw::test {
namespace {

QMap<QString, std::function<QObject*()>>& suites() {
    static QMap<QString, std::function<QObject*()>> all;
    return all;
}

} // namespace

bool addSuite(const char* file, std::function<QObject*()> make) {
    suites()[QFileInfo(file).baseName()] = std::move(make);
    return true;
}

Error errorOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error;
    }
    throw std::logic_error("An error was expected, and none came.");
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error("Cannot read " + path.toStdString());
    }
    return file.readAll();
}

void writeFile(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
        throw std::runtime_error("Cannot write " + path.toStdString());
    }
}

std::optional<QByteArray> recorded(const QString& name) {
    const QDir folder(SOURCE_DIR "/../shared/tableau/recorded");
    return folder.exists() ? std::optional(readFile(folder.filePath(name))) : std::nullopt;
}

} // namespace tw::test

int main(int argc, char* argv[]) {
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("TABWARDEN_TEST_PLATFORM", "offscreen").toUtf8());
    const QApplication application(argc, argv);
    QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));

    QStringList arguments = QApplication::arguments();
    const auto make = tw::test::suites().value(arguments.size() > 1 ? arguments.takeAt(1) : QString());
    if (!make) {
        qCritical("Name a suite: %s", qPrintable(tw::test::suites().keys().join(' ')));
        return 2;
    }
    const std::unique_ptr<QObject> suite(make());
    return QTest::qExec(suite.get(), arguments);
}
