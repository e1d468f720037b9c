#include "services/exports/datasink.h"

#include "services/core/text.h"

#include <QRegularExpression>

namespace tw {

DataSink::DataSink(const ViewExport& what, std::function<void()> onRestart, OnRow onRow)
    : m_maxRows(what.maxRows), m_onProgress(what.onProgress), m_onRestart(std::move(onRestart)),
      m_onRow(std::move(onRow)) {}

void DataSink::restart() {
    m_start.clear();
    m_reader.reset();
    m_data = {};
    m_digest = 0;
    m_endsInLineBreak = true;
    m_onRestart();
}

bool DataSink::take(const QByteArray& bytes) {
    constexpr qsizetype sampleBytes = 32 << 10;
    const bool wantsMore = m_reader ? m_reader->feed(bytes) : (m_start += bytes).size() < sampleBytes || startReading();
    if (m_onProgress) {
        m_onProgress(m_data.rowCount);
    }
    return wantsMore;
}

QByteArray DataSink::finish() {
    if (!m_reader) {
        startReading();
    }
    const QByteArray rest = m_reader->finish();
    return m_data.truncated ? QByteArray() : rest;
}

bool DataSink::startReading() {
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
                     CsvReader::Spaces::Keep, separatorOfTable(m_start));
    return m_reader->feed(std::exchange(m_start, {}));
}

bool DataSink::takeRow(const QStringList& cells, const QByteArray& bytes) {
    if (m_data.header.isEmpty()) {
        m_data.header = cells;
    } else if (m_data.rowCount == m_maxRows) {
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
        m_digest += qHash(cells.join(QChar::Null));
    }
    m_endsInLineBreak = bytes.endsWith('\n') || bytes.endsWith('\r');
    m_onRow(cells, bytes);
    return true;
}

} // namespace tw
