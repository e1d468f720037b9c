#include "app/cli/output.h"

#include "app/cli/texttable.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/formats/csv.h"
#include "services/transfer/tableexport.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace tw::cli {
namespace {

QStringList withNameFirst(QStringList keys) {
    for (const char* key : {"group_name", "user_name", "name", "site", "site_name"}) {
        if (keys.contains(key)) {
            keys.move(keys.indexOf(key), 0);
        }
    }
    return keys;
}

/// Server text must not move the cursor or recolour the terminal.
QString printable(QString text) {
    static const QRegularExpression control(R"([^\P{Cc}\n]|[\x{202A}-\x{202E}\x{2066}-\x{2069}])");
    return text.replace(control, " ");
}

QString& linePrefix() {
    static QString prefix;
    return prefix;
}

void checkOutput(bool flushed) {
    if (!flushed || std::ferror(stdout) != 0) {
        throw Error(Fault::Storage, Tr::tr("Cannot write the output. Check that the disk is not full."));
    }
}

QByteArray json(const QVariant& value) {
    if (!value.isValid()) {
        return "null";
    }
    return QJsonDocument(QJsonArray{QJsonValue::fromVariant(value)})
        .toJson(QJsonDocument::Compact)
        .sliced(1)
        .chopped(1);
}

QByteArrayList jsonKeys(const QStringList& keys) {
    QByteArrayList written;
    std::ranges::transform(keys, std::back_inserter(written),
                           [](const QString& key) -> QByteArray { return json(key) + ':'; });
    return written;
}

/// `keys` come from `jsonKeys`.
QByteArray jsonObject(const QByteArrayList& keys, const QVariantList& values) {
    QByteArray object = "{";
    for (qsizetype index = 0; index < keys.size(); ++index) {
        object.append(index == 0 ? "" : ",").append(keys[index]).append(json(values[index]));
    }
    return object + '}';
}

} // namespace

void prepareConsole() {
#ifdef Q_OS_WIN
    // In text mode, the CRLF of CSV would get a second CR.
    _setmode(fileno(stdout), _O_BINARY);
    _setmode(fileno(stdin), _O_BINARY);
    // The code pages are the console's, and would outlast this program.
    static const UINT output = GetConsoleOutputCP();
    static const UINT input = GetConsoleCP();
    std::atexit([] {
        std::fflush(nullptr);
        SetConsoleOutputCP(output);
        SetConsoleCP(input);
    });
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCP(CP_UTF8);
    if (DWORD mode = 0; GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0) {
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
#endif
}

Format parseFormat(const QString& name) {
    const qsizetype index = QStringList{"table", "csv", "json"}.indexOf(name.toLower());
    if (index < 0) {
        throw Error(Fault::BadInput, Tr::tr("--format takes table, csv or json, not %1.").arg(inQuotes(name)));
    }
    return Format(index);
}

RowPrinter::RowPrinter(Format format, const Columns& columns, const QStringList& briefKeys)
    : m_format(format), m_keys(columns.keys()), m_jsonKeys(jsonKeys(m_keys)) {
    for (const Column& column : columns) {
        const bool hasLabel = !column.label.isEmpty() && column.label != column.key;
        m_labels << (hasLabel ? column.label : sentenceCase(column.key));
    }
    showProgress({});
    checkOutput(m_out.open(stdout, QIODevice::WriteOnly));
    for (const QString& key : briefKeys.isEmpty() ? m_keys : withNameFirst(briefKeys)) {
        m_brief << (briefKeys.isEmpty() ? m_brief.size() : m_keys.indexOf(key));
    }
    if (m_format != Format::Table) {
        m_out.write(m_format == Format::Csv ? csvLine(m_keys) : "[");
    }
}

void RowPrinter::print(const QVariantList& values) {
    if (m_format == Format::Csv) {
        m_out.write(csvLine(values));
    } else if (m_format == Format::Json) {
        m_out.write((std::exchange(m_isFirst, false) ? "\n" : ",\n") + jsonObject(m_jsonKeys, values));
    } else {
        QStringList& line = m_lines.emplace_back();
        for (const qsizetype index : m_brief) {
            line << printable(plainText(values[index])).replace('\n', ' ');
        }
    }
}

void RowPrinter::finish() {
    if (m_format == Format::Json) {
        m_out.write(m_isFirst ? "]\n" : "\n]\n");
    } else if (m_format == Format::Table) {
        printTable();
    }
    checkOutput(m_out.flush());
}

void RowPrinter::printTable() {
    QStringList keys;
    QStringList header;
    for (const qsizetype index : std::as_const(m_brief)) {
        keys << printable(m_keys[index]);
        header << printable(m_labels[index]);
    }
    for (const QString& line : layOutTable(keys, header, std::move(m_lines), outputWidth())) {
        m_out.write(line.toUtf8() + '\n');
    }
}

void printRows(Format format, const Table& table, const QStringList& briefKeys) {
    RowPrinter printer(format, table.columns, briefKeys);
    for (const QVariantList& row : table.rows) {
        printer.print(row);
    }
    printer.finish();
}

void printOne(Format format, const QStringList& keys, const QVariantList& values) {
    Table table{keys, {values}};
    if (format == Format::Table) {
        table = {{"field", "value"}};
        for (qsizetype index = 0; index < keys.size(); ++index) {
            table.rows.append({keys[index], values[index]});
        }
    }
    printRows(format, table);
}

void printLine(Format format, const QStringList& keys, const QVariantList& values) {
    const QByteArray plain = printable(QVariant(values).toStringList().join("  ").simplified()).toUtf8();
    printBytes(format == Format::Csv ? csvLine(values)
                                     : (format == Format::Json ? jsonObject(jsonKeys(keys), values) : plain) + '\n');
}

void printBytes(const QByteArray& bytes) {
    showProgress({});
    std::fwrite(bytes.constData(), 1, bytes.size(), stdout);
    checkOutput(std::fflush(stdout) == 0);
}

void say(const QString& message) {
    if (!message.isEmpty()) {
        showProgress({});
        std::fprintf(stderr, "%s\n", qUtf8Printable(printable(linePrefix() + message)));
    }
}

void sayAbout(const QString& prefix) {
    linePrefix() = prefix;
}

void showProgress(const QString& text) {
    if (isTerminal(stderr)) {
        std::fprintf(stderr, "\r\033[K%s", qUtf8Printable(text));
    }
}

void showBytes(qint64 done, qint64 total) {
    showProgress(total > 0 ? Tr::tr("%L1 of %L2 MB").arg(done >> 20).arg(total >> 20)
                           : Tr::tr("%L1 MB").arg(done >> 20));
}

bool isTerminal(FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

} // namespace tw::cli
