#include "app/demo/answers.h"
#include "app/desktop/rundemo.h"
#include "services/core/folders.h"
#include "services/core/log.h"
#include "services/core/reportingapplication.h"
#include "services/core/text.h"
#include "services/core/translation.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QStandardPaths>

using namespace tw;

namespace {

/// For what a slot throws: say so instead of ending.
void reportInWindow(const Error& error) {
    qCWarning(logApp).noquote() << error.message();
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (auto* window = qobject_cast<MainWindow*>(widget)) {
            window->report(Tone::Bad, error.message());
        }
    }
}

} // namespace

int main(int argc, char* argv[]) {
    const ReportingApplication<QApplication> application(argc, argv, reportInWindow);
    QApplication::setApplicationName("tabwarden");
    QApplication::setApplicationVersion(TABWARDEN_VERSION);
    QApplication::setDesktopFileName("io.tabwarden.Tabwarden");

    keepLog();
    installEnglish();
    installTranslation(
        QLocale(),
        QStandardPaths::locateAll(QStandardPaths::AppDataLocation, "translations", QStandardPaths::LocateDirectory)
            << ":/translations");

    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({{"demo", Tr::tr("Open the built-in demo site.")},
                       {"workbooks", Tr::tr("The number of workbooks in the demo site."), "N",
                        QString::number(demo::Options().workbooks)},
                       {"profile", Tr::tr("Open this profile instead of the last one used."), "NAME"}});
    parser.process(application);
    bool isNumber = false;
    const int workbooks = parser.value("workbooks").toInt(&isNumber);
    if (!isNumber || workbooks < 0 || workbooks > demo::maxWorkbooks) {
        qCritical("--workbooks takes a whole number from 0 to %d.", demo::maxWorkbooks);
        return 2;
    }

    QSettings settings(configFolder() + "/window.ini", QSettings::IniFormat);
    MainWindow window(Profiles::standard(), settings, [workbooks] { return runDemo(workbooks); });
    if (parser.isSet("demo")) {
        window.openDemo();
    } else {
        window.openSavedProfile(parser.value("profile"));
    }
    window.show();
    return QApplication::exec();
}
