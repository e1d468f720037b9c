#pragma once

#include "services/cache/query.h"

namespace tw {

/// Saves a row's old values in the record file before the row changes, if access depends on it. Unlike the history of
/// site changes, it also logs when the cache first reads or forgets a list, so that replaying it backwards gives the
/// cache of an earlier day.
class AccessHistory {
public:
    explicit AccessHistory(Database& database) : m_database(database) {}

    /// The columns of this kind that access depends on.
    static QStringList columnsOf(Kind kind);

    void beforeAdding(const Record& record);
    /// Call it before changing or removing a row.
    void beforeChanging(const RowKey& key);
    /// Call it before storing an item's child list for the first time.
    void beforeLearning(const Stream& stream, const QString& parentId);
    void beforeForgetting(const Stream& stream, const QString& parentId);

private:
    bool covers(const Stream& stream);
    void noteRows(const Stream& stream, const QString& condition, const QVariant& argument);
    void note(const Stream& stream, const QVariant& parentId, const QString& id, const QVariant& was);

    Database& m_database;
    std::optional<bool> m_hasBegun;
};

/// When the access history began. Empty until permissions have been synced.
QString accessHistoryStart(Database& database);
/// Starts the access history. Does nothing if it has already begun, or if users and permissions have not been synced
/// yet.
void beginAccessHistory(Database& database);
/// The number of the last entry before that time.
qint64 accessHistoryMark(Database& database, const QString& time);

} // namespace tw
