// The start of a retiring campaign: tag the stale workbooks, and email their owners.

#include "services/notices/letters.h"
#include "services/operations/common/premises.h"
#include "services/operations/fixes/archive.h"
#include "services/operations/projects/projectsteps.h"
#include "services/operations/retiring/staleness.h"
#include "services/operations/retiring/tell.h"
#include "services/operations/tags/tags.h"
#include "services/retiring/retirement.h"

#include <QDir>

namespace tw {
namespace {

constexpr int usualWaitDays = 30;

struct RoundWish {
    Round round;
    Policy policy;
    Telling telling;
    /// If not empty, no other workbook is taken.
    QStringList only;
    /// If not empty, only the workbooks in and below this project, or owned by members of this group, are taken.
    QString projectId;
    QString groupId;
    /// If not empty, the plan makes the archive project under this name, and `round.destination` is its placeholder.
    QString newArchive;
};

class RoundPlanner {
public:
    RoundPlanner(Database& database, RoundWish wish)
        : m_database(database), m_wish(std::move(wish)),
          m_staleness(judgeStaleness(database, m_wish.policy.limitsFor("stale"), m_wish.policy.exceptions)),
          m_tasks(refreshTaskCounts(database)) {
        for (const Retirement& each : latestRetirements(database)) {
            m_earlier[each.start.id] = each;
        }
    }

    Plan run() {
        const ArchivePlanner archive(m_database, m_wish.round.destination, {});
        QList<Record> chosen = selectRecords(
            m_database, queryOf(Kind::Workbook, {{{field::id}, Filter::Test::OneOf, m_staleness.stale.keys()}}));
        const QStringList projects = projectTree(m_database).subtree(m_wish.projectId);
        const QStringList owners = membersOfGroup(m_database, m_wish.groupId);
        chosen.removeIf([&](const Record& book) {
            return !archive.takes(book) ||
                   (!m_wish.projectId.isEmpty() && !projects.contains(book[field::projectId])) ||
                   (!m_wish.groupId.isEmpty() && !owners.contains(book[field::ownerId])) ||
                   (m_earlier.contains(book.id()) && m_earlier[book.id()].waits()) ||
                   (!m_wish.only.isEmpty() && !m_wish.only.contains(book.id()));
        });
        QList<Step> steps;
        QList<ItemRef> items;
        for (const Record& book : std::as_const(chosen)) {
            steps << tagStep(book);
            items << book.ref();
        }
        const Mailing mailing = addressLetters(m_database, items);
        for (const Letter& letter : mailing.letters) {
            steps << tellOwnerStep(letter);
        }
        if (!m_wish.newArchive.isEmpty() && !steps.isEmpty()) {
            for (Step& step : steps) {
                step.needs = {0};
            }
            steps.prepend(newArchiveStep());
        }
        Plan plan = makePlan(
            chosen.isEmpty() ? Tr::tr("Start retiring") : Tr::tr("Start retiring %1").arg(namesOf(chosen)), steps);
        // Otherwise a workbook that was kept would look due again as soon as it is tagged.
        plan.recordFirst = settleRetirements;
        const int leftOut = int(m_wish.only.size() - chosen.size());
        plan.notes = {m_staleness.caveat, mailing.caveat,
                      leftOut > 0 ? Tr::tr("Left out: %Ln workbook(s) that is(are) not stale, cannot be archived, or "
                                           "is(are) already waiting to be archived.",
                                           nullptr, leftOut)
                                  : QString()};
        plan.notes << (chosen.isEmpty() ? QStringList() : notesOnTelling(m_wish.round, m_wish.telling));
        plan.notes.removeAll(QString());
        plan.fallsShort = !m_staleness.caveat.isEmpty() || (chosen.isEmpty() && !m_staleness.unknown.isEmpty());
        if (!m_staleness.unknown.isEmpty() && m_wish.only.isEmpty()) {
            plan.notes << Tr::tr("Left alone: %Ln workbook(s) whose usage is not known.", nullptr,
                                 int(m_staleness.unknown.size()));
        }
        return plan;
    }

private:
    Step newArchiveStep() const {
        requireFreeProjectName(projectTree(m_database), {}, m_wish.newArchive);
        return createClosedProjectStep(
            {{field::name, m_wish.newArchive},
             {field::parentProjectId, QString()},
             {field::contentPermissions, modeName(PermissionMode::ManagedByOwner)},
             {field::description, Tr::tr("Workbooks that were retired because nobody used them.")}},
            m_wish.round.destination);
    }

    Step tagStep(const Record& book) const {
        Step step = addTagsStep(book.ref(), book.name(), {retiringTag});
        step.evidence = m_staleness.stale[book.id()];
        step.premises = stillUnused(m_staleness, book.id(), book[field::totalViewCount]);
        step.premises << hasValues(book.ref(), Values::of(book, {field::ownerId, field::projectId}))
                      << noLaterRound(m_earlier.value(book.id()).number);
        if (m_earlier.value(book.id()).state == Retirement::State::Kept) {
            step.warning = Tr::tr("This workbook was kept in an earlier campaign. To leave it out of future campaigns, "
                                  "exempt it in the audit policy.");
        }
        return step;
    }

