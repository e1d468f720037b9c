#pragma once

#include "services/domain/column.h"

namespace tw {

enum class Fetcher {
    List,     ///< One REST list.
    Whole,    ///< Calls of its own, which together give a short list.
    PerItem,  ///< One REST list for each item of other streams.
    Rules,    ///< One call for each item whose permissions can matter.
    Files,    ///< The file of each item of other streams.
    Alias,    ///< Answered from the rows of the stream it needs.
    Usage,    ///< Admin Insights or the usage statistics.
    Visits,   ///< The events in Admin Insights.
    Activity, ///< Cloud Manager's activity log.
    Lineage,  ///< The Metadata API.
    Part,     ///< Some of what the stream that it needs has fetched.
    None,     ///< Written by Tabwarden itself.
};

enum class Paging {
    Counted,   ///< Pages with a total.
    Uncounted, ///< Pages until a short one.
    None,      ///< Everything in one reply.
};

/// The description of one kind of record, from which it is fetched, stored, listed, filtered and exported.
struct Stream {
    Kind kind{};
    QString name; ///< As in the CLI and in SQL: "workbooks". By default, `streamName` of its kind.
    QString singular;
    QString plural;
    QString icon;
    QString table; ///< With its database: "mirror.workbooks_rows".

    Fetcher fetcher = Fetcher::List;
    Kinds needs;         ///< Streams that must be synced first; for PerItem, the parents.
    QString path;        ///< Below the site; for PerItem, below the parent item.
    QStringList element; ///< The way from the root of a reply to each row.
    Paging paging = Paging::Counted;
    QString fields; ///< Asked for if the server takes it, like `sort`.
    QString sort;
    QString flag;                 ///< A query parameter set to "true".
    QString sinceFilter;          ///< The filter key with which a quick sync asks for newer rows,
    QString sinceColumn;          ///< the column that it compares,
    QString openWhileNull;        ///< and, for a log, the column that is null while a row can still change.
    QString parentStamp;          ///< PerItem: the parent's column that changes when the list may have.
    bool alwaysRefetched = false; ///< PerItem: the stamp is too weak to skip an item, except in a quick sync.
    bool readableById = false;
    bool isListedInPart = false; ///< Some columns come only when a row is asked for by its id.
    bool mayBeAbsent = false;    ///< A site that does not have it answers 404.
    bool serverOnly = false;     ///< Lives outside the site's path, and only on Tableau Server.
    /// It takes a call for each of many items, so it waits for the other streams. Lineage, which leaves most of the
    /// queue idle, goes on beside it.
    bool runsLast = false;
    bool onDemand = false; ///< Synced only when asked for by name.
    bool isOptIn = false;  ///< The same, unless the connection has it switched on.
    bool keepsHistory = true;
    int minorApiVersion = 0; ///< The first 3.x that has it.
    int searchSlot = 0;      ///< Above 0 if the search index holds it. Stored in caches: never reuse one.

    Columns columns;

    bool isPerItem() const {
        return fetcher == Fetcher::PerItem || fetcher == Fetcher::Rules || fetcher == Fetcher::Files;
    }
    /// Of the table that holds its rows, without the database: "workbooks_rows".
    QString tableName() const;
    /// -1 if there is no such column.
    qsizetype indexOf(const QString& key) const { return columns.indexOf(key); }
    qsizetype indexOf(QLatin1String key) const { return columns.indexOf(key); }
    const Column* column(const QString& key) const { return columns.find(key); }
    QStringList keys() const { return columns.keys(); }
};

/// In the order in which they sync and are listed.
const QList<Stream>& allStreams();
/// Those that come from Tableau.
QList<const Stream*> syncedStreams();
/// Null if there is none.
const Stream* findStream(const QString& name);
const Stream* findKind(const QString& kind);
/// How a kind of item is called and drawn, also one that only lineage has.
struct KindLook {
    QString singular;
    QString plural;
    QString icon;
};
/// All empty for an unknown kind.
KindLook lookOf(const QString& kind);

const Stream& stream(Kind kind);
QList<const Stream*> streams(const Kinds& kinds);

} // namespace tw
