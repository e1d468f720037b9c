#pragma once

#include "services/cache/database.h"

#include <QFile>

namespace tw::cli {

/// On Windows, makes the standard streams carry UTF-8 and bytes as they are. Call it before anything is printed.
void prepareConsole();

enum class Format { Table, Csv, Json };

/// Throws Fault::BadInput.
Format parseFormat(const QString& name);

/// Prints rows on stdout as they come; a table waits for the last, to know its widths.
class RowPrinter {
public:
    /// A table shows only `briefKeys`, if there are any, with the name first.
    RowPrinter(Format format, QStringList keys, const QStringList& briefKeys = {});
    void print(const QVariantList& values);
    /// Throws if stdout could not be written.
    void finish();

private:
    void printTable();

    Format m_format;
    QStringList m_keys;
    QList<qsizetype> m_brief;
    QList<QStringList> m_lines;
    QFile m_out;
    bool m_isFirst = true;
};

void printRows(Format format, const Table& table, const QStringList& briefKeys = {});

/// One row; as a table, a line for each key.
void printOne(Format format, const QStringList& keys, const QVariantList& values);

/// One row of a log that has no end: a JSON object, a CSV line, or plain text.
void printLine(Format format, const QStringList& keys, const QVariantList& values);
/// On stdout, as they are.
void printBytes(const QByteArray& bytes);

/// A line on stderr.
void say(const QString& message);
/// From now on, each such line starts with this.
void sayAbout(const QString& prefix);

/// Rewrites one line on stderr, if that is a terminal. Empty text clears it.
void showProgress(const QString& text);

void showBytes(qint64 done, qint64 total);
bool isTerminal(FILE* stream);

} // namespace tw::cli
