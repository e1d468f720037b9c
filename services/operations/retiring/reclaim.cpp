// Reclaiming licences: warn the inactive users, wait, and lower the site role of those who have still not signed in.

#include "services/access/capabilities.h"
#include "services/audit/audit.h"
#include "services/notices/letters.h"
#include "services/operations/content/edit.h"
#include "services/operations/retiring/endofwait.h"
#include "services/operations/retiring/staleness.h"
#include "services/operations/retiring/tell.h"

namespace tw {
namespace {

const QString inactiveRule = "inactive-users";
constexpr int usualDaysToSignIn = 14;

/// The user has the same site role and last sign-in as when they were warned, and their wait has not been cancelled.
class StillIdle : public Premise {
public:
    explicit StillIdle(const Wait& wait = {}) : m_start(wait.start), m_wait(wait.number) {}

    QString name() const override { return "still_idle"; }
    bool isEssential() const override { return true; }
    void code(Codec& codec) override {
        m_start.code(codec);
        codec("wait", m_wait);
    }

    Task<QString> objection(StepRun run) const override {
        const bool goesOn = co_await run.site().ask(stillWaits, m_wait);
        if (!goesOn) {
            co_return Tr::tr("The user's waiting period has been ended.");
        }
        co_return co_await whyNoLongerIdle(run, m_start);
    }

private:
    static bool stillWaits(Database& database, qint64 number) {
        return !database.value("SELECT 1 FROM retirements WHERE n = ? AND spared IS NULL", {number}).isNull();
    }

    Baseline m_start;
    qint64 m_wait;
};

struct WarningWish {
    Round round;
    Policy policy;
    Telling telling;
    /// If not empty, nobody else is taken, and these are taken whatever they own or receive.
    QStringList only;
    QString groupId;
};

class WarningPlanner {
public:
    WarningPlanner(Database& database, WarningWish wish)
        : m_database(database), m_wish(std::move(wish)), m_stakes(database) {
        for (const Reclaiming& each : latestReclaimings(database)) {
            m_earlier[each.start.id] = each;
        }
        const QStringList members = membersOfGroup(database, m_wish.groupId);
        m_members = {members.begin(), members.end()};
    }

    Plan run() {
        const AuditResult audit = runAudits(m_database, m_wish.policy, {inactiveRule}).first();
        Plan plan = makePlan(Tr::tr("Warn inactive users"), {});
        QStringList active = m_wish.only;
        for (const Finding& finding : audit.findings) {
            active.removeAll(finding.item.id);
            if (isConsidered(finding)) {
                consider(findRecord(m_database, finding.item), finding.evidence, plan);
            }
        }
        for (const Finding& finding : audit.unknown) {
            if (isConsidered(finding)) {
                active.removeAll(finding.item.id);
                m_leftOut[Tr::tr("their last sign-in is not known")] << finding.name;
                plan.fallsShort = true;
            }
        }
        for (const QString& id : std::as_const(active)) {
            m_leftOut[Tr::tr("they are not inactive, have no licence, or are exempt by the audit policy")]
                << personName(findRecord(m_database, {Kind::User, id}));
        }
        for (const auto& [why, names] : m_leftOut.asKeyValueRange()) {
            plan.notes << Tr::tr("Left out, because %1: %2.").arg(why, someOf(names, 10));
        }
        if (!audit.caveat.isEmpty()) {
            plan.notes << audit.caveat;
            plan.fallsShort = true;
        }
        plan.notes << (plan.steps.isEmpty() ? QStringList() : notesOnTelling(m_wish.round, m_wish.telling));
        plan.recordFirst = settleReclaimings;
        return plan;
    }

private:
    bool isConsidered(const Finding& finding) const {
        return (m_wish.only.isEmpty() || m_wish.only.contains(finding.item.id)) &&
               (m_wish.groupId.isEmpty() || m_members.contains(finding.item.id));
    }

    /// The end of a sentence. Empty for someone who can be warned.
    QString whyLeftOut(const Record& user) const {
        const QString role = user[field::siteRole];
        if (isAdministrator(role)) {
            return Tr::tr("they are administrators");
        }
        if (m_wish.round.destination != "Unlicensed" && rankOf(role) <= rankOf(m_wish.round.destination)) {
            return Tr::tr("their site role is not above %1").arg(roleLabel(m_wish.round.destination));
        }
        if (m_earlier.contains(user.id()) && m_earlier[user.id()].waits()) {
            return Tr::tr("they have been warned already, and keep their date");
        }
        const bool hasStakes = m_stakes.owns(user.id()).toLongLong() + m_stakes.receives(user.id()).toLongLong() > 0;
        return hasStakes && m_wish.only.isEmpty() ? Tr::tr("they own content or get subscriptions or alerts (to warn "
                                                           "them all the same, select them or give --only)")
                                                  : QString();
    }

