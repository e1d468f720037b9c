// Handing over all that a leaver has, and then unlicensing or removing them.

#include "services/access/capabilities.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/edit.h"
#include "services/operations/people/alertowner.h"
#include "services/operations/people/people.h"
#include "services/operations/people/peoplepremises.h"
#include "services/operations/scheduled/subscriptions.h"
#include "services/tableau/sidelists.h"
#include "services/tableau/sitecalls.h"
#include "services/today/concern.h"

#include <numeric>

namespace tw {
namespace {

/// What a user has on the server right now.
struct Belongings {
    QList<Record> owned;
    QList<Record> subscriptions;
    /// A sentence for each thing that Tabwarden cannot hand over, or that could not be looked for. Any of these keeps
    /// Tableau from removing the user.
    QStringList obstacles;
};

Task<QStringList> readObstacles(Site* site, Kind kind, QString userId, std::stop_token stop) {
    const auto [list, error] = co_await attempt(readSideList(&site->session(), kind, stop, userId));
    throwIfStopped(stop);
    QStringList obstacles;
    for (const Record& item : list.records) {
        if (item[field::ownerId] == userId) {
            obstacles << (kind == Kind::Collection
                              ? Tr::tr("Hand over the collection %1 in Tableau, since Tabwarden cannot: %2")
                              : Tr::tr("The user owns %1, which is in the recycle bin. Tabwarden cannot restore or "
                                       "purge it, so do that in Tableau: %2"))
                             .arg(inQuotes(item.name()), webAddress(site->connection(), item).toString());
        }
    }
    const bool hasUnknownOwner =
        std::ranges::any_of(list.records, [](const Record& item) { return item[field::ownerId].isEmpty(); });
    if (error ? !error->isFeatureOff() : !list.whole || hasUnknownOwner) {
        obstacles << joinSentences({Tr::tr("%1: not all could be read, so the user may own some that are not listed.")
                                        .arg(stream(kind).plural),
                                    error ? error->message() : QString()});
    }
    co_return obstacles;
}

Task<Belongings> readBelongings(Site* site, SharedReads* reads, QString userId, std::stop_token stop) {
    const SignIn signIn = co_await site->open(stop);
    if (userId == signIn.userId) {
        throw Error(Fault::BadInput,
                    Tr::tr("Tabwarden is signed in with that account. Sign in as another administrator to do this."));
    }
    Belongings belongings;
    belongings.owned = co_await readOwnedBy(reads, userId);
    const std::shared_ptr<const Listing> subscriptions = co_await reads->list(Kind::Subscription);
    belongings.subscriptions = subscriptions->where(field::userId, userId);
    belongings.obstacles << co_await readObstacles(site, Kind::Collection, userId, stop);
    belongings.obstacles << co_await readObstacles(site, Kind::BinnedItem, userId, stop);
    const std::shared_ptr<const Listing> virtuals = co_await reads->list(Kind::VirtualConnection);
    if (std::ranges::any_of(virtuals->byId(), [](const Record& each) { return each[field::ownerId].isEmpty(); })) {
        belongings.obstacles << Tr::tr("This server does not say who owns its virtual connections. Look in Tableau.");
    }
    co_return belongings;
}

/// Empty for one who has signed in lately.
QString absenceNote(const Record& successor, const QDateTime& now) {
    constexpr int longAbsenceDays = 90;
    const QString last = successor[field::lastLogin];
    if (last > isoTime(now.addDays(-longAbsenceDays))) {
        return {};
    }
    return (last.isEmpty() ? Tr::tr("The successor %1 has no sign-in on record, and might not look after these items.")
                                 .arg(personName(successor))
                           : Tr::tr("The successor %1 last signed in on %2, and might not look after these items.")
                                 .arg(personName(successor), last.left(10)));
}

QString notLookedAt() {
    return Tr::tr("Tabwarden has not checked for subscriptions that this user made for others, or for Pulse metrics "
                  "that they created.");
}

/// Empty if no Pulse metric reads any of these.
Task<QString> describeMetricsOn(SharedReads* reads, QList<Record> owned) {
    owned.removeIf([](const Record& item) { return item.kind() != Kind::Datasource; });
    if (owned.isEmpty()) {
        co_return QString();
    }
    const auto [metrics, error] = co_await attempt(reads->list(Kind::PulseMetric));
    if (error) {
        co_return Tr::tr("It is not known which Pulse metrics read the user's data sources. %1").arg(error->message());
    }
    QStringList names;
    for (const Record& source : std::as_const(owned)) {
        for (const Record& metric : metrics->where(field::datasourceId, source.id())) {
            names << Tr::tr("%1 (%2)").arg(inQuotes(metric.name()), source.name());
        }
    }
    co_return names.isEmpty()
        ? QString()
        : Tr::tr("These Pulse metrics read the user's data sources. If the change of owner drops a data source's "
                 "password, its metrics stop until the password is entered again: %1.")
              .arg(someOf(names, 25));
}

struct Offboarding {
    Record leaver;
    Record successor;
    /// Each is "PROJECT=USER".
    QStringList places;
    /// For their personal workbooks.
    Record home;
    bool givesSubscriptions = false;
    bool removes = false;
};

class OffboardPlanner {
public:
    OffboardPlanner(Site* site, Offboarding wanted, std::stop_token stop)
        : m_site(site), m_wanted(std::move(wanted)), m_stop(std::move(stop)), m_reads(site, m_stop) {}

