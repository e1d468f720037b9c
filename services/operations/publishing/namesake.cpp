#include "services/operations/publishing/namesake.h"

#include "services/core/text.h"
#include "services/jobs/follow.h"
#include "services/tableau/listing.h"
#include "services/tableau/rows.h"

#include <QDeadlineTimer>

namespace tw {
namespace {

constexpr Milliseconds indexingTime{60'000};

} // namespace

Task<Record> readNamesake(Site* site, Kind kind, QString name, QString projectId, std::stop_token stop) {
    ListRequest request{.stream = &stream(kind), .filter = nameFilter(name), .stop = stop};
    ListedRows list = co_await readListEvenInPart(&site->session(), request);
    const auto fits = [&](const Record& item) {
        return folded(item.name()) == folded(name) && item[field::projectId] == projectId;
    };
    // A name is taken in every letter case, but Tableau's filter finds only one.
    const Record project = co_await site->ask(findRecord, ItemRef(Kind::Project, projectId));
    if (std::ranges::none_of(list.records, fits) && !project.isNull()) {
        request.filter = equalsFilter("projectName", project.name());
        const ListedRows inProject = co_await readListEvenInPart(&site->session(), request);
        list = {inProject.records, list.whole && inProject.whole};
    }
    for (const Record& listed : std::as_const(list.records)) {
        // The list can still show one that has just been deleted or moved.
        if (fits(listed)) {
            if (const Record item = co_await tw::readItem(&site->session(), listed.ref(), Priority::Interactive, stop);
                fits(item)) {
                co_return completed(item, listed);
            }
        }
    }
    if (!list.whole) {
        throw incompleteList(stream(kind));
    }
    co_return Record();
}

QString nameTaken(Kind kind, const QString& name) {
    return Tr::tr("The project already has a %1 named %2. Choose another name, or choose to overwrite it. On the "
                  "command line, add --overwrite to overwrite it.")
        .arg(stream(kind).singular.toLower(), inQuotes(name));
}

Task<Record> awaitPublishJob(StepRun run, QString jobId, QString projectId, std::stop_token stop) {
    const Step& step = run.step();
    const auto noted = run.site().cache().write(
        [jobId, name = step.name](Store& store) { noteStartedJob(store, jobId, "publish", {}, name); });
    co_await noted;
    run.plan().giveUpPlace(run.index());
    const auto [job, error] = co_await attempt(followJob(&run.site(), jobId, usualJobTimeout, stop));
    if (job.outcome == JobOutcome::Failed || job.outcome == JobOutcome::Cancelled) {
        throw Error(
            Fault::Refused,
            joinSentences(
                {Tr::tr("Tableau's publish job did not succeed. Its outcome was: %1.").arg(outcomeName(job.outcome)),
                 job.notes}));
    }
    if (job.outcome != JobOutcome::Succeeded) {
        throw Error(Fault::TimedOut, Tr::tr("Could not confirm that the publish job %1 finished. %2")
                                         .arg(jobId, error ? error->message() : job.notes));
    }
    // An item that was overwritten has kept its id, and need not be looked for in a list.
    if (!step.item.id.isEmpty()) {
        if (const auto [kept, unread] = co_await attempt(run.readOwnItem()); !kept.isNull()) {
            co_return kept;
        }
    }
    for (const QDeadlineTimer lag(indexingTime); !lag.hasExpired();) {
        const auto [found, unread] =
            co_await attempt(readNamesake(&run.site(), step.item.kind(), step.name, projectId, stop));
        if (!found.isNull()) {
            co_return found;
        }
        co_await sleepFor(Milliseconds(1000), stop);
    }
    throw Error(Fault::TimedOut, Tr::tr("The publish job succeeded, but Tableau does not list the item yet."));
}

} // namespace tw