    void consider(const Record& user, const QString& evidence, Plan& plan) {
        if (const QString why = whyLeftOut(user); !why.isEmpty()) {
            m_leftOut[why] << personName(user);
            return;
        }
        if (m_wish.only.isEmpty() && (m_stakes.owns(user.id()).isNull() || m_stakes.receives(user.id()).isNull())) {
            m_leftOut[Tr::tr("it is not known what they own or receive")] << personName(user);
            plan.fallsShort = true;
            return;
        }
        const Baseline start{.id = user.id(),
                             .name = personName(user),
                             .version = user[field::siteRole],
                             .updatedAt = user[field::lastLogin]};
        Step& step = plan.steps.emplace_back(tellStep(letterAboutAccount(user), {start}, m_wish.round, m_wish.telling,
                                                      m_earlier.value(user.id()).number));
        step.evidence = evidence;
        if (!m_earlier.value(user.id()).planId.isEmpty() && m_earlier[user.id()].state == Reclaiming::State::Returned) {
            step.warning = joinSentences(
                {step.warning, Tr::tr("This user's licence was reclaimed before, and given back. To leave them out of "
                                      "future campaigns, accept their finding in the audit.")});
        }
    }

    Database& m_database;
    WarningWish m_wish;
    Stakes m_stakes;
    QHash<QString, Reclaiming> m_earlier;
    QSet<QString> m_members;
    /// Names, by the reason.
    QMap<QString, QStringList> m_leftOut;
};

Plan planWarningsFromCache(Database& database, const WarningWish& wish) {
    return WarningPlanner(database, wish).run();
}

Task<Plan> planWarnings(Site* site, WarningWish wish, std::stop_token stop) {
    if (wish.telling.sends) {
        co_await site->mailServer(stop);
    }
    Freshness wanted{{Kind::User}};
    if (wish.only.isEmpty()) {
        wanted = {contentKinds + Kinds{Kind::User, Kind::Project, Kind::Subscription, Kind::DataAlert},
                  {},
                  {Kind::AlertRecipient}};
    }
    Freshened fresh = co_await freshen(site, wanted, stop);
    fresh.require(Tr::tr("Nobody was warned, because the warning might go to someone who should keep their licence."));
    if (wish.only.isEmpty()) {
        // A site may never let this account list them.
        const Freshness virtuals{{Kind::VirtualConnection}};
        fresh.add(co_await freshen(site, virtuals, stop));
    }
    fresh.add(co_await freshenLimit(site, wish.groupId, stop));
    Plan plan = co_await site->ask(planWarningsFromCache, wish);
    noteFreshness(plan, fresh);
    co_return plan;
}

Plan planLoweringsFromCache(Database& database, const Policy& policy) {
    Plan plan = makePlan(Tr::tr("Reclaim licences"), {});
    EditPlanner edits(database);
    QStringList returned;
    QStringList exempt;
    int waiting = 0;
    for (const Reclaiming& each : latestReclaimings(database)) {
        const auto exempts = [&each](const Policy::Exception& exception) {
            return exception.rule == inactiveRule && exception.id == each.start.id &&
                   exception.expires >= QDate::currentDate();
        };
        if (each.state == Reclaiming::State::Returned && !each.isSettled()) {
            returned << each.start.name;
        } else if (each.state == Reclaiming::State::Waiting) {
            ++waiting;
        } else if (each.state == Reclaiming::State::Due && std::ranges::any_of(policy.exceptions, exempts)) {
            exempt << each.start.id;
        } else if (each.state == Reclaiming::State::Due && !each.user.isNull()) {
            Step& step = plan.steps.emplace_back(edits.step(each.user, {{field::siteRole, each.round.destination}}));
            step.change = std::make_shared<RoleLowering>(each, std::get<ItemEdit>(step.effect()));
            step.premises << std::make_shared<StillIdle>(each);
            step.evidence = Tr::tr("Warned on %1, and has not signed in since.").arg(each.startedAt.left(10));
        }
    }
    if (!returned.isEmpty()) {
        plan.notes << Tr::tr("These users are spared, because they have signed in or been given another site role: %1.")
                          .arg(someOf(returned, 10));
    }
    if (!exempt.isEmpty()) {
        plan.notes << Tr::tr("Spared: %Ln user(s) whom the audit policy now exempts.", nullptr, int(exempt.size()));
    }
    if (waiting > 0) {
        plan.notes << Tr::tr("%Ln user(s) is(are) not due yet.", nullptr, waiting);
    }
    plan.recordFirst = [exempt](Store& store) {
        settleReclaimings(store);
        for (const QString& id : exempt) {
            spare(store, id);
        }
    };
    return plan;
}

Task<Plan> planLowerings(Site* site, Policy policy, std::stop_token stop) {
    const Freshness users{{Kind::User}};
    const Freshened fresh = co_await freshen(site, users, stop);
    fresh.require(Tr::tr("No licence was reclaimed, because it is not known who has signed in."));
    Plan plan = co_await site->ask(planLoweringsFromCache, policy);
    noteFreshness(plan, fresh);
    co_return plan;
}

Operation reclaimStartOperation() {
    Operation operation{.command = "reclaim start",
                        .help = Tr::tr("Warn inactive users that they will lose their licence unless they sign in")};
    operation.entries = {{.id = "reclaimStart",
                          .text = Tr::tr("Warn inactive users…"),
                          .menu = Menu::Users,
                          .icon = "hourglass-split",
                          .selection = {Kind::User},
                          .takes = MenuEntry::Takes::Suggestion}};
    const auto days = operation.text(
        {.name = input::days,
         .help = Tr::tr("Days without a sign-in that make a user inactive; 90 unless the policy says otherwise"),
         .valueName = "N"});
    const auto wait = operation.text(
        {.name = input::wait, .help = Tr::tr("Days that they have to sign in; 14 by default"), .valueName = "DAYS"});
    const auto role = operation.text({.name = input::newRole,
                                      .help = Tr::tr("The site role that they get; Unlicensed by default"),
                                      .valueName = "ROLE"});
    const auto only = operation.items(
        {.name = input::onlyItems,
         .help = Tr::tr("Consider only these users, even if they own content or get subscriptions or alerts"),
         .valueName = "USER",
         .kinds = {Kind::User}});
    const auto group = operation.item({.name = input::ofGroup,
                                       .help = Tr::tr("Consider only the members of this group"),
                                       .valueName = "GROUP",
                                       .kinds = {Kind::Group}});
    const TellingOptions telling(operation);
    const auto policy = policyParameter(operation);
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        WarningWish wish{.policy = readPolicy(in[policy]),
                         .telling = telling.read(in),
                         .only = idsOf(in[only]),
                         .groupId = in[group].id()};
        if (!wish.telling.tellsAnyone()) {
            throw Error(
                Fault::BadInput,
                Tr::tr("Give --drafts or --send, because nobody's waiting period begins until they have been warned."));
        }
        if (in.given(days)) {
            wish.policy.setDays(daysFrom(in[days], days.name));
        }
        wish.round = {parseSiteRole(in.given(role).value_or("Unlicensed")),
                      QDate::currentDate().addDays(in.given(wait) ? daysFrom(in[wait], wait.name) : usualDaysToSignIn),
                      wish.policy.limitsFor(inactiveRule).days, Kind::User};
        if (isAdministrator(wish.round.destination)) {
            throw Error(Fault::BadInput, Tr::tr("Reclaiming a licence cannot make anyone an administrator. Give a "
                                                "lower site role, such as Viewer."));
        }
        return planWarnings(site, wish, stop);
    };
    return operation;
}

Operation reclaimFinishOperation() {
    Operation operation{.command = "reclaim finish",
                        .help = Tr::tr("Lower the site role of the warned users who are due and have not signed in")};
    operation.entries = {{.id = "reclaimFinish",
                          .text = Tr::tr("Reclaim due licences…"),
                          .title = Tr::tr("Reclaim licences"),
                          .menu = Menu::Users,
                          .icon = "person-dash"}};
    const auto policy = policyParameter(operation);
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planLowerings(site, readPolicy(in[policy]), stop);
    };
    return operation;
}

} // namespace

void declareReclaiming(Catalog& catalog) {
    catalog.operations << reclaimStartOperation() << reclaimFinishOperation();
    catalog.types.addChange<RoleLowering>();
    catalog.types.addPremise<StillIdle>();
}

} // namespace tw
