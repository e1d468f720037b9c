#pragma once

#include "services/tableau/rows.h"
#include "services/tableau/session.h"

// Reading Tableau's lists and single items.
namespace tw {

struct ListRequest {
    const Stream* stream = nullptr;
    ItemRef parent; ///< For a per-item stream.
    QString filter;
    Priority priority = Priority::Interactive;
    std::stop_token stop;
    /// After the stream's path, for one that is several lists.
    QString part;
};

struct ListSummary {
    qint64 total = -1;   ///< What Tableau says there is; -1 if it does not.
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
    QList<Record> records; ///< Each id once.
    bool whole = false;
};

/// Reads a list into memory, a second time if it moved meanwhile. Throws if Tableau lists fewer rows than it counts.
Task<QList<Record>> readList(Session* session, ListRequest request);
/// The same for a caller that can live with a part, because it never takes a missing row for one that does not exist.
Task<ListedRows> readListEvenInPart(Session* session, ListRequest request);
Error incompleteList(const Stream& stream);

/// The call for the first rows of a list, with all that the stream asks for.
Request firstPageCall(const ListRequest& request, int size);
/// Tableau's count of a list, or -1.
Task<qint64> countList(Session* session, ListRequest request);

/// Null if it is gone. Streams with no call for one item are looked for in their list, which can lag a write.
Task<Record> readItem(Session* session, ItemRef item, Priority priority, std::stop_token stop);

/// By its id, also where the stream is otherwise looked for in its list. Null if it is gone.
Task<Record> readItemById(Session* session, ItemRef item, Priority priority, std::stop_token stop);
/// The error to go by: for a stream that a site may lack, a 404 says that it does.
Error absentOr(const Stream& stream, const Error& error);

QString itemPath(const ItemRef& item);

/// A filter that finds at least the rows with this value, in this letter case. Compare them, since it can find more.
QString equalsFilter(const QString& key, const QString& value);
QString nameFilter(const QString& name);
/// The same in any letter case, which only users and groups take, and only on newer servers.
QString anyCaseNameFilter(const QString& name);

} // namespace tw
