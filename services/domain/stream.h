#pragma once

#include "services/domain/column.h"

namespace tw {

enum class Fetcher {
    List,     ///< One REST list.
    Whole,    ///< A short list, assembled from calls specific to the stream.
    PerItem,  ///< One REST list for each item of other streams.
    Rules,    ///< One call for each item whose permissions can matter.
    Files,    ///< Downloads the file of each item of other streams.
    Alias,    ///< Not fetched: another name for the rows of the stream in `needs`.
    Usage,    ///< Admin Insights or the usage statistics.
    Visits,   ///< The events in Admin Insights.
    Activity, ///< Cloud Manager's activity log.
    Lineage,  ///< The Metadata API.
    Part,     ///< Not fetched: a subset of the rows of the stream in `needs`.
    None,     ///< Written by Tabwarden itself.
};

enum class Paging {
    Counted,   ///< Paged, and each page gives the total number of rows.
    Uncounted, ///< Paged with no total; a short page is the last.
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
    QString path;        ///< The REST path below the site; for PerItem, below the parent item.
    QStringList element; ///< The element names from the root of a reply to each row.
    Paging paging = Paging::Counted;
    QString fields; ///< The `fields` and `sort` parameters are sent only if the server accepts them.
    QString sort;
    QString flag;                 ///< A query parameter set to "true".
    QString sinceFilter;          ///< The filter key that a quick sync uses to ask for newer rows.
    QString sinceColumn;          ///< The column that corresponds to `sinceFilter`.
    QString openWhileNull;        ///< For a log: the column that is null while a row can still change.
    QString parentStamp;          ///< PerItem: the parent's column that changes when the list may have.
    bool alwaysRefetched = false; ///< PerItem: `parentStamp` can miss changes, so only a quick sync relies on it.
    bool readableById = false;
    bool isListedInPart = false; ///< Some columns come only when a row is asked for by its id.
    bool mayBeAbsent = false;    ///< A site without this feature answers 404.
    bool serverOnly = false;     ///< Lives outside the site's path, and only on Tableau Server.
    /// The stream needs a call for each of many items, so it is synced after the others. Lineage, which leaves most of
    /// the request queue idle, runs at the same time.
    bool runsLast = false;
    bool onDemand = false; ///< Synced only when asked for by name.
    bool isOptIn = false;  ///< Like `onDemand`, but a profile can switch it on for every sync.
    bool keepsHistory = true;
    int minorApiVersion = 0; ///< The first REST API version 3.x that has this stream.
    int searchSlot = 0;      ///< Above 0 if the search index holds it. Stored in caches: never reuse one, nor take 12.

    Columns columns;

    bool isPerItem() const {
        return fetcher == Fetcher::PerItem || fetcher == Fetcher::Rules || fetcher == Fetcher::Files;
    }
    /// The name of the table that holds the rows, without the database: "workbooks_rows".
    QString tableName() const;
    /// -1 if there is no such column.
    qsizetype indexOf(const QString& key) const { return columns.indexOf(key); }
    qsizetype indexOf(QLatin1String key) const { return columns.indexOf(key); }
    const Column* column(const QString& key) const { return columns.find(key); }
    QStringList keys() const { return columns.keys(); }
};

/// All streams, in the order in which they are synced and listed.
const QList<Stream>& allStreams();
/// The streams that are fetched from Tableau.
QList<const Stream*> syncedStreams();
/// These return null if there is no such stream.
const Stream* findStream(const QString& name);
const Stream* findKind(const QString& kind);
/// The display names and the icon of a kind of item, including kinds that only lineage has.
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
