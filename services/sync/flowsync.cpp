#include "services/sync/flowsync.h"

#include "services/core/log.h"
#include "services/sync/fetchers.h"
#include "services/transfer/serverdocument.h"

namespace tw {
namespace {

Task<> storeInputsOf(Site* site, Record flow, std::stop_token stop) {
    const QList<FlowInput> inputs = co_await readInputsOfFlow(site, flow, stop);
    const auto stored = site->cache().write([flow, inputs](Store& store) { putFlowInputs(store, flow, inputs); });
    co_await stored;
}

/// One that cannot be read stays unknown, and the audits say so.
Task<> tryInputsOf(Site* site, Record flow, std::stop_token stop) {
    const std::optional<Error> error = co_await attempt(storeInputsOf(site, flow, stop));
    throwIfStopped(stop);
    qCDebug(logSync).noquote() << "Flow" << flow.id() << "has no lineage; its inputs"
                               << (error ? "could not be read: " + codesOf(*error) : "were read");
}

} // namespace

Task<QList<FlowInput>> readInputsOfFlow(Site* site, Record flow, std::stop_token stop) {
    const ListRequest request{.stream = &stream(Kind::WorkbookConnection),
                              .parent = flow.ref(),
                              .priority = Priority::Background,
                              .stop = stop};
    const QList<Record> connections = co_await readList(&site->session(), request);
    const auto usesTheSite = [](const Record& each) {
        return each[field::type] == "tableau-server-site" || each[field::type] == "sqlproxy";
    };
    QList<FlowInput> inputs;
    if (std::ranges::any_of(connections, usesTheSite)) {
        const DownloadOptions options{.priority = Priority::Background};
        const Document document = co_await readServerDocument(site, flow, options, stop);
        inputs = publishedInputsOf(document);
    }
    co_return inputs;
}

Task<> fetchFlowInputs(FetchContext context) {
    const QList<Record> flows = co_await context.site->ask(flowsWithUnknownInputs);
    auto reading = forEachIndex(flows.size(), context.site->connection().parallel,
                                [&](qsizetype index) { return tryInputsOf(context.site, flows[index], context.stop); });
    co_await reading;
}

} // namespace tw
