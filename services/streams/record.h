#pragma once

#include "services/streams/stream.h"

#include <QVariant>

namespace tw {

/// Names an item without holding it.
struct ItemRef {
    const Stream* stream = nullptr;
    QString id;

    bool isNull() const { return stream == nullptr; }
    bool operator==(const ItemRef&) const = default;
};

/// One row of a stream. Computed columns are null until it has been through the cache.
class Record {
public:
    Record() = default;
    explicit Record(const Stream& stream) : m_stream(&stream), m_values(stream.columns.size()) {}

    bool isNull() const { return m_stream == nullptr; }
    const Stream& stream() const { return *m_stream; }
    ItemRef ref() const { return {m_stream, id()}; }

    const QVariantList& values() const { return m_values; }
    QVariantList values(const QStringList& keys) const {
        QVariantList chosen;
        for (const QString& key : keys) {
            chosen << value(key);
        }
        return chosen;
    }
    /// Null also if the stream has no such column.
    QVariant value(const QString& key) const { return isNull() ? QVariant() : m_values.value(m_stream->indexOf(key)); }
    QString text(const QString& key) const { return value(key).toString(); }
    QString id() const { return text("id"); }
    QString name() const { return text("name"); }
    QStringList tags() const { return value("tags").toStringList(); }

    void set(qsizetype index, QVariant value) { m_values[index] = std::move(value); }
    void set(const QString& key, QVariant value) { set(m_stream->indexOf(key), std::move(value)); }

private:
    const Stream* m_stream = nullptr;
    QVariantList m_values;
};

inline QStringList idsOf(const QList<Record>& items) {
    QStringList ids;
    std::ranges::transform(items, std::back_inserter(ids), &Record::id);
    return ids;
}

/// A value as plain text, as in a CSV cell: empty for unknown, lists joined with "|".
inline QString plainText(const QVariant& value) {
    return value.typeId() == QMetaType::QStringList ? value.toStringList().join('|') : value.toString();
}

} // namespace tw
