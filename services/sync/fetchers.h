#pragma once

#include "services/sync/sync.h"
#include "services/tableau/listing.h"

// The functions that fetch a stream's rows. Each stores the rows as they arrive, and throws if it cannot continue.
namespace tw {

struct FetchContext {
    Site* site = nullptr;
    const Stream* stream = nullptr;
    Depth depth = Depth::Normal;
    StreamStatus before;
    std::stop_token stop;
    std::function<void(qint64 done, qint64 total)> progress;
    LineageScope lineage;
    /// True in a quick sync if nothing has changed since a sync last found no item due, so there is no need to look for
    /// due items.
    bool isSettled = false;
    /// A sync for a plan reads only what is due, and spends no requests on watching.
    bool isForAPlan = false;
};

struct FetchResult {
    StreamState state = StreamState::Complete;
    QString detail;
    QString watermark;
    /// Set by a stream that is fetched item by item, if no item needed fetching.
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
/// Downloads and reads the file of each new or changed workbook and data source.
Task<FetchResult> fetchFiles(FetchContext context);
/// When content was last used, from Admin Insights on Cloud. Otherwise only counts per period, from the usage
/// statistics.
Task<FetchResult> fetchUsage(FetchContext context);
/// Who opened which view on which day, from Admin Insights on Cloud.
Task<FetchResult> fetchVisits(FetchContext context);

/// The activity log of Tableau Cloud Manager.
Task<FetchResult> fetchActivity(FetchContext context);

/// Lineage from the Metadata API: all of it, or only the part for content that changed.
Task<FetchResult> fetchLineage(FetchContext context);
/// Makes the next normal sync of lineage read all tables and columns.
void forgetCatalogReading(Store& store);
/// Finds the published data sources that a flow reads, for each flow that the Metadata API has no lineage for.
Task<> fetchFlowInputs(FetchContext context);

struct Due {
    ItemRef parent;
    QString stamp;
};
/// The parent items whose per-item calls must be made in a sync of this depth.
QList<Due> dueItems(Database& database, const Stream& stream, Depth depth,
                    const std::function<bool(const QString& id)>& matters = {});

struct ItemCalls {
    std::function<QList<Due>(Database&)> due;
    std::function<Task<ListedRows>(const ItemRef&)> read;
};

/// Reads and stores one list for each item that is due.
Task<FetchResult> fetchEach(FetchContext context, ItemCalls calls);

/// A Complete result, or a Partial one if a stream that this one needs is incomplete.
FetchResult resultGivenNeeds(Database& database, const Stream* stream);

} // namespace tw
