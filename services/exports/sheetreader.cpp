#include "services/exports/sheetreader.h"

#include "services/core/text.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace tw {

SheetReader::SheetReader(ViewExport what, SheetTarget target, qsizetype number, const QString& name)
    : m_what(std::move(what)), m_target(std::move(target)), m_data{name} {
    for (const ViewFilter& filter : std::as_const(m_what.filters)) {
        if (std::ranges::count(m_data.filters, filter.field, &FilterWatch::field) == 0) {
            m_data.filters.emplace_back(filter.field, m_what.filters);
        }
    }
    if (m_target.pathOf) {
        m_data.path = m_target.pathOf(number, name);
        m_data.file = std::make_shared<WholeFile>(m_data.path, m_target.purpose);
        m_data.file->write(
            m_what.format == ViewFormat::Json ? "[" : (m_what.raw || !m_what.hasByteOrderMark ? "" : utf8Mark));
    }
}

bool SheetReader::take(const QByteArray& bytes) {
    const bool wantsMore =
        !m_data.truncated &&
        (m_reader ? m_reader->feed(bytes) : (m_start += bytes).size() < separatorSampleBytes || startReading());
    if (m_what.onProgress) {
        m_what.onProgress(m_data.rowCount);
    }
    return wantsMore;
}

SheetData SheetReader::finish() {
    if (!m_reader) {
        startReading();
    }
    const QByteArray rest = m_reader->finish();
    if (m_data.file) {
        m_data.file->write(m_what.format == ViewFormat::Json ? "\n]\n" : (m_what.raw && !m_data.truncated ? rest : ""));
    }
    return m_data;
}

bool SheetReader::startReading() {
    static const QRegularExpression document(R"(\A\x{FEFF}?\s*(<(\?xml|tsResponse|!DOCTYPE|html)|\{\s*"))",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression code(R"(\b[45]\d{5}\b)");
    if (const QString text = QString::fromUtf8(m_start.left(1000)); text.contains(document)) {
        const QString found = code.match(text).captured();
        throw Error(Fault::Malformed,
                    joinSentences({Tr::tr("Tableau sent a message instead of the view's data. Try again."),
                                   found.isEmpty() ? QString() : Tr::tr("(Tableau error %1.)").arg(found)}));
    }
    m_reader.emplace([this](const QStringList& cells, const QByteArray& bytes) { return takeRow(cells, bytes); },
                     CsvReader::Spaces::Keep, separatorOfTable(m_start.left(separatorSampleBytes)));
    return m_reader->feed(std::exchange(m_start, {}));
}

bool SheetReader::takeRow(const QStringList& cells, const QByteArray& bytes) {
    const bool isHeader = m_data.header.isEmpty();
    if (isHeader) {
        m_data.header = cells;
    } else if (m_data.rowCount == m_what.maxRows) {
        m_data.truncated = true;
        return false;
    } else if (cells.size() != m_data.header.size()) {
        throw Error(Fault::Malformed,
                    Tr::tr("Row %L1 of the view's data has %L2 of its %L3 columns, so the data was cut short or "
                           "garbled. Try again.")
                        .arg(m_data.rowCount + 1)
                        .arg(cells.size())
                        .arg(m_data.header.size()));
    } else {
        ++m_data.rowCount;
        m_data.digest += qHash(cells.join(QChar::Null));
    }
    m_data.endsInLineBreak = bytes.endsWith('\n') || bytes.endsWith('\r');
    std::ranges::for_each(m_data.filters, [&cells](FilterWatch& filter) { filter.take(cells); });
    if (m_data.file) {
        write(cells, bytes, isHeader);
    }
    if (m_target.onRow && !isHeader) {
        m_target.onRow(m_data, cells);
    }
    return true;
}

void SheetReader::write(const QStringList& cells, const QByteArray& bytes, bool isHeader) {
    if (m_what.format != ViewFormat::Json) {
        m_data.file->write(m_what.raw ? bytes : csvLine(cells));
    } else if (isHeader) {
        QSet<QString> taken(cells.begin(), cells.end());
        QHash<QString, int> copies;
        for (const QString& heading : cells) {
            QString key = heading;
            for (int& copy = ++copies[heading];
                 copy > 1 && taken.contains(key = QString("%1 (%2)").arg(heading, QString::number(copy))); ++copy) {
            }
            taken << key;
            m_jsonKeys << key;
        }
    } else {
        QJsonObject row;
        for (qsizetype index = 0; index < cells.size(); ++index) {
            row[m_jsonKeys[index]] = cells[index];
        }
        m_data.file->write((m_data.rowCount == 1 ? "\n" : ",\n") + QJsonDocument(row).toJson(QJsonDocument::Compact));
    }
}

} // namespace tw
