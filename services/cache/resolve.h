#pragma once

#include "services/cache/query.h"

namespace tw {

/// Finds items of one stream by id, name or path, with one pass over the stream however many texts there are.
class Resolver {
public:
    Resolver() = default;
    Resolver(Database& database, const Stream& stream, const QStringList& texts);

    const Stream& stream() const { return *m_stream; }
    /// For one of those texts. Null if nothing fits. Throws Fault::BadInput if it is empty or, naming the candidates,
    /// if several items fit.
    Record find(const QString& text) const;

private:
    void scan(Database& database, const QMultiHash<QString, QString>& textsByFolded);

    const Stream* m_stream = nullptr;
    /// By text, the rows that fit it best.
    QHash<QString, QList<qint64>> m_rows;
    QHash<RowKey, Record> m_records;
};

/// `Resolver::find` for a single text.
Record resolve(Database& database, const Stream& stream, const QString& idOrName);

} // namespace tw
