#include "tests/support/suite.h"

#include "services/core/reportingapplication.h"
#include "services/core/translation.h"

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

QStringList& uncaughtErrors() {
    static QStringList all;
    return all;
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
    qputenv("TABWARDEN_HOME", home.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("TABWARDEN_TEST_PLATFORM", "offscreen").toUtf8());
    const tw::ReportingApplication<QApplication> application(
        argc, argv, [](const tw::Error& error) { tw::test::uncaughtErrors() << error.message(); });
    QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
    tw::installEnglish();

    QStringList arguments = QApplication::arguments();
    const auto make = tw::test::suites().value(arguments.size() > 1 ? arguments.takeAt(1) : QString());
    if (!make) {
        qCritical("Name a suite: %s", qPrintable(tw::test::suites().keys().join(' ')));
        return 2;
    }
    const std::unique_ptr<QObject> suite(make());
    int failures = 0;
    try {
        failures = QTest::qExec(suite.get(), arguments);
    } catch (const std::exception& error) {
        // Not every system prints it as the process ends.
        qFatal("A test threw: %s", error.what());
    }
    for (const QString& message : std::as_const(tw::test::uncaughtErrors())) {
        qCritical("A slot threw: %s", qPrintable(message));
    }
    return failures + int(tw::test::uncaughtErrors().size());
}
