#pragma once

#include "services/domain/field.h"
#include "services/domain/kind.h"

namespace tw {

/// Held in a QVariant as QString, qint64, bool, QString (see isoTime) and QStringList; null means unknown.
enum class Type { Text, Integer, Boolean, Time, List };

struct Column {
    QString key;
    QString label;
    Type type = Type::Text;
    /// Where a reply holds it: child elements and then an attribute, as in "owner/id". The first that is there wins.
    QList<QStringList> sources;
    /// For a column that is computed when read: an SQL expression over the row `t`.
    QString sql;
    /// For a name that is a link: the column holding the id of the item, and the kinds that it may be of.
    QString linkColumn;
    Kinds linkKinds;
    bool shown = false;    ///< Tables show it by default.
    bool internal = false; ///< An id or the like, which the window does not show.
    bool searched = false;
    bool sticky = false; ///< Some replies leave it out; the cached value then stays.
    bool quiet = false;  ///< It changes all the time, so the history ignores it.

    bool originOnly = false; ///< An address whose path may be a secret, and is never kept.

    bool isStored() const { return sql.isEmpty(); }
    QString expression() const { return isStored() ? "t.\"" + key + '"' : '(' + sql + ')'; }
};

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

    QList<Column> columns;

    bool isPerItem() const {
        return fetcher == Fetcher::PerItem || fetcher == Fetcher::Rules || fetcher == Fetcher::Files;
    }
    /// -1 if there is no such column.
    qsizetype indexOf(const QString& key) const;
    qsizetype indexOf(QLatin1String key) const;
    const Column* column(const QString& key) const;
    QStringList keys() const;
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
