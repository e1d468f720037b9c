#include "services/operations/publishing/sendfile.h"

#include "services/core/text.h"
#include "services/jobs/job.h"
#include "services/operations/publishing/namesake.h"
#include "services/transfer/upload.h"

namespace tw {
namespace {

Task<Reply> upload(StepRun run, Shipment shipment, std::stop_token stop) {
    const Publishable file = Publishable::named(shipment.file);
    for (Chunking chunking = Chunking::IfLarge;; chunking = Chunking::Always) {
        Request request =
            co_await preparePublish(run.session(), file, shipment.payload, chunking, run.plan().onBytes, stop);
        if (shipment.overwrites && request.query.last().first == u"uploadSessionId") {
            co_await shipment.checkAgain();
        }
        if (file.kind != Kind::Flow) {
            request.query.emplace_back("asJob", "true");
        }
        if (file.kind == Kind::Workbook && shipment.skipsConnectionCheck) {
            request.query.emplace_back("skipConnectionCheck", "true");
        }
        request.query.emplace_back("overwrite", shipment.overwrites ? "true" : "false");
        const auto [reply, error] = co_await attempt(run.write(std::move(request)));
        if (!error) {
            co_return reply;
        }
        if (error->status() != 413 || chunking == Chunking::Always) {
            throw Error(*error);
        }
    }
}

} // namespace

Task<Record> sendFile(StepRun run, Shipment shipment) {
    std::stop_source either;
    const auto end = [&either] { either.request_stop(); };
    const std::stop_callback onStop(run.stop(), end);
    const std::stop_callback onHalt(run.plan().halt, end);
    Record item;
    try {
        const Reply reply = co_await upload(run, shipment, either.get_token());
        const XmlNode answer = parseXml(reply.body);
        item = itemFrom(*run.step().item.stream, answer);
        if (item.isNull()) {
            item = co_await awaitPublishJob(run, jobFrom(answer).id, shipment.projectId, either.get_token());
        }
    } catch (const Error& error) {
        // Tableau may have received the whole file before the cancellation.
        throw error.fault() == Fault::Cancelled
            ? Error(Fault::Broken, Tr::tr("Publishing was cancelled after the upload had begun."))
            : error;
    }
    co_return item;
}

} // namespace tw
