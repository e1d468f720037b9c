// The start of a retiring campaign: tag the stale workbooks, and email their owners.

#include "services/notices/letters.h"
#include "services/operations/common/premises.h"
#include "services/operations/fixes/archive.h"
#include "services/operations/retiring/staleness.h"
#include "services/operations/retiring/tellowner.h"
#include "services/operations/tags/tags.h"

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
        const ArchivePlanner archive(m_database, m_wish.round.archiveId, {});
        QList<Record> chosen = selectRecords(
            m_database, queryOf(Kind::Workbook, {{{field::id}, Filter::Test::OneOf, m_staleness.stale.keys()}}));
        chosen.removeIf([&](const Record& book) {
            return !archive.takes(book) || (m_earlier.contains(book.id()) && m_earlier[book.id()].waits()) ||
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
            steps << tellStep(letter);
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
        plan.notes << (chosen.isEmpty() ? QStringList() : notesOnMail());
        plan.notes.removeAll(QString());
        plan.fallsShort = !m_staleness.caveat.isEmpty() || (chosen.isEmpty() && !m_staleness.unknown.isEmpty());
        if (!m_staleness.unknown.isEmpty() && m_wish.only.isEmpty()) {
            plan.notes << Tr::tr("Left alone: %Ln workbook(s) whose usage is not known.", nullptr,
                                 int(m_staleness.unknown.size()));
        }
        return plan;
    }

private:
    QStringList notesOnMail() const {
        const Telling& telling = m_wish.telling;
        if (!telling.tellsAnyone()) {
            return {Tr::tr("No email will be sent, so tell the owners yourself.")};
        }
        const Mail sample = mailOf(noticeOfRound(m_wish.round, telling), {.name = Tr::tr("NAME")});
        return {Tr::tr("Each email says: %1").arg(inQuotes(sample.plain.simplified())),
                telling.sends ? QString()
                              : Tr::tr("The drafts are saved in %1. The waiting period begins now, so send them today.")
                                    .arg(QDir::toNativeSeparators(telling.draftFolder))};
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

    Step tellStep(const Letter& letter) const {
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
        return tellOwnerStep(letter, workbooks, m_wish.round, m_wish.telling, latestEarlier);
    }

    Database& m_database;
    RoundWish m_wish;
    Staleness m_staleness;
    std::optional<QHash<QString, qint64>> m_tasks;
    QHash<QString, Retirement> m_earlier;
};

Task<Plan> planRound(Site* site, RoundWish wish, std::stop_token stop) {
    if (wish.telling.sends && !wish.telling.draftFolder.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("Give either --drafts or --send."));
    }
    if (wish.telling.sends) {
        co_await site->mailServer(stop);
    }
    const FindingReason reason{"stale", wish.policy.limitsFor("stale")};
    Freshened fresh = co_await freshenEvidence(site, reason, stop);
    const Freshness owners{{Kind::User, Kind::Project}};
    fresh.add(co_await freshen(site, owners, stop));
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
    const auto archive = archiveParameter(operation);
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
    const auto words = operation.text(
        {.name = input::message, .help = Tr::tr("Your own text, which goes before the standard text of the email")});
    const auto drafts = operation.text({.name = input::drafts,
                                        .help = Tr::tr("Save a draft email for each owner in this folder"),
                                        .valueName = "DIR"});
    const auto sender = operation.text(
        {.name = "--from", .help = Tr::tr("The sender of drafts; or set TABWARDEN_MAIL_FROM"), .valueName = "ADDRESS"});
    const auto send = operation.flag({.name = input::send, .help = Tr::tr("Send the emails by SMTP")});
    const auto policy = policyParameter(operation);
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        RoundWish wish{.policy = readPolicy(in[policy]),
                       .telling = {in.given(drafts) ? QDir(in[drafts]).absolutePath() : QString(),
                                   draftSender(in[sender]), in[send], in[words]},
                       .only = idsOf(in[only])};
        if (in.given(days)) {
            wish.policy.setDays(daysFrom(in[days], days.name));
        }
        wish.round = {in[archive].id(),
                      QDate::currentDate().addDays(in.given(wait) ? daysFrom(in[wait], wait.name) : usualWaitDays),
                      wish.policy.limitsFor("stale").days};
        return planRound(site, wish, stop);
    };
    catalog.operations << operation;
    addTellingSteps(catalog.types);
}

} // namespace tw
