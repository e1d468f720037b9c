#pragma once

#include "services/domain/stream.h"

#include <QVariant>

#include <optional>

namespace tw {

/// A reference to an item. A child, such as a connection or a group member, also refers to its parent, since the
/// child's id need not be unique on the site.
struct ItemRef {
    ItemRef() = default;
    ItemRef(const Stream* stream, QString id = {}) : stream(stream), id(std::move(id)) {}
    ItemRef(Kind kind, QString id) : ItemRef(&tw::stream(kind), std::move(id)) {}

    bool isNull() const { return stream == nullptr; }
    Kind kind() const { return stream->kind; }
    /// Null unless this is a child.
    ItemRef parent() const { return {parentStream, parentId}; }
    ItemRef child(Kind childKind, const QString& childId) const {
        ItemRef named(childKind, childId);
        named.parentStream = stream;
        named.parentId = id;
        return named;
    }
    bool operator==(const ItemRef&) const = default;

    const Stream* stream = nullptr;
    QString id;
    const Stream* parentStream = nullptr;
    QString parentId;
};

/// One row of a stream. Computed columns are null unless the record was read from the cache.
class Record {
public:
    Record() = default;
    explicit Record(const Stream& stream) : m_stream(&stream), m_values(stream.columns.size()) {}
    /// A record of which only the id and the name are known.
    Record(const ItemRef& item, const QString& name) : Record(*item.stream) {
        set(field::id, item.id);
        set(field::name, name);
    }

    bool isNull() const { return m_stream == nullptr; }
    const Stream& stream() const { return *m_stream; }
    Kind kind() const { return m_stream->kind; }
    ItemRef ref() const;

    // A value that is unknown, or that this kind does not have, is empty.
    QString operator[](Field<QString> key) const { return text(key); }
    QStringList operator[](Field<QStringList> key) const { return value(key).toStringList(); }
    template <typename T>
    std::optional<T> operator[](Field<T> key) const {
        const QVariant held = value(key);
        return held.isNull() ? std::nullopt : std::optional(held.value<T>());
    }
    QString id() const { return text(field::id); }
    QString name() const { return text(field::name); }
    QStringList tags() const { return (*this)[field::tags]; }

    // Untyped access, for code that handles all columns in the same way.
    const QVariantList& values() const { return m_values; }
    QVariantList values(const QStringList& keys) const;
    QVariant value(const QString& key) const { return isNull() ? QVariant() : m_values.value(m_stream->indexOf(key)); }
    QString text(const QString& key) const { return value(key).toString(); }
    // Overloads that avoid making a QString of the key at each call.
    template <typename T>
    QVariant value(Field<T> key) const {
        return isNull() ? QVariant() : m_values.value(m_stream->indexOf(QLatin1String(key.key)));
    }
    template <typename T>
    QString text(Field<T> key) const {
        return value(key).toString();
    }
    void set(qsizetype index, QVariant value) { m_values[index] = std::move(value); }
    void set(const QString& key, QVariant value) { set(m_stream->indexOf(key), std::move(value)); }

    // Deleted, because a misspelt key would silently give an empty value. Use a constant from field.h.
    QVariant value(const char* key) const = delete;
    QString text(const char* key) const = delete;
    void set(const char* key, QVariant value) = delete;

private:
    const Stream* m_stream = nullptr;
    QVariantList m_values;
};

QStringList idsOf(const QList<Record>& items);
/// Names the items for a title: “Revenue” for one, or "12 workbooks" for several.
QString namesOf(const QList<Record>& items);

/// A user's full name, or else the name they sign in with.
QString personName(const Record& user);
/// A user's e-mail address, or else their name if that is one, as on Cloud. Empty if neither is.
QString mailAddressOf(const Record& user);

/// A value as plain text, as in a CSV cell: empty for unknown, lists joined with "|".
inline QString plainText(const QVariant& value) {
    return value.typeId() == QMetaType::QStringList ? value.toStringList().join('|') : value.toString();
}

} // namespace tw
