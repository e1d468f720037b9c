// Reclaiming licences: warn the inactive users, wait, and lower the site role of those who have still not signed in.

#include "services/access/capabilities.h"
#include "services/audit/audit.h"
#include "services/notices/letters.h"
#include "services/operations/content/edit.h"
#include "services/operations/retiring/endofwait.h"
#include "services/operations/retiring/staleness.h"
#include "services/operations/retiring/tell.h"
#include "services/tableau/sidelists.h"

namespace tw {
namespace {

const QString inactiveRule = "inactive-users";
constexpr int usualDaysToSignIn = 14;

bool isExempt(const Policy& policy, const QString& userId) {
    return std::ranges::any_of(policy.exceptions, [&userId](const Policy::Exception& exception) {
        return exception.rule == inactiveRule && exception.id == userId && exception.expires >= QDate::currentDate();
    });
}

Task<> addAlertRecipients(StepRun run, ItemRef alert, QSet<QString>* into) {
    const auto [recipients, error] = co_await attempt(readAlertRecipients(run.session(), alert, run.stop()));
    if (error && !error->isGone()) {
        throw Error(*error);
    }
    for (const Record& user : recipients.records) {
        *into << user.id();
    }
}

/// The ids of the users who get an active subscription or alert.
Task<QSet<QString>> readWhoGetsMail(StepRun run) {
    QSet<QString> users;
    QList<ItemRef> alerts;
    for (const Kind kind : {Kind::Subscription, Kind::DataAlert}) {
        const std::shared_ptr<const Listing> all = co_await run.reads().list(kind);
        for (const Record& each : all->byId()) {
            if (each.value(field::suspended).toBool()) {
                continue;
            }
            users << each[kind == Kind::Subscription ? field::userId : field::ownerId];
            if (kind == Kind::DataAlert) {
                alerts << each.ref();
            }
        }
    }
    auto reading = forEachIndex(alerts.size(), run.site().connection().parallel,
                                [&](qsizetype index) { return addAlertRecipients(run, alerts.at(index), &users); });
    co_await reading;
    co_return users;
}

/// Nothing has happened since the warning that lets the user keep their licence.
class StillIdle : public Premise {
public:
    explicit StillIdle(const Wait& wait = {}, QString policyPath = {})
        : m_start(wait.start), m_wait(wait.number), m_policyPath(std::move(policyPath)) {}

    QString name() const override { return "still_idle"; }
    bool isEssential() const override { return true; }
    void code(Codec& codec) override {
        m_start.code(codec);
        codec("wait", m_wait);
        codec("policy", m_policyPath);
    }

    Task<QString> objection(StepRun run) const override {
        const QString ended = co_await run.site().ask(whyEnded, m_wait, m_start.id, m_policyPath);
        if (!ended.isEmpty()) {
            co_return ended;
        }
        for (const Kind kind :
             m_start.wasNamed ? Kinds() : contentKinds + Kinds{Kind::Project, Kind::VirtualConnection}) {
            const std::shared_ptr<const Listing> all = co_await run.reads().list(kind);
            if (const QList<Record> owned = all->where(field::ownerId, m_start.id); !owned.isEmpty()) {
                co_return Tr::tr("The user now owns %1.").arg(namesOf(owned));
            }
        }
        if (!m_start.wasNamed) {
            auto reading = run.reads().get<QSet<QString>>("who gets mail", [run] { return readWhoGetsMail(run); });
            if (const QSet<QString> users = co_await reading; users.contains(m_start.id)) {
                co_return Tr::tr("The user now gets a subscription or an alert.");
            }
        }
        co_return co_await whyNoLongerIdle(run, m_start);
    }

private:
    static QString whyEnded(Database& database, qint64 wait, const QString& userId, const QString& policyPath) {
        const QVariant goesOn = database.value(R"(
            SELECT 1 FROM retirements WHERE n = ?1 AND spared IS NULL AND NOT EXISTS (
                SELECT 1 FROM journal_facts WHERE id = ?2 AND action = ?3 AND retirement = ?1 AND status = 'done'))",
                                               {wait, userId, reclaimAction});
        if (goesOn.isNull()) {
            return Tr::tr("The user's waiting period was cancelled, or another plan has ended it.");
        }
        return isExempt(readPolicy(policyPath), userId) ? Tr::tr("The audit policy now exempts the user.") : QString();
    }

    Baseline m_start;
    qint64 m_wait;
    QString m_policyPath;
};

/// Reads the users again and, with `withStakes`, all that they own and receive. Throws Fault::NotCurrent if it cannot.
Task<Freshened> freshenUsers(Site* site, bool withStakes, QString consequence, std::stop_token stop) {
    Freshness wanted{{Kind::User}};
    if (withStakes) {
        wanted = {contentKinds +
                      Kinds{Kind::User, Kind::Project, Kind::VirtualConnection, Kind::Subscription, Kind::DataAlert},
                  {},
                  {Kind::AlertRecipient}};
    }
    const Freshened fresh = co_await freshen(site, wanted, stop);
    fresh.require(consequence);
    co_return fresh;
}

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
        if (plan.steps.isEmpty() && !audit.remark.isEmpty()) {
            plan.notes << audit.remark;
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
        return m_wish.only.isEmpty() && m_stakes.hasAny(user.id()) == true
                   ? Tr::tr("they own content or get subscriptions or alerts (name or select them to warn them all the "
                            "same)")
                   : QString();
    }

