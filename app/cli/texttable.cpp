#include "app/cli/texttable.h"

#include "services/core/text.h"
#include "services/core/widths.h"

#include <numeric>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#else
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace tw::cli {
namespace {

constexpr int gap = 2;
/// Without a width to fit, a longer cell pushes the rest of its row to the right.
constexpr int widestPaddedCell = 48;
constexpr int narrowestWrappedCell = 20;

/// An id is for copying, so it is whole or absent.
bool isId(const QString& key) {
    return key == "id" || key.endsWith("_id");
}

QStringList wrapped(QString text, int width) {
    QStringList lines;
    while (text.size() > width) {
        const qsizetype space = text.lastIndexOf(' ', width);
        const qsizetype cut = space > 0 ? space : width + (text[width].isLowSurrogate() ? 1 : 0);
        lines << text.left(cut);
        text = text.mid(cut).trimmed();
    }
    return lines << text;
}

/// 0 for a column that is left out.
QList<int> fittedWidths(const QStringList& keys, QList<int> wanted, int width) {
    QList<int> widths;
    for (qsizetype column = 0; column < keys.size(); ++column) {
        widths << (isId(keys[column]) ? wanted[column] : std::min(wanted[column], narrowestWrappedCell));
    }
    const auto room = [&] { return width - gap * int(widths.size() - widths.count(0) - 1); };
    const auto leaveOutFromTheRight = [&](const std::function<bool(const QString&)>& mayGo) {
        for (qsizetype column = keys.size() - 1; column > 0; --column) {
            if (mayGo(keys[column]) && std::reduce(widths.begin(), widths.end()) > room()) {
                widths[column] = wanted[column] = 0;
            }
        }
    };
    leaveOutFromTheRight([](const QString& key) { return key == "id"; });
    leaveOutFromTheRight([](const QString&) { return true; });
    shareRoom(widths, wanted, room());
    return widths;
}

QStringList linesOfRow(const QStringList& row, const QList<int>& widths, bool wraps) {
    QList<QStringList> cells;
    qsizetype height = 1;
    for (qsizetype column = 0; column < row.size(); ++column) {
        cells << (wraps && widths[column] > 0 ? wrapped(row[column], widths[column]) : QStringList{row[column]});
        height = std::max(height, cells.last().size());
    }
    QStringList lines;
    for (qsizetype line = 0; line < height; ++line) {
        QStringList parts;
        for (qsizetype column = 0; column < row.size(); ++column) {
            if (widths[column] > 0) {
                parts << cells[column].value(line).leftJustified(widths[column]);
            }
        }
        QString& text = lines.emplace_back(parts.join(QString(gap, ' ')));
        while (text.endsWith(' ')) {
            text.chop(1);
        }
    }
    return lines;
}

} // namespace

std::optional<int> outputWidth() {
    if (const int columns = qEnvironmentVariableIntValue("COLUMNS"); columns > 0) {
        return columns;
    }
#ifdef Q_OS_WIN
    CONSOLE_SCREEN_BUFFER_INFO console{};
    const bool isKnown = GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &console) != 0;
    return isKnown ? std::optional<int>(console.srWindow.Right - console.srWindow.Left) : std::nullopt;
#else
    winsize size{};
    const bool isKnown = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return isKnown ? std::optional<int>(size.ws_col) : std::nullopt;
#endif
}

QStringList layOutTable(const QStringList& keys, const QStringList& labels, QList<QStringList> rows,
                        std::optional<int> width) {
    rows.prepend(labels);
    QList<int> widths(keys.size(), 1);
    for (const QStringList& row : std::as_const(rows)) {
        for (qsizetype column = 0; column < row.size(); ++column) {
            widths[column] =
                std::max(widths[column], std::min(int(row[column].size()), width.value_or(widestPaddedCell)));
        }
    }
    if (width) {
        widths = fittedWidths(keys, widths, *width);
    }
    QStringList lines;
    for (const QStringList& row : std::as_const(rows)) {
        lines << linesOfRow(row, widths, width.has_value());
    }
    QStringList leftOut;
    for (qsizetype column = 0; column < keys.size(); ++column) {
        if (widths[column] == 0) {
            leftOut << labels[column];
        }
    }
    if (width && !leftOut.isEmpty()) {
        lines << wrapped(Tr::tr("No room for: %1. --format csv has every column.").arg(leftOut.join(", ")), *width);
    }
    return lines;
}

} // namespace tw::cli
