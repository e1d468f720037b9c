#pragma once

#include "services/formats/ziparchive.h"

#include <QStringList>

#include <functional>

namespace tw {

/// Reads the cells of a spreadsheet as text. A number is given as it is stored, so a date is a count of days. Every
/// failure is Fault::BadInput.
class XlsxReader {
public:
    /// The limit for each part of the file, when unpacked.
    static constexpr quint64 maxPartBytes = 400 << 20;
    static constexpr qsizetype maxSharedTextBytes = 100 << 20;

    /// Receives each row's number, counted from 1, and its cells. Returns false to stop reading.
    using OnRow = std::function<bool(qsizetype number, const QStringList& cells)>;

    explicit XlsxReader(const QString& path);

    /// The names of the tabs that are not hidden.
    const QStringList& sheetNames() const { return m_sheetNames; }
    void readSheet(qsizetype index, const OnRow& onRow) const;

private:
    class Part;

    void findSheets();
    void readSharedTexts(const QString& partName);

    ZipArchive m_archive;
    QStringList m_sheetNames;
    QStringList m_sheetParts;
    QByteArrayList m_sharedTexts;
};

} // namespace tw
