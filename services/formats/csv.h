#pragma once

#include <QByteArray>
#include <QStringList>

#include <functional>
#include <memory>
#include <optional>

struct csv_parser; // NOLINT(readability-identifier-naming): libcsv's own name.

namespace tw {

/// Without it Excel reads a file in the system's legacy code page.
constexpr const char* utf8Mark = "\xEF\xBB\xBF";

/// Puts ' before a cell that a spreadsheet would run as a formula. Numbers such as -9.5% stay as they are.
QString guardCell(const QString& cell);
/// Takes that mark off again.
QString unguardCell(const QString& cell);

/// One line of guarded, comma-separated UTF-8, ending in CRLF.
QByteArray csvLine(const QStringList& cells);

/// For a table that a program wrote, from its first lines: the one of comma, semicolon and tab that gives every row as
/// many cells as the header. A heading can hold the others.
char separatorOfTable(const QByteArray& start);

/// Reads UTF-8 CSV as it arrives. Unless it is given the separator, its first line decides among comma, semicolon and
/// tab. Empty lines are passed over.
class CsvReader {
public:
    static constexpr qsizetype maxRowBytes = 16 << 20;

    /// Gets each row's cells and the bytes that they came in, and returns false to stop.
    using OnRow = std::function<bool(const QStringList& cells, const QByteArray& bytes)>;

    enum class Spaces {
        Keep,
        Trim, ///< Those outside quotes, as in a file that a person has typed.
    };

    explicit CsvReader(OnRow onRow, Spaces spaces = Spaces::Keep, std::optional<char> separator = {});
    ~CsvReader();
    Q_DISABLE_COPY_MOVE(CsvReader)

    /// Returns false once stopped. Throws Fault::OverLimit.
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
