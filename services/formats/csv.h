#pragma once

#include <QByteArray>
#include <QStringList>

#include <functional>
#include <memory>
#include <optional>

struct csv_parser; // NOLINT(readability-identifier-naming): libcsv's own name.

namespace tw {

/// The byte order mark. Without it, Excel reads a file in the system's legacy code page.
constexpr const char* utf8Mark = "\xEF\xBB\xBF";

/// Puts ' before a cell that a spreadsheet would run as a formula. Numbers such as -9.5% stay as they are.
QString guardCell(const QString& cell);
/// Removes the ' that `guardCell` added.
QString unguardCell(const QString& cell);

/// One line of guarded, comma-separated UTF-8, ending in CRLF.
QByteArray csvLine(const QStringList& cells);

/// Guesses the separator of a machine-written table from its first lines: whichever of comma, semicolon and tab gives
/// every row as many cells as the header. A heading may contain the other two.
char separatorOfTable(const QByteArray& start);
/// How much of a table that needs.
constexpr qsizetype separatorSampleBytes = 32 << 10;

/// Reads UTF-8 CSV as it arrives. If no separator is given, the first line decides among comma, semicolon and tab.
/// Empty lines are skipped.
class CsvReader {
public:
    static constexpr qsizetype maxRowBytes = 16 << 20;

    /// Receives each row's cells and its raw bytes. Returns false to stop reading.
    using OnRow = std::function<bool(const QStringList& cells, const QByteArray& bytes)>;

    enum class Spaces {
        Keep,
        Trim, ///< Trims spaces outside quotes, for a file that was typed by hand.
    };

    explicit CsvReader(OnRow onRow, Spaces spaces = Spaces::Keep, std::optional<char> separator = {});
    ~CsvReader();
    Q_DISABLE_COPY_MOVE(CsvReader)

    /// Returns false once `onRow` has stopped the reader. Throws Fault::OverLimit if a row is too long.
    bool feed(const QByteArray& bytes);
    /// Returns the bytes after the last row. Throws Fault::Malformed if the data ends inside quotes.
    QByteArray finish();

private:
    void parseLine(QByteArrayView line);
    static void onCell(void* text, size_t size, void* self);
    static void onRowEnd(int terminator, void* self);

    OnRow m_onRow;
    std::optional<char> m_separator;
    std::unique_ptr<csv_parser> m_parser;
    QByteArray m_unparsed;
    QByteArray m_rowBytes;
    QStringList m_cells;
    QList<QStringList> m_rows;
    bool m_started = false;
    bool m_ending = false;
    bool m_stopped = false;
};

} // namespace tw