    Task<Plan> run() {
        m_belongings = co_await readBelongings(m_site, &m_reads, m_wanted.leaver.id(), m_stop);
        co_await addSuccessor(QString(), m_wanted.successor);
        for (const QString& place : std::as_const(m_wanted.places)) {
            co_await addPlace(place);
        }
        m_tree = co_await m_reads.projects();
        m_pulseNote = co_await describeMetricsOn(&m_reads, m_belongings.owned);
        const ListRequest request{.stream = &stream(Kind::Group), .parent = m_wanted.leaver.ref(), .stop = m_stop};
        m_groups = co_await readList(&m_site->session(), request);
        if (m_wanted.givesSubscriptions) {
            m_subscriptionSteps = co_await giveSubscriptionsSteps(
                m_site, m_belongings.subscriptions, m_successors.value(QString()), idsForTheMainSuccessor(), m_stop);
        }
        const auto planning = m_site->cache().read([this](Database& database) { return plan(database); });
        co_return co_await planning;
    }

private:
    Task<> addSuccessor(QString projectId, Record user) {
        if (user.id() == m_wanted.leaver.id()) {
            throw Error(Fault::BadInput, Tr::tr("The successor must be someone other than the user who is leaving."));
        }
        const Record fresh = co_await m_site->refresh(user.ref(), m_stop);
        if (fresh.isNull()) {
            throw Error(Fault::BadInput,
                        Tr::tr("%1 is no longer on the site. Choose another successor.").arg(user.name()));
        }
        if (m_successors.value(projectId, fresh).id() != fresh.id()) {
            throw Error(Fault::BadInput, Tr::tr("One project has two successors. Keep one of them."));
        }
        m_successors[projectId] = fresh;
    }

    Task<> addPlace(QString text) {
        // A project's name may hold "=" too.
        const QString projectName = text.section('=', 0, -2);
        const QString userName = text.section('=', -1);
        if (projectName.trimmed().isEmpty() || userName.trimmed().isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("--in takes PROJECT=USER, not %1.").arg(inQuotes(text)));
        }
        const Record project = co_await m_site->find(&stream(Kind::Project), projectName, m_stop);
        const Record user = co_await m_site->find(&stream(Kind::User), userName, m_stop);
        m_named << ChosenItem{project, projectName} << ChosenItem{user, userName};
        co_await addSuccessor(project.id(), user);
    }

    static bool isPersonal(const Record& item) {
        return item.kind() == Kind::Workbook && item[field::projectId].isEmpty();
    }

