#pragma once

#include "services/exports/viewexport.h"
#include "services/formats/csv.h"

namespace tw {

/// Reads a view's data as it arrives, and makes sure that it is a whole table.
class DataSink : public Sink {
public:
    /// Called with the header and then with each row, together with its raw bytes.
    using OnRow = std::function<void(const QStringList& cells, const QByteArray& bytes)>;

    DataSink(const ViewExport& what, std::function<void()> onRestart, OnRow onRow);

    void restart() override;
    bool take(const QByteArray& bytes) override;
    /// Returns the bytes after the last row. Throws Fault::Malformed if the reply is not a complete table.
    QByteArray finish();

    const ViewData& data() const { return m_data; }
    /// A hash of the rows that does not depend on their order.
    size_t digest() const { return m_digest; }
    /// Tableau ends every row with a line break, so a last row without one may have been cut short.
    bool endsInLineBreak() const { return m_endsInLineBreak; }

private:
    bool startReading();
    bool takeRow(const QStringList& cells, const QByteArray& bytes);

    std::optional<qint64> m_maxRows;
    std::function<void(qint64)> m_onProgress;
    std::function<void()> m_onRestart;
    OnRow m_onRow;
    /// Buffers the first bytes, until there are enough to detect the separator.
    QByteArray m_start;
    std::optional<CsvReader> m_reader;
    ViewData m_data;
    size_t m_digest = 0;
    bool m_endsInLineBreak = true;
};

} // namespace tw
