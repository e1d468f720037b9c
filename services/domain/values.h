#pragma once

#include "services/domain/record.h"

#include <QMap>

namespace tw {

/// Some columns of one item, as the text that Tableau takes. A flag is "true" or "false".
class Values {
public:
    Values() = default;
    Values(std::initializer_list<std::pair<Field<QString>, QString>> values);
    /// Those of these columns that the item's kind has.
    static Values of(const Record& item, const QStringList& keys);

    bool isEmpty() const { return m_texts.isEmpty(); }
    QStringList keys() const { return m_texts.keys(); }
    bool has(const QString& key) const { return m_texts.contains(key); }
    /// Empty if it is not among them.
    QString operator[](const QString& key) const { return m_texts.value(key); }
    QString valueOr(const QString& key, const QString& other) const { return m_texts.value(key, other); }

    Values& set(const QString& key, const QString& text);
    Values& setFlag(Field<bool> key, bool on) { return set(key, on ? "true" : "false"); }
    void remove(const QString& key) { m_texts.remove(key); }
    void merge(const Values& other) { m_texts.insert(other.m_texts); }

    /// The keys whose value the item does not have.
    QStringList differingFrom(const Record& item) const;
    Record appliedTo(Record item) const;

    // A misspelt key would give an empty value. Use a constant of field.h.
    bool has(const char* key) const = delete;
    QString operator[](const char* key) const = delete;
    Values& set(const char* key, const QString& text) = delete;

private:
    QMap<QString, QString> m_texts;
};

/// The columns of this kind that an edit can set.
QStringList editableColumns(Kind kind);
/// Those, and what can be set only by publishing: a flow's name and description.
QStringList describingColumns(Kind kind);
/// The column that holds the project that an item of this kind is in.
Field<QString> placeColumn(Kind kind);
/// The value of its `version` column, also for a record that has not been through the cache.
QString versionOf(const Record& item);

} // namespace tw
