#pragma once

#include "services/domain/stream.h"

#include <QVariant>

#include <optional>

class QSqlQuery;

namespace tw {

/// The current row of a query; valid only inside the callback that gets it.
class Row {
public:
    explicit Row(const QSqlQuery& query) : m_query(query) {}

    /// These read a value by its column's name. They throw Fault::Internal if the query has no such column.
    QVariant value(const char* name) const { return at(indexOf(name)); }
    QString text(const char* name) const { return value(name).toString(); }
    qint64 number(const char* name) const { return value(name).toLongLong(); }

    /// These read a value by position, for a query that was built from a list of columns.
    QVariant at(int index) const;
    QVariant at(int index, Type type) const;

    /// NULL is an empty text, 0 or false, unless T is a QVariant or a std::optional.
    template <typename T>
    T as(int index) const {
        if constexpr (std::is_same_v<T, QVariant>) {
            return at(index);
        } else if constexpr (requires {
                                 typename T::value_type;
                                 T(std::nullopt);
                             }) {
            const QVariant held = at(index);
            return held.isNull() ? T() : T(held.value<typename T::value_type>());
        } else if constexpr (std::is_same_v<T, QStringList>) {
            return at(index, Type::List).toStringList();
        } else if constexpr (std::is_same_v<T, QString>) {
            return at(index).toString();
        } else {
            return at(index).value<T>();
        }
    }

    /// Throws Fault::Internal unless the query has exactly that many columns.
    void requireWidth(int width) const;

private:
    int indexOf(const char* name) const;
    const QStringList& names() const;

    const QSqlQuery& m_query;
    mutable QStringList m_names;
};

} // namespace tw
