#include "app/cli/secretprompt.h"

#include "app/cli/output.h"

#include <QTextStream>

#ifdef Q_OS_WIN
#include <windows.h>
#else
#include <termios.h>
#endif

namespace tw::cli {
namespace {

void setEcho(bool on) {
#ifdef Q_OS_WIN
    DWORD mode = 0;
    GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
    SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), on ? mode | ENABLE_ECHO_INPUT : mode & ~ENABLE_ECHO_INPUT);
#else
    termios settings{};
    tcgetattr(fileno(stdin), &settings);
    settings.c_lflag = on ? settings.c_lflag | ECHO : settings.c_lflag & ~tcflag_t(ECHO);
    tcsetattr(fileno(stdin), TCSANOW, &settings);
#endif
}

} // namespace

QString readSecret(const QString& prompt) {
    static QTextStream input(stdin);
    if (!isTerminal(stdin)) {
        return input.readLine();
    }
    setEcho(false);
    say(prompt);
    QString line = input.readLine();
    setEcho(true);
    return line;
}

} // namespace tw::cli
