#include "services/operations/refreshes/incremental.h"

#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/tableau/listing.h"
#include "services/tableau/xml.h"
#include "services/transfer/serverdocument.h"

namespace tw {

namespace {

class NotOnlyIncremental : public Premise {
public:
    QString name() const override { return "not_only_incremental"; }
    bool isEssential() const override { return true; }

    Task<QString> objection(StepRun run) const override {
        const QList<Record> tasks = co_await readRefreshTasksOf(&run.reads(), run.step().item);
        co_return areAllIncremental(tasks)
            ? joinSentences(
                  {Tr::tr("All of this item's refresh tasks are now incremental, so a full refresh could lose rows."),
                   lookAgain()})
            : QString();
    }
};

} // namespace

bool isIncrementalTask(const Record& task) {
    return task[field::type].startsWith("Increment");
}

bool areAllIncremental(const QList<Record>& tasks) {
    return !tasks.isEmpty() && std::ranges::all_of(tasks, isIncrementalTask);
}

QSet<QString> refreshedOnlyIncrementally(Database& database) {
    const QStringList ids =
        database.texts("SELECT coalesce(workbook_id, datasource_id) FROM extract_refresh_tasks_rows "
                       "GROUP BY 1 HAVING min(coalesce(type, '') GLOB 'Increment*')");
    return {ids.begin(), ids.end()};
}

Task<QList<Record>> readRefreshTasksOf(SharedReads* reads, ItemRef item) {
    const std::shared_ptr<const Listing> all = co_await reads->list(Kind::ExtractRefreshTask);
    co_return all->where(item.kind() == Kind::Workbook ? field::workbookId : field::datasourceId, item.id);
}

Request refreshRequest(const ItemRef& item, bool isIncremental) {
    const XmlNode incremental{.name = "extractRefresh", .attributes = {{"incremental", "true"}}};
    return {.method = "POST",
            .path = itemPath(item) + "/refresh",
            .body = isIncremental ? writeXml({incremental}) : writeXml({})};
}

Task<Request> harmlessRefresh(StepRun run) {
    const ItemRef item = run.step().item;
    const QList<Record> tasks = co_await readRefreshTasksOf(&run.reads(), item);
    Request request = refreshRequest(item, false);
    if (!tasks.isEmpty()) {
        if (areAllIncremental(tasks)) {
            request.path = itemPath(tasks.first().ref()) + "/runNow";
        }
        co_return request;
    }
    const Document document = co_await readServerDocument(&run.site(), Record(item, run.step().name), run.stop());
    if (std::ranges::any_of(document.sources, &Document::Source::isIncremental)) {
        const SignIn signIn = co_await run.site().open(run.stop());
        if (signIn.server.apiVersion < incrementalCallVersion) {
            throw Error(Fault::Refused,
                        Tr::tr("This item's extract is incremental and has no refresh task. This server can then only "
                               "run a full refresh, which could lose rows. Choose another item for the trial."));
        }
        request = refreshRequest(item, true);
    }
    co_return request;
}

std::shared_ptr<Premise> notOnlyIncremental() {
    return std::make_shared<NotOnlyIncremental>();
}

void addIncrementalPremise(StepTypes& types) {
    types.addPremise<NotOnlyIncremental>();
}

} // namespace tw
