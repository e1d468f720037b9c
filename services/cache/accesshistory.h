#pragma once

#include "services/cache/query.h"

namespace tw {

/// Notes in the record what a row held before it changes, if access depends on it. Unlike the history that people
/// read, this also has what the cache forgets and first learns, so that undoing it gives the cache of an earlier day.
class AccessHistory {
public:
    explicit AccessHistory(Database& database) : m_database(database) {}

    /// Those that access depends on.
    static QStringList columnsOf(Kind kind);

    void beforeAdding(const Record& record);
    /// Or removing it.
    void beforeChanging(const RowKey& key);
    /// For an item's own list, which was not known until now.
    void beforeLearning(const Stream& stream, const QString& parentId);
    void beforeForgetting(const Stream& stream, const QString& parentId);

private:
    bool covers(const Stream& stream);
    void noteRows(const Stream& stream, const QString& condition, const QVariant& argument);
    void note(const Stream& stream, const QVariant& parentId, const QString& id, const QVariant& was);

    Database& m_database;
    std::optional<bool> m_hasBegun;
};

/// Empty until permissions have been synced.
QString accessHistoryStart(Database& database);
/// Does nothing if it has begun, or cannot yet.
void beginAccessHistory(Database& database);
/// The number of the last entry before that time.
qint64 accessHistoryMark(Database& database, const QString& time);

} // namespace tw
