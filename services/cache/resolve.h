#pragma once

#include "services/cache/query.h"

namespace tw {

/// Finds items of one stream by id, name or path, with one pass over the stream however many texts there are.
class Resolver {
public:
    Resolver() = default;
    Resolver(Database& database, const Stream& stream, const QStringList& texts);

    const Stream& stream() const { return *m_stream; }
    /// The item that matches one of the constructor's texts, or null if none does. Throws Fault::BadInput if the text
    /// is empty, or if several items match; the message then lists them.
    Record find(const QString& text) const;

private:
    void scan(Database& database, const QMultiHash<QString, QString>& textsByFolded);

    const Stream* m_stream = nullptr;
    /// For each text, the rows that match it best.
    QHash<QString, QList<qint64>> m_rows;
    QHash<RowKey, Record> m_records;
};

/// `Resolver::find` for a single text.
Record resolve(Database& database, const Stream& stream, const QString& idOrName);

} // namespace tw
