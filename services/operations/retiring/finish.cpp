// The end of a retiring campaign: archive the workbooks that nobody wanted, and later delete them.

#include "services/operations/common/premises.h"
#include "services/operations/fixes/archive.h"
#include "services/operations/publishing/contentpremises.h"
#include "services/operations/publishing/deletion.h"
#include "services/operations/retiring/endofwait.h"
#include "services/operations/retiring/staleness.h"
#include "services/operations/tags/tags.h"
#include "services/sync/sync.h"
#include "services/tableau/revisions.h"

#include <map>

namespace tw {
namespace {

using Standing = Retirement::State;

/// The step's workbook still has the tag, and is otherwise as it was when its wait began.
class StillRetiring : public Premise {
public:
    explicit StillRetiring(QString version = {}) : m_version(std::move(version)) {}

    QString name() const override { return "still_retiring"; }
    bool isEssential() const override { return true; }
    void code(Codec& codec) override { codec("version", m_version); }

    Task<QString> objection(StepRun run) const override {
        const Record workbook = co_await run.reads().item(run.step().item);
        if (!workbook.tags().contains(retiringTag)) {
            co_return Tr::tr("Someone has removed this workbook's retiring tag, so it is kept.");
        }
        co_return versionOf(workbook) == m_version ? QString()
                                                   : Tr::tr("Someone has changed this workbook, so it is kept.");
    }

private:
    QString m_version;
};

QList<Retirement> retirementsThatAre(Database& database, Standing state) {
    QList<Retirement> all = latestRetirements(database);
    all.removeIf([state](const Retirement& each) { return each.state != state; });
    return all;
}

/// Reads tags and use again. Returns why use is not known, if it is not.
Task<QString> readUseAgain(Site* site, std::stop_token stop) {
    const SyncOptions options{.only =
                                  streams({Kind::Project, Kind::Workbook, Kind::View, Kind::Subscription,
                                           Kind::DataAlert, Kind::CustomView, Kind::ExtractRefreshTask, Kind::Usage}),
                              .waitForOthers = std::chrono::minutes(30),
                              .isForAPlan = true};
    const QList<StreamStatus> statuses = co_await syncSite(site, options, stop);
    for (const StreamStatus& status : statuses) {
        if ((status.state == StreamState::Failed && status.stream->kind != Kind::ExtractRefreshTask) ||
            (status.stream->kind == Kind::Usage && status.state == StreamState::Unavailable)) {
            co_return Tr::tr("%1 could not be read again. %2").arg(status.stream->plural, status.detail);
        }
    }
    co_return QString();
}

/// Runs the audit "stale" again, with the shortest idle time of these retirements' campaigns. Any use since a campaign
/// began shows in the view counts, whatever that time.
Staleness judgeAgain(Database& database, const Policy& policy, const QList<Retirement>& retirements) {
    Policy::Limits limits = policy.limitsFor("stale");
    limits.includesArchived = true;
    limits.exemptTags.removeIf(
        [](const QString& tag) { return folded(tag) == archiveTag || folded(tag) == retiringTag; });
    if (!retirements.isEmpty()) {
        limits.days = std::ranges::min(retirements, {}, [](const Retirement& each) {
                          return each.round.idleDays;
                      }).round.idleDays;
        // A policy may exempt the archive project from the audit, but that must not protect workbooks that were
        // archived in order to be deleted.
        if (retirements.first().state == Standing::Archived) {
            limits.exemptProjects.clear();
        }
    }
    return judgeStaleness(database, limits, policy.exceptions);
}

void leaveUnknown(Plan& plan, int count, const QString& why) {
    if (count > 0 || !why.isEmpty()) {
        plan.notes << joinSentences(
            {Tr::tr("Left alone: %Ln workbook(s) whose usage is not known.", nullptr, count), why});
        plan.fallsShort = true;
    }
}

/// The ids of those that are due but that the audit no longer finds, or whose time of change was moved by a new
/// revision and not by a refresh.
Task<QStringList> findTheWanted(Site* site, Policy policy, std::stop_token stop) {
    const QList<Retirement> due = co_await site->ask(retirementsThatAre, Standing::Due);
    const Staleness staleness = co_await site->ask(judgeAgain, policy, due);
    QStringList wanted;
    for (const Retirement& each : due) {
        if (each.workbook.isNull() || staleness.unknown.contains(each.start.id)) {
            continue;
        }
        Revision latest;
        if (each.workbook[field::updatedAt] > each.start.updatedAt) {
            latest = co_await readLatestRevision(&site->session(), each.workbook.ref(), stop);
        }
        if (!staleness.stale.contains(each.start.id) || latest.number > each.start.revision) {
            wanted << each.start.id;
        }
    }
    co_return wanted;
}

/// The steps that follow the move and are still to do. A workbook already in the archive has some only if an earlier
/// run was stopped.
QList<Step> stepsAfterMove(const ArchivePlanner& archive, const Retirement& each) {
    const Record& book = each.workbook;
    QList<Step> steps;
    if (!book.tags().contains(archiveTag)) {
        steps.emplace_back(addTagsStep(book.ref(), book.name(), {archiveTag})).premises
            << hasValues(book.ref(), {{field::projectId, each.round.destination}});
    }
    return steps + archive.dropRefreshSteps(book);
}

QList<Step> archiveSteps(ArchivePlanner& archive, const Retirement& each, const Staleness& staleness) {
    const Record& book = each.workbook;
    Step move = archive.moveStep(book);
    move.change = std::make_shared<ArchiveMove>(each, std::get<ItemEdit>(move.effect()));
    move.premises = Premises{std::make_shared<StillRetiring>(each.start.version),
                             notRepublishedSince(each.start.updatedAt, each.start.revision)} +
                    stillUnused(staleness, book.id(), each.start.viewCount) + move.premises;
    QList<Step> steps{move};
    for (const Step& step : stepsAfterMove(archive, each)) {
        steps.emplace_back(step).needs = {0};
    }
    return steps;
}

Plan finishFromCache(Database& database, const Policy& policy, bool dropsRefreshes, const QString& useProblem,
                     const QStringList& wanted) {
    Plan plan = makePlan(Tr::tr("Finish retiring"), {});
    plan.recordFirst = [wanted](Store& store) {
        settleRetirements(store);
        for (const QString& id : wanted) {
            spare(store, id, stateName(Standing::Used));
        }
    };
    const Staleness staleness = judgeAgain(database, policy, retirementsThatAre(database, Standing::Due));
    std::map<QString, ArchivePlanner> archives;
    const auto archiveOf = [&](const Retirement& each) -> ArchivePlanner& {
        const ArchivePlanner::Options options{.dropsRefreshes = dropsRefreshes, .addsSuffix = true};
        return archives.try_emplace(each.round.destination, database, each.round.destination, options).first->second;
    };
    int unknown = 0;
    int waiting = 0;
    for (Retirement& each : latestRetirements(database)) {
        const Record& book = each.workbook;
        each.state = wanted.contains(each.start.id) ? Standing::Used : each.state;
        if (each.state == Standing::Waiting) {
            ++waiting;
        } else if (each.state == Standing::Due && (!useProblem.isEmpty() || !staleness.stale.contains(book.id()))) {
            ++unknown;
        } else if (each.state == Standing::Due) {
            appendSteps(plan.steps, archiveSteps(archiveOf(each), each, staleness));
        } else if (each.state == Standing::Archived && !book.isNull() && !each.isWanted) {
            plan.steps << stepsAfterMove(archiveOf(each), each);
        } else if ((each.state == Standing::Kept || each.state == Standing::Used) &&
                   book.tags().contains(retiringTag)) {
            plan.steps << planRemoveTags({book}, {retiringTag}).steps;
        }
    }
    leaveUnknown(plan, unknown, joinSentences({useProblem, unknown > 0 ? staleness.caveat : QString()}));
    if (waiting > 0) {
        plan.notes << Tr::tr("%Ln workbook(s) is(are) not due yet.", nullptr, waiting);
    }
    return plan;
}

Task<Plan> planFinish(Site* site, Policy policy, bool dropsRefreshes, std::stop_token stop) {
    const QList<Retirement> all = co_await site->ask(latestRetirements);
    QString problem;
    if (!all.isEmpty()) {
        problem = co_await readUseAgain(site, stop);
    }
    QStringList wanted;
    if (problem.isEmpty()) {
        wanted = co_await findTheWanted(site, policy, stop);
    }
    co_return co_await site->ask(finishFromCache, policy, dropsRefreshes, problem, wanted);
}

Plan purgeFromCache(Database& database, const Policy& policy, int days, const QString& useProblem) {
    const QString latest = isoTime(QDateTime::currentDateTimeUtc().addDays(-days));
    QList<Retirement> ripe = retirementsThatAre(database, Standing::Archived);
    const int early = int(ripe.removeIf([&latest](const Retirement& each) { return each.archivedAt > latest; }));
    const Staleness staleness = judgeAgain(database, policy, ripe);
    const int unknown = int(ripe.removeIf([&](const Retirement& each) {
        return !useProblem.isEmpty() || each.workbook.isNull() || staleness.unknown.contains(each.start.id);
    }));
    const int wanted = int(ripe.removeIf(
        [&](const Retirement& each) { return each.isWanted || !staleness.stale.contains(each.start.id); }));
    QList<Record> workbooks;
    std::ranges::transform(ripe, std::back_inserter(workbooks), &Retirement::workbook);
    Plan plan = ripe.isEmpty() ? makePlan(Tr::tr("Purge the archive"), {}) : planDeleteContent(workbooks);
    for (qsizetype index = 0; index < ripe.size(); ++index) {
        const Baseline& start = ripe[index].start;
        plan.steps[index].premises = stillUnused(staleness, start.id, start.viewCount)
                                     << notRepublishedSince(start.updatedAt, start.revision);
    }
    leaveUnknown(plan, unknown, joinSentences({useProblem, unknown > 0 ? staleness.caveat : QString()}));
    if (early > 0) {
        plan.notes << Tr::tr("%Ln workbook(s) has(have) not been in the archive long enough.", nullptr, early);
    }
    if (wanted > 0) {
        plan.notes << Tr::tr("Left alone: %Ln archived workbook(s) that someone has since opened, changed or exempted.",
                             nullptr, wanted);
    }
    return plan;
}

Task<Plan> planPurge(Site* site, Policy policy, int days, std::stop_token stop) {
    const QList<Retirement> archived = co_await site->ask(retirementsThatAre, Standing::Archived);
    QString problem;
    if (!archived.isEmpty()) {
        problem = co_await readUseAgain(site, stop);
    }
    co_return co_await site->ask(purgeFromCache, policy, days, problem);
}

Operation finishOperation() {
    Operation operation{.command = "retire finish",
                        .help = Tr::tr("Archive the workbooks that are due, and untag those that were used")};
    operation.entries = {{.id = "retireFinish",
                          .text = Tr::tr("Finish retiring…"),
                          .title = Tr::tr("Finish retiring"),
                          .menu = Menu::Retire,
                          .icon = "archive"}};
    operation.note =
        Tr::tr("Tags and usage are read from Tableau again. Each workbook that is due is archived, unless someone has "
               "opened it, changed it or removed its tag. If its name is taken in the archive, it gets a suffix.");
    const auto drop = dropRefreshesParameter(operation);
    const auto policy = policyParameter(operation);
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planFinish(site, readPolicy(in[policy]), in[drop], stop);
    };
    return operation;
}

Operation purgeOperation() {
    Operation operation{.command = "retire purge",
                        .help = Tr::tr("Back up and delete the workbooks that have stayed unused in the archive")};
    operation.entries = {{.id = "retirePurge",
                          .text = Tr::tr("Purge the archive…"),
                          .title = Tr::tr("Purge the archive"),
                          .menu = Menu::Retire,
                          .icon = "trash"}};
    operation.note = Tr::tr("Deletes only workbooks that were archived by Finish retiring, and that nobody has used "
                            "since. Each is backed up first, and can be restored.");
    const auto after = operation.text({.name = "--after",
                                       .help = Tr::tr("How many days a workbook must have been in the archive"),
                                       .label = Tr::tr("Days in the archive"),
                                       .fieldName = "after",
                                       .valueName = "DAYS",
                                       .required = true,
                                       .initial = "90"});
    const auto policy = policyParameter(operation);
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planPurge(site, readPolicy(in[policy]), daysFrom(in[after], after.name), stop);
    };
    return operation;
}

} // namespace

void declareRetireFinish(Catalog& catalog) {
    catalog.operations << finishOperation() << purgeOperation();
    catalog.types.addChange<ArchiveMove>();
    catalog.types.addPremise<StillRetiring>();
}

} // namespace tw