    Step tellOwnerStep(const Letter& letter) const {
        QList<Baseline> workbooks;
        qint64 latestEarlier = 0;
        for (const Letter::Item& item : letter.items) {
            const Record book = findRecord(m_database, item.ref);
            workbooks.append({.id = book.id(),
                              .name = book.name(),
                              .ownerId = book[field::ownerId],
                              .viewCount = book[field::totalViewCount],
                              .hits = findRecord(m_database, {Kind::Usage, book.id()})[field::hitsTotal],
                              .megabytes = book[field::size],
                              .refreshTasks = m_tasks ? std::optional(m_tasks->value(book.id())) : std::nullopt});
            latestEarlier = std::max(latestEarlier, m_earlier.value(book.id()).number);
        }
        return tellStep(letter, workbooks, m_wish.round, m_wish.telling, latestEarlier);
    }

    Database& m_database;
    RoundWish m_wish;
    Staleness m_staleness;
    std::optional<QHash<QString, qint64>> m_tasks;
    QHash<QString, Retirement> m_earlier;
};

Task<Plan> planRound(Site* site, RoundWish wish, std::stop_token stop) {
    if (wish.telling.sends) {
        co_await site->mailServer(stop);
    }
    const FindingReason reason{"stale", wish.policy.limitsFor("stale")};
    Freshened fresh = co_await freshenEvidence(site, reason, stop);
    const Freshness owners{{Kind::User, Kind::Project}};
    fresh.add(co_await freshen(site, owners, stop));
    fresh.add(co_await freshenLimit(site, wish.groupId, stop));
    const auto planning =
        site->cache().read([wish](Database& database) { return RoundPlanner(database, wish).run(); }, stop);
    Plan plan = co_await planning;
    noteFreshness(plan, fresh);
    co_return plan;
}

} // namespace

void declareRetireStart(Catalog& catalog) {
    Operation operation{.command = "retire start", .help = Tr::tr("Tag the stale workbooks, and email their owners")};
    operation.entries = {{.id = "retireStart",
                          .text = Tr::tr("Start retiring…"),
                          .menu = Menu::Retire,
                          .icon = "hourglass-split",
                          .selection = {Kind::Workbook},
                          .takes = MenuEntry::Takes::Suggestion}};
    const auto archive = operation.item({.name = input::destination,
                                         .help = Tr::tr("The archive project"),
                                         .valueName = "PROJECT",
                                         .kinds = {Kind::Project}});
    const auto newArchive = operation.text(
        {.name = input::newArchive,
         .help = Tr::tr("Instead of --to: create the archive project, at the top level and with no permission rules"),
         .valueName = "NAME"});
    const auto project = operation.item({.name = input::within,
                                         .help = Tr::tr("Consider only the workbooks in and below this project"),
                                         .valueName = "PROJECT",
                                         .kinds = {Kind::Project}});
    const auto group = operation.item({.name = input::ofGroup,
                                       .help = Tr::tr("Consider only the workbooks that members of this group own"),
                                       .valueName = "GROUP",
                                       .kinds = {Kind::Group}});
    const auto days = operation.text(
        {.name = input::days,
         .help = Tr::tr("Days without use that make a workbook stale; 90 unless the policy says otherwise"),
         .valueName = "N"});
    const auto wait =
        operation.text({.name = input::wait,
                        .help = Tr::tr("Days to wait before the workbooks are due to be archived; 30 by default"),
                        .valueName = "DAYS"});
    const auto only = operation.items(
        {.name = input::onlyItems, .help = Tr::tr("Consider only these workbooks"), .kinds = {Kind::Workbook}});
    const TellingOptions telling(operation);
    const auto policy = policyParameter(operation);
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        if (in[archive].isNull() == in[newArchive].trimmed().isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("Give either the archive project or a name for a new one. On the "
                                                "command line, give --to or --new-archive."));
        }
        RoundWish wish{.policy = readPolicy(in[policy]),
                       .telling = telling.read(in),
                       .only = idsOf(in[only]),
                       .projectId = in[project].id(),
                       .groupId = in[group].id(),
                       .newArchive = in[newArchive].trimmed()};
        if (in.given(days)) {
            wish.policy.setDays(daysFrom(in[days], days.name));
        }
        wish.round = {in[archive].isNull() ? newId() : in[archive].id(),
                      QDate::currentDate().addDays(in.given(wait) ? daysFrom(in[wait], wait.name) : usualWaitDays),
                      wish.policy.limitsFor("stale").days};
        return planRound(site, wish, stop);
    };
    catalog.operations << operation;
    addTellingSteps(catalog.types);
}

} // namespace tw