    static QString projectOf(const Record& item) {
        return item.kind() == Kind::Project ? item.id() : item[field::projectId];
    }

    bool isMoved(const Record& item) const { return isPersonal(item) && !m_wanted.home.isNull(); }

    /// The key of the item's new owner in `m_successors`.
    QString placeOf(const Record& item) const {
        return m_tree.nearestAmong(isMoved(item) ? m_wanted.home.id() : projectOf(item), m_successors.keys());
    }

    QSet<QString> idsForTheMainSuccessor() const {
        QSet<QString> ids;
        for (const Record& item : m_belongings.owned) {
            if (m_successors[placeOf(item)].id() == m_wanted.successor.id()) {
                ids << item.id();
            }
        }
        return ids;
    }

    QList<Step> handOver(Database& database, EditPlanner& edits, const Record& item) const {
        const QString place = placeOf(item);
        const Record heir = m_successors[place];
        if (const QString role = heir[field::siteRole]; rankOf(role) < rankOf(lowestRoleToOwn(item.kind()))) {
            throw Error(Fault::BadInput, Tr::tr("%1 has the site role %2, and so cannot own %3. Choose another "
                                                "successor, or change their site role first.")
                                             .arg(heir.name(), roleLabel(role), item.stream().plural.toLower()));
        }
        if (item.kind() == Kind::DataAlert) {
            return {alertOwnerStep(database, item, heir.id())};
        }
        Step owner = edits.step(item, {{field::ownerId, heir.id()}});
        if (isMoved(item)) {
            owner.needs = {0};
            return {edits.step(item, {{field::projectId, m_wanted.home.id()}}), owner};
        }
        if (m_successors.size() > 1 && !projectOf(item).isEmpty()) {
            owner.premises << liesWithin(place, m_successors.keys());
        }
        return {owner};
    }

    Plan plan(Database& database) const {
        const Record& leaver = m_wanted.leaver;
        EditPlanner edits(database);
        QList<Step> steps;
        for (const Record& item : m_belongings.owned) {
            appendSteps(steps, handOver(database, edits, item));
        }
        appendSteps(steps, m_subscriptionSteps);
        const bool removes = m_wanted.removes && m_belongings.obstacles.isEmpty();
        if (!removes) {
            steps << leaveLicensingGroupsSteps(database, leaver, m_groups);
        }
        Step last = removes ? removeUserStep(leaver.ref(), leaver.name(), leaver[field::siteRole])
                            : edits.step(leaver, {{field::siteRole, "Unlicensed"}});
        last.premises = {ownsNothing()};
        last.needs.resize(steps.size());
        std::iota(last.needs.begin(), last.needs.end(), 0);
        if (!removes) {
            last.premises << noSubscriptionsBut(idsOf(m_belongings.subscriptions));
        }
        steps << last;
        addNamePremises(steps, m_named, true);
        Plan plan = makePlan(Tr::tr("Offboard %1").arg(inQuotes(leaver.name())), steps);
        plan.confirmation = removes ? leaver.name() : QString();
        plan.fallsShort = m_wanted.removes && !removes;
        plan.notes = notes(plan.fallsShort);
        if (m_wanted.removes && !removes) {
            plan.recordFirst = [leaver, obstacles = joinSentences(m_belongings.obstacles)](Store& store) {
                leaveFollowUp(store, Leftover::Leaver, leaver.ref(), leaver.name(), {{"obstacles", obstacles}});
            };
        }
        return plan;
    }

    QStringList notes(bool isKept) const {
        QStringList notes = m_belongings.obstacles;
        if (isKept) {
            notes << Tr::tr("The user will be only unlicensed, not removed, because of the problems above. Resolve "
                            "those in Tableau, then offboard the user again.");
        }
        const auto personal = std::ranges::count_if(m_belongings.owned, isPersonal);
        if (personal > 0 && m_wanted.home.isNull()) {
            notes << Tr::tr(
                "%Ln workbook(s) of this user would stay in a personal space, out of everybody's sight. To keep such "
                "work in use, choose a project for personal workbooks. On the command line, use --personal-to.",
                nullptr, int(personal));
        }
        for (const Record& successor : m_successors) {
            notes << absenceNote(successor, m_site->session().now());
        }
        notes << m_pulseNote;
        notes.removeAll(QString());
        notes.removeDuplicates();
        return notes << notLookedAt();
    }

