#pragma once

#include "services/tableau/rows.h"
#include "services/tableau/session.h"

// Reading Tableau's lists and single items.
namespace tw {

struct ListRequest {
    const Stream* stream = nullptr;
    ItemRef parent; ///< For a per-item stream: the item whose list is read.
    QString filter;
    Priority priority = Priority::Interactive;
    std::stop_token stop;
    /// Appended to the stream's path, for a stream that consists of several lists.
    QString part;
};

struct ListSummary {
    qint64 total = -1;   ///< The number of rows that Tableau reports; -1 if it reports none.
    bool steady = true;  ///< Every page gave the same total.
    bool narrow = false; ///< The server would not give the extra fields.
    int pages = 0;
    int unreadable = 0; ///< Rows that are not well-formed.

    /// Whether this many distinct rows are the whole list.
    bool isWholeWith(qint64 rows) const { return steady && unreadable == 0 && (total < 0 || rows >= total); }
};

/// Called for each page as it arrives, in any order, with the summary so far.
using PageHandler = std::function<Task<>(QList<Record>, ListSummary)>;

/// Reads the first page and then the others in parallel.
Task<ListSummary> readPages(Session* session, ListRequest request, PageHandler handler);

struct ListedRows {
    QList<Record> records; ///< Each id appears once.
    bool whole = false;
};

/// Reads a list into memory, and reads it a second time if it changed while being read. Throws if Tableau lists fewer
/// rows than it counts.
Task<QList<Record>> readList(Session* session, ListRequest request);
/// Like `readList`, but returns an incomplete list instead of throwing. The caller must not assume that a missing row
/// does not exist.
Task<ListedRows> readListEvenInPart(Session* session, ListRequest request);
Error incompleteList(const Stream& stream);

/// The request for the first `size` rows of a list, with all the fields and the sort order that the stream asks for.
Request firstPageCall(const ListRequest& request, int size);
/// Tableau's count of a list, or -1.
Task<qint64> countList(Session* session, ListRequest request);

/// Reads one item; null if it is gone. If the stream has no call for a single item, the item is looked for in its list,
/// which can lag behind a write.
Task<Record> readItem(Session* session, ItemRef item, Priority priority, std::stop_token stop);

/// Reads one item by its id, even if `readItem` would use the list. Null if it is gone.
Task<Record> readItemById(Session* session, ItemRef item, Priority priority, std::stop_token stop);
/// Turns a 404 into Fault::Unavailable if the stream is one that a site may lack. Returns any other error unchanged.
Error absentOr(const Stream& stream, const Error& error);

QString itemPath(const ItemRef& item);

/// A REST filter that finds every row with this value, in this letter case. It can find other rows too, so check the
/// results.
QString equalsFilter(const QString& key, const QString& value);
QString nameFilter(const QString& name);
/// Like `nameFilter`, but in any letter case. Only users and groups accept it, and only on newer servers.
QString anyCaseNameFilter(const QString& name);

} // namespace tw
