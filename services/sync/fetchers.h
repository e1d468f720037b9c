#pragma once

#include "services/sync/sync.h"
#include "services/tableau/listing.h"

// The ways in which a stream gets its rows. Each stores them as they come, and throws if it cannot go on.
namespace tw {

struct FetchContext {
    Site* site = nullptr;
    const Stream* stream = nullptr;
    Depth depth = Depth::Normal;
    StreamStatus before;
    std::stop_token stop;
    std::function<void(qint64 done, qint64 total)> progress;
    LineageScope lineage;
    /// It is a quick sync, and nothing has changed since one found no item due. So none need be looked for.
    bool isSettled = false;
};

struct FetchResult {
    StreamState state = StreamState::Complete;
    QString detail;
    QString watermark;
    /// For a stream that is fetched item by item.
    bool foundNothingDue = false;
};

/// One REST list.
Task<FetchResult> fetchList(FetchContext context);

/// See `readSideList`.
Task<FetchResult> fetchWhole(FetchContext context);
/// One REST list for each item of the streams that it needs.
Task<FetchResult> fetchPerItem(FetchContext context);

/// The permission rules of each item that has its own.
Task<FetchResult> fetchRules(FetchContext context);
/// What the file of each new or changed workbook and data source says.
Task<FetchResult> fetchFiles(FetchContext context);
/// When content was last used: from Admin Insights on Cloud, else from the usage statistics' windows.
Task<FetchResult> fetchUsage(FetchContext context);
/// Who opened which view on which day, from Admin Insights on Cloud.
Task<FetchResult> fetchVisits(FetchContext context);

/// The activity log of Tableau Cloud Manager.
Task<FetchResult> fetchActivity(FetchContext context);

/// The Metadata API: all of it, or what changed content needs.
Task<FetchResult> fetchLineage(FetchContext context);
/// Which published sources the flows read that lineage has nothing on.
Task<> fetchFlowInputs(FetchContext context);

struct Due {
    ItemRef parent;
    QString stamp;
};
/// The items, of the streams that this one needs, whose own calls are to be made at this depth.
QList<Due> dueItems(Database& database, const Stream& stream, Depth depth,
                    const std::function<bool(const QString& id)>& matters = {});

struct ItemCalls {
    std::function<QList<Due>(Database&)> due;
    std::function<Task<ListedRows>(const ItemRef&)> read;
};

/// Reads and stores one list for each item that is due.
Task<FetchResult> fetchEach(FetchContext context, ItemCalls calls);

/// Complete, unless a stream that this one needs is not.
FetchResult resultGivenNeeds(Database& database, const Stream* stream);

} // namespace tw