    Site* m_site;
    Offboarding m_wanted;
    std::stop_token m_stop;
    SharedReads m_reads;
    Belongings m_belongings;
    /// The successors by project id. The default successor has the empty id.
    QMap<QString, Record> m_successors;
    QList<ChosenItem> m_named;
    ProjectTree m_tree{{}};
    QList<Record> m_groups;
    QString m_pulseNote;
    QList<Step> m_subscriptionSteps;
};

Task<Plan> planOffboard(Site* site, Offboarding wanted, std::stop_token stop) {
    OffboardPlanner planner(site, std::move(wanted), std::move(stop));
    co_return co_await planner.run();
}

/// Refuses if they own anything, since Tableau would then unlicense them, and not remove them.
Task<Plan> planRemoveUser(Site* site, Record user, std::stop_token stop) {
    SharedReads reads(site, stop);
    const Belongings belongings = co_await readBelongings(site, &reads, user.id(), stop);
    if (!belongings.owned.isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 owns %Ln item(s). Use `offboard --remove`, which hands them over first.", nullptr,
                           int(belongings.owned.size()))
                        .arg(inQuotes(user.name())));
    }
    const Step step = removeUserStep(user.ref(), user.name(), user[field::siteRole]);
    Plan plan = makePlan(Tr::tr("Remove the user %1").arg(inQuotes(user.name())), {step});
    plan.notes = belongings.obstacles + QStringList{notLookedAt()};
    plan.confirmation = user.name();
    co_return plan;
}

Input<Record> leaverParameter(Operation& operation) {
    return operation.item({.name = "USER", .help = Tr::tr("A LUID, name or email address"), .kinds = {Kind::User}});
}

Operation removeUserOperation() {
    Operation operation{.command = "user remove", .help = Tr::tr("Remove a user who owns nothing; see offboard")};
    const auto user = leaverParameter(operation);
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planRemoveUser(site, in[user], stop);
    };
    return operation;
}

Operation offboardOperation() {
    Operation operation{.command = "offboard",
                        .help = Tr::tr("Hand over all that a user owns, then unlicense or remove them")};
    operation.entries = {{.id = "offboard",
                          .text = Tr::tr("Offboard…"),
                          .menu = Menu::Users,
                          .icon = "door-open",
                          .selection = {Kind::User},
                          .takes = MenuEntry::Takes::One}};
    const auto leaver = leaverParameter(operation);
    const auto successor = operation.item({.name = input::destination,
                                           .help = Tr::tr("The successor, who becomes the new owner"),
                                           .valueName = "USER",
                                           .required = true,
                                           .kinds = {Kind::User}});
    const auto places = operation.texts({.name = input::heirsByProject,
                                         .help = Tr::tr("The successor for a project and all below it"),
                                         .valueName = "PROJECT=USER"});
    const auto home =
        operation.item({.name = input::personalTo,
                        .help = Tr::tr("First move the workbooks in their personal space to this project"),
                        .valueName = "PROJECT",
                        .kinds = {Kind::Project}});
    const auto subscriptions =
        operation.flag({"--with-subscriptions", Tr::tr("Give their subscriptions to the successor")});
    const auto remove =
        operation.flag({"--remove", Tr::tr("Remove the user from the site instead of unlicensing them")});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planOffboard(site, {in[leaver], in[successor], in[places], in[home], in[subscriptions], in[remove]},
                            stop);
    };
    return operation;
}

} // namespace

void declareOffboarding(Catalog& catalog) {
    catalog.operations << removeUserOperation() << offboardOperation();
    addAlertOwnerStep(catalog.types);
}

} // namespace tw
