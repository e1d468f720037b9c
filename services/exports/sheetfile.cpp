#include "services/exports/sheetfile.h"

#include "services/core/async.h"
#include "services/core/text.h"
#include "services/formats/csv.h"

#include <QFile>

namespace tw {
namespace {

Error unreadableSheet(const QString& path) {
    return {Fault::Storage,
            Tr::tr("Cannot read the view's data in %1. The file has been removed or changed.").arg(path)};
}

std::unique_ptr<QFile> openSheet(const QString& path) {
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadOnly)) {
        throw unreadableSheet(path);
    }
    return file;
}

} // namespace

SheetFile::SheetFile(QString path, const std::stop_token& stop, const std::function<void(const QStringList&)>& onRow)
    : m_path(std::move(path)), m_separator(separatorOfTable(openSheet(m_path)->read(separatorSampleBytes))) {
    QList<MarkVotes> votes;
    read(
        [&](const QStringList& cells, const QByteArray& bytes) {
            m_ends << m_ends.value(m_ends.size() - 1) + bytes.size();
            if (m_ends.size() == 1) {
                m_header = cells;
                m_columns.resize(cells.size());
                votes.resize(cells.size());
                return;
            }
            for (qsizetype column = 0; column < cells.size(); ++column) {
                if (votes[column].take(cells[column])) {
                    m_columns[column].takeNumber(cells[column]);
                } else if (!cells[column].isEmpty()) {
                    ++m_columns[column].texts;
                }
            }
            if (onRow) {
                onRow(cells);
            }
        },
        stop);
    MarkVotes all;
    std::ranges::for_each(votes, [&all](const MarkVotes& each) { all.add(each); });
    for (qsizetype column = 0; column < votes.size(); ++column) {
        m_columns[column].decimalMark = votes[column].mark(all.mark(m_separator == ';' ? u',' : QChar()));
    }
}

void SheetFile::ColumnFacts::takeNumber(const QString& cell) {
    ++numbers;
    if (codeLength >= 0) {
        const bool isBare = std::ranges::all_of(cell, [](QChar each) { return each.isDigit(); });
        codeLength = isBare && (codeLength == 0 || codeLength == cell.size()) ? cell.size() : -1;
        holdsYears = holdsYears && cell.size() == 4 && cell >= u"1900" && cell <= u"2100";
        codes += qHash(cell);
    }
}

bool SheetFile::holdsSameCodes(qsizetype column, const SheetFile& other, qsizetype otherColumn) const {
    const ColumnFacts& own = m_columns[column];
    const ColumnFacts& theirs = other.m_columns[otherColumn];
    return own.codeLength >= 4 && theirs.codeLength >= 4 &&
           (own.codes == theirs.codes || (own.holdsYears && theirs.holdsYears));
}

void SheetFile::read(const std::function<void(const QStringList&, const QByteArray&)>& onLine,
                     const std::stop_token& stop) const {
    CsvReader reader(
        [&](const QStringList& cells, const QByteArray& bytes) {
            if (!m_header.isEmpty() && cells.size() != m_header.size()) {
                throw unreadableSheet(m_path);
            }
            onLine(cells, bytes);
            return true;
        },
        CsvReader::Spaces::Keep, m_separator);
    for (const std::unique_ptr<QFile> file = openSheet(m_path); !file->atEnd();) {
        throwIfStopped(stop);
        const QByteArray bytes = file->read(1 << 18);
        if (bytes.isEmpty()) {
            throw unreadableSheet(m_path);
        }
        reader.feed(bytes);
    }
    reader.finish();
}

void SheetFile::forEachRow(const OnRow& onRow, const std::stop_token& stop) const {
    qint64 row = -2;
    read(
        [&](const QStringList& cells, const QByteArray&) {
            if (++row >= 0) {
                onRow(cells, row);
            }
        },
        stop);
}

QList<QStringList> SheetFile::rowsAt(const QList<qint64>& rows) const {
    QList<QStringList> found;
    CsvReader reader(
        [&found](const QStringList& cells, const QByteArray&) {
            found << cells;
            return true;
        },
        CsvReader::Spaces::Keep, m_separator);
    const std::unique_ptr<QFile> file = openSheet(m_path);
    for (const qint64 row : rows) {
        file->seek(m_ends[row]);
        reader.feed(file->read(m_ends[row + 1] - m_ends[row]) + '\n');
    }
    if (found.size() != rows.size()) {
        throw unreadableSheet(m_path);
    }
    return found;
}

} // namespace tw
