#pragma once

#include "services/domain/record.h"

#include <QMap>

namespace tw {

/// Some columns of one item, as the text that Tableau takes. A flag is "true" or "false".
class Values {
public:
    Values() = default;
    Values(std::initializer_list<std::pair<Field<QString>, QString>> values);
    /// The item's values for these columns, skipping columns that its kind does not have.
    static Values of(const Record& item, const QStringList& keys);

    bool isEmpty() const { return m_texts.isEmpty(); }
    QStringList keys() const { return m_texts.keys(); }
    bool has(const QString& key) const { return m_texts.contains(key); }
    /// Empty if the key is not set.
    QString operator[](const QString& key) const { return m_texts.value(key); }
    QString valueOr(const QString& key, const QString& other) const { return m_texts.value(key, other); }

    Values& set(const QString& key, const QString& text);
    Values& setFlag(Field<bool> key, bool on) { return set(key, on ? "true" : "false"); }
    void remove(const QString& key) { m_texts.remove(key); }
    void merge(const Values& other) { m_texts.insert(other.m_texts); }

    /// The keys whose value here differs from the item's.
    QStringList differingFrom(const Record& item) const;
    Record appliedTo(Record item) const;

    // Deleted, because a misspelt key would silently give an empty value. Use a constant from field.h.
    bool has(const char* key) const = delete;
    QString operator[](const char* key) const = delete;
    Values& set(const char* key, const QString& text) = delete;

private:
    QMap<QString, QString> m_texts;
};

/// The columns of this kind that an edit can set.
QStringList editableColumns(Kind kind);
/// The editable columns, plus those that only publishing can set: a flow's name and description.
QStringList describingColumns(Kind kind);
/// The column that holds the id of the project that contains an item of this kind.
Field<QString> placeColumn(Kind kind);
/// Computes the item's `version` column. It also works for a record that was not read from the cache.
QString versionOf(const Record& item);

} // namespace tw
