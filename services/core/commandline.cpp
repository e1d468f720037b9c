#include "services/core/commandline.h"

#include <QRegularExpression>

namespace tw {
namespace {

QString shellWord(QString word) {
    static const QRegularExpression plain(R"(\A[\w./:=-]+\z)");
    if (word.contains(plain)) {
        return word;
    }
#ifdef Q_OS_WIN
    return '\'' + word.replace(QRegularExpression("(['‘’‚‛])"), "\\1\\1") + '\'';
#else
    return '\'' + word.replace('\'', R"('\'')") + '\'';
#endif
}

} // namespace

CommandLine& CommandLine::addFlag(const QString& name, bool wanted) {
    if (wanted) {
        options.append({name});
    }
    return *this;
}

CommandLine& CommandLine::addOption(const QString& name, const QString& value) {
    if (!value.isEmpty()) {
        options.append({name, value});
    }
    return *this;
}

QStringList CommandLine::words() const {
    QStringList named;
    for (const QStringList& option : options) {
        named << (option.value(1).startsWith('-') ? QStringList{option.join('=')} : option);
    }
    const bool looksLikeOption =
        std::ranges::any_of(arguments, [](const QString& each) { return each.startsWith('-'); });
    return command.split(' ') + (looksLikeOption ? named + QStringList{"--"} + arguments : arguments + named);
}

QString shellText(const QList<CommandLine>& commands) {
    QStringList lines;
    for (const CommandLine& command : commands) {
        QStringList words{"tabwarden-cli"};
        std::ranges::transform(command.words(), std::back_inserter(words), shellWord);
        lines << words.join(' ');
    }
    return lines.join(" &&\n");
}

} // namespace tw