    void consider(const Record& user, const QString& evidence, Plan& plan) {
        if (const QString why = whyLeftOut(user); !why.isEmpty()) {
            m_leftOut[why] << personName(user);
            return;
        }
        if (m_wish.only.isEmpty() && !m_stakes.hasAny(user.id())) {
            m_leftOut[Tr::tr("it is not known what they own or receive")] << personName(user);
            plan.fallsShort = true;
            return;
        }
        const Baseline start{.id = user.id(),
                             .name = personName(user),
                             .version = user[field::siteRole],
                             .updatedAt = user[field::lastLogin],
                             .wasNamed = !m_wish.only.isEmpty()};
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
    Freshened fresh = co_await freshenUsers(
        site, wish.only.isEmpty(),
        Tr::tr("Nobody was warned, because the warning might go to someone who should keep their licence."), stop);
    fresh.add(co_await freshenLimit(site, wish.groupId, stop));
    Plan plan = co_await site->ask(planWarningsFromCache, wish);
    noteFreshness(plan, fresh);
    co_return plan;
}

Step loweringStep(EditPlanner& edits, const Reclaiming& each, const QString& policyPath) {
    Step step = edits.step(each.user, {{field::siteRole, each.round.destination}});
    step.change = std::make_shared<RoleLowering>(each, std::get<ItemEdit>(step.effect()));
    step.premises << std::make_shared<StillIdle>(each, policyPath);
    step.evidence = Tr::tr("Warned on %1, and has not signed in since.").arg(each.startedAt.left(10));
    return step;
}

Plan planLoweringsFromCache(Database& database, const QString& policyPath) {
    const Policy policy = readPolicy(policyPath);
    const Stakes stakes(database);
    Plan plan = makePlan(Tr::tr("Reclaim licences"), {});
    EditPlanner edits(database);
    QMap<QString, QStringList> namesByNote;
    QStringList spared;
    for (const Reclaiming& each : latestReclaimings(database)) {
        const std::optional<bool> hasStakes = each.start.wasNamed ? false : stakes.hasAny(each.start.id);
        QString note;
        if (each.state == Reclaiming::State::Returned && !each.isSettled()) {
            note = Tr::tr("Spared, because they have signed in or been given another site role: %1.");
        } else if (each.state == Reclaiming::State::Waiting) {
            note = Tr::tr("Not due yet: %1.");
        } else if (each.state != Reclaiming::State::Due) {
            continue;
        } else if (isExempt(policy, each.start.id) || hasStakes == true) {
            note = Tr::tr("Spared, because the audit policy now exempts them, or they have come to own content or get "
                          "subscriptions or alerts: %1.");
            spared << each.start.id;
        } else if (!each.planId.isEmpty()) {
            note = Tr::tr("Left alone, because the plan %1 was interrupted while it lowered their site role, and "
                          "someone may have given it back since. If nobody has, resume that plan: %2.")
                       .arg(each.planId, "%1");
            plan.fallsShort = true;
        } else if (!hasStakes || each.user.isNull()) {
            note = Tr::tr("Left alone, because Tableau did not list them, or all that they own and receive: %1.");
            plan.fallsShort = true;
        } else {
            plan.steps << loweringStep(edits, each, policyPath);
            continue;
        }
        namesByNote[note] << each.start.name;
    }
    for (const auto& [note, names] : namesByNote.asKeyValueRange()) {
        plan.notes << note.arg(someOf(names, 10));
    }
    plan.recordFirst = [spared](Store& store) {
        settleReclaimings(store);
        for (const QString& id : spared) {
            spare(store, id);
        }
    };
    if (plan.steps.isEmpty() && !spared.isEmpty()) {
        // This lets the window apply the plan, although it sends nothing.
        plan.recordLast = [](Store&) { return Tr::tr("The spared users keep their licence."); };
    }
    return plan;
}

Task<Plan> planLowerings(Site* site, QString policyPath, std::stop_token stop) {
    const QList<Reclaiming> all = co_await site->ask(latestReclaimings);
    const bool needsStakes = std::ranges::any_of(
        all, [](const Reclaiming& each) { return each.state == Reclaiming::State::Due && !each.start.wasNamed; });
    const Freshened fresh = co_await freshenUsers(
        site, needsStakes, Tr::tr("No licence was reclaimed, because it is not known who should keep theirs."), stop);
    Plan plan = co_await site->ask(planLoweringsFromCache, policyPath);
    noteFreshness(plan, fresh);
    co_return plan;
}

Operation reclaimStartOperation() {
    Operation operation{.command = "reclaim start",
                        .help = Tr::tr("Warn inactive users that they will lose their licence unless they sign in")};
    operation.entries = {{.id = "reclaimStart",
                          .text = Tr::tr("Warn inactive users…"),
                          .menu = Menu::Licences,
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
                          .menu = Menu::Licences,
                          .icon = "person-dash"}};
    const auto policy = policyParameter(operation);
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planLowerings(site, in[policy].isEmpty() ? QString() : QDir().absoluteFilePath(in[policy]), stop);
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
