#include "services/operations/refreshes/incremental.h"

#include "services/core/text.h"
#include "services/tableau/listing.h"
#include "services/tableau/xml.h"
#include "services/transfer/serverdocument.h"

namespace tw {

namespace {

/// From this version on, the call that refreshes an item can ask for an incremental refresh.
constexpr ApiVersion incrementalCallVersion{3, 25};

/// Server and Cloud spell the type differently.
bool isIncrementalTask(const Record& task) {
    return task[field::type].startsWith("Increment");
}

} // namespace

QSet<QString> refreshedOnlyIncrementally(Database& database) {
    const QStringList ids =
        database.texts("SELECT coalesce(workbook_id, datasource_id) FROM extract_refresh_tasks_rows "
                       "GROUP BY 1 HAVING min(coalesce(type, '') GLOB 'Increment*')");
    return {ids.begin(), ids.end()};
}

Task<Request> harmlessRefresh(StepRun run) {
    const ItemRef item = run.step().item;
    const std::shared_ptr<const Listing> all = co_await run.reads().list(Kind::ExtractRefreshTask);
    const QList<Record> tasks =
        all->where(item.kind() == Kind::Workbook ? field::workbookId : field::datasourceId, item.id);
    Request request{.method = "POST", .path = itemPath(item) + "/refresh", .body = writeXml({})};
    if (!tasks.isEmpty()) {
        if (std::ranges::all_of(tasks, isIncrementalTask)) {
            request.path = itemPath(tasks.first().ref()) + "/runNow";
        }
        co_return request;
    }
    const Document document = co_await readServerDocument(&run.site(), Record(item, run.step().name), run.stop());
    if (std::ranges::any_of(document.sources, &Document::Source::isIncremental)) {
        const SignIn signIn = co_await run.site().open(run.stop());
        if (signIn.server.apiVersion < incrementalCallVersion) {
            throw Error(Fault::Refused,
                        Tr::tr("Its extract is incremental and has no task, and this server can only refresh "
                               "it in full, which could lose rows. Name another item for the trial."));
        }
        request.body = writeXml({{.name = "extractRefresh", .attributes = {{"incremental", "true"}}}});
    }
    co_return request;
}

} // namespace tw
