#pragma once

#include "services/exports/viewexport.h"
#include "services/formats/csv.h"

namespace tw {

/// Reads a view's data as it arrives, and makes sure that it is a whole table.
class DataSink : public Sink {
public:
    /// Is given the header and then each row, with the bytes that it came in.
    using OnRow = std::function<void(const QStringList& cells, const QByteArray& bytes)>;

    DataSink(const ViewExport& what, std::function<void()> onRestart, OnRow onRow);

    void restart() override;
    bool take(const QByteArray& bytes) override;
    /// Returns the bytes after the last row. Throws Fault::Malformed if the reply is no whole table.
    QByteArray finish();

    const ViewData& data() const { return m_data; }
    /// The same for the same rows in any order.
    size_t digest() const { return m_digest; }
    /// Tableau ends every row with a line break, so the last may have been cut short if it has none.
    bool endsInLineBreak() const { return m_endsInLineBreak; }

private:
    bool startReading();
    bool takeRow(const QStringList& cells, const QByteArray& bytes);

    std::optional<qint64> m_maxRows;
    std::function<void(qint64)> m_onProgress;
    std::function<void()> m_onRestart;
    OnRow m_onRow;
    /// Until there is enough to tell the separator by.
    QByteArray m_start;
    std::optional<CsvReader> m_reader;
    ViewData m_data;
    size_t m_digest = 0;
    bool m_endsInLineBreak = true;
};

} // namespace tw
