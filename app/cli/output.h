#pragma once

#include "services/cache/database.h"

#include <QFile>

namespace tw::cli {

/// On Windows, sets the standard streams to UTF-8 and binary mode. Call it before anything is printed.
void prepareConsole();

enum class Format { Table, Csv, Json };

/// Throws Fault::BadInput.
Format parseFormat(const QString& name);

/// Prints rows on stdout as they come. The table format waits for the last row, to know the column widths.
class RowPrinter {
public:
    /// A table shows only `briefKeys`, if there are any, with the name first.
    RowPrinter(Format format, const Columns& columns, const QStringList& briefKeys = {});
    void print(const QVariantList& values);
    /// Throws if stdout could not be written.
    void finish();

private:
    void printTable();

    Format m_format;
    QStringList m_keys;
    QByteArrayList m_jsonKeys;
    QStringList m_labels;
    QList<qsizetype> m_brief;
    QList<QStringList> m_lines;
    QFile m_out;
    bool m_isFirst = true;
};

void printRows(Format format, const Table& table, const QStringList& briefKeys = {});

/// Prints one row. The table format shows it as a line for each key.
void printOne(Format format, const QStringList& keys, const QVariantList& values);

/// Prints one row of an endless log: a JSON object, a CSV line, or plain text.
void printLine(Format format, const QStringList& keys, const QVariantList& values);
/// Writes the bytes to stdout unchanged.
void printBytes(const QByteArray& bytes);

/// Prints a line on stderr.
void say(const QString& message);
/// Sets a prefix for every later line that `say` prints.
void sayAbout(const QString& prefix);

/// Rewrites one line on stderr, if that is a terminal. Empty text clears it.
void showProgress(const QString& text);

void showBytes(qint64 done, qint64 total);
bool isTerminal(FILE* stream);

} // namespace tw::cli
