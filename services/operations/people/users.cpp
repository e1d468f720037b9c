#include "services/access/capabilities.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/edit.h"
#include "services/operations/people/createnamed.h"
#include "services/operations/people/people.h"
#include "services/operations/people/peoplepremises.h"
#include "services/tableau/rows.h"

namespace tw {
namespace {

const QString unlicensed = "Unlicensed";

class RemoveUser : public Deletion {
public:
    explicit RemoveUser(QString role = {}) : m_role(std::move(role)) {}

    QString action() const override { return "user_remove"; }
    QString heading() const override { return Tr::tr("Remove from the site"); }
    void code(Codec& before, Codec& /*after*/) override { before("site_role", m_role); }

    Task<Reading> look(StepRun run) override {
        if (run.step().item.id == run.plan().ownUserId) {
            throw Error(Fault::BadInput,
                        Tr::tr("Tabwarden is signed in with this account. Use another administrator's."));
        }
        const Reading reading = co_await Deletion::look(run);
        const QString role = seen()[field::siteRole];
        if (seen().isNull() || m_role.isEmpty() || role == m_role) {
            co_return reading;
        }
        co_return run.wasSent() && role == unlicensed
            ? Reading::partlyDone(
                  Tr::tr("Tableau unlicensed them instead, as it does with someone who still has content."))
            : Reading::conflict(changedMeanwhile(field::siteRole, seen()));
    }

    Task<> save(StepRun /*run*/) override {
        m_role = seen()[field::siteRole];
        co_return;
    }

    /// Tableau can answer as if it had removed someone whom it only unlicensed, so the reply proves nothing.
    Task<std::optional<Reading>> send(StepRun run) override {
        co_await Deletion::send(run);
        co_return std::nullopt;
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        const Step& step = reversal.step;
        if (step.status == StepStatus::Done || m_role.isEmpty()) {
            return {};
        }
        const Record left = Values{{field::siteRole, unlicensed}}.appliedTo(Record(step.item, step.name));
        return {EditPlanner(reversal.database).step(left, {{field::siteRole, m_role}})};
    }

    QList<CommandLine> commands(const Step& step) const override { return {{"user remove", {step.item.id}}}; }

private:
    QString m_role;
};

Step removeUserStep(const ItemRef& user, const QString& name, const QString& role) {
    return {user,
            name,
            std::make_shared<RemoveUser>(role),
            Tr::tr("Remove the user %1 from the site.").arg(inQuotes(name)),
            Tr::tr("No undo brings back a removed user, or their groups, rules, subscriptions and saved credentials. "
                   "If they still own anything, Tableau only unlicenses them."),
            {ownsNothing()}};
}

class CreateUser : public CreateNamed {
public:
    explicit CreateUser(Values values = {}) : CreateNamed(std::move(values)) {}

    QString action() const override { return "user_create"; }

    void code(Codec& before, Codec& after) override {
        CreateNamed::code(before, after);
        after("given_role", m_givenRole);
    }

    Task<Reading> look(StepRun run) override {
        const Record user = co_await readMadeOrNamesake(run);
        if (user.isNull()) {
            co_return Reading::notDone();
        }
        setSeen(user);
        const QString role = user[field::siteRole];
        Reading reading = Reading::done(user);
        if (role == values()[field::siteRole]) {
            m_givenRole.clear();
            co_return reading;
        }
        const bool isAsMade = m_givenRole.isEmpty()
                                  ? run.phase() == StepRun::Phase::JustSent && (wasMade() || role == unlicensed)
                                  : role == m_givenRole;
        if (!isAsMade) {
            co_return Reading::conflict(
                Tr::tr("This user is on the site already, as %1. Change their site role instead.")
                    .arg(roleLabel(role)));
        }
        m_givenRole = role;
        reading.state = Reading::State::PartlyDone;
        reading.reason =
            Tr::tr("Tableau added them as %1. There may be no seat left for that role.").arg(roleLabel(role));
        co_return reading;
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        if (seen().isNull()) {
            co_return co_await CreateNamed::send(run);
        }
        const Values role{{field::siteRole, values()[field::siteRole]}};
        const Request request{
            .method = "PUT", .path = itemPath(seen().ref()), .body = writeXml({elementFor(seen().stream(), role)})};
        co_await run.write(request);
        co_return std::nullopt;
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        const Step& step = reversal.step;
        Step back = removeUserStep(step.item, step.name,
                                   m_givenRole.isEmpty() ? leftBy(reversal).values[field::siteRole] : m_givenRole);
        back.premises << neverActive() << noRulesBut({});
        back.warning += ' ' + rereadsRulesWarning();
        return {back};
    }

    QList<CommandLine> commands(const Step& step) const override {
        return {{"user add", {step.name}, {{"--role", values()[field::siteRole]}}}};
    }

private:
    /// The role that Tableau gave in place of the one that was asked for.
    QString m_givenRole;
};

Task<> requireSomeoneElse(Site* site, Record user, std::stop_token stop) {
    const SignIn signIn = co_await site->open(stop);
    if (user.id() == signIn.userId) {
        throw Error(Fault::BadInput,
                    Tr::tr("That is the account which Tabwarden is signed in with. Use another administrator's."));
    }
}

Task<QString> subscriptionWarning(SharedReads* reads, QString userId) {
    const std::shared_ptr<const Listing> subscriptions = co_await reads->list(Kind::Subscription);
    QStringList names;
    for (const Record& each : subscriptions->byId()) {
        if (each[field::userId] == userId) {
            names << each.name();
        }
    }
    names.sort();
    co_return names.isEmpty() ? QString()
                              : Tr::tr("These subscriptions of theirs will stop: %1.").arg(someOf(names, 50));
}

QString notLookedAt() {
    return Tr::tr("Not looked at: collections, virtual connections, alerts, metrics, subscriptions that they made for "
                  "others, and the recycle bin.");
}

Parameter roleParameter(const QString& name) {
    Parameter role{.name = name,
                   .help = Tr::tr("Such as Viewer, Explorer, Creator or Unlicensed"),
                   .label = Tr::tr("Site role"),
                   .fieldName = "role",
                   .valueName = "ROLE",
                   .required = true,
                   .initial = "Viewer",
                   .initialColumn = field::siteRole};
    for (const QString& each : siteRoles()) {
        role.choices.append({each, roleLabel(each)});
    }
    return role;
}

Operation addUserOperation() {
    Operation operation{.command = "user add", .help = Tr::tr("Add a user to the site")};
    operation.entries = {{.id = "addUser",
                          .text = Tr::tr("Add user…"),
                          .title = Tr::tr("Add a user"),
                          .place = MenuEntry::Place::Access,
                          .icon = "person-plus",
                          .startsGroup = true}};
    const auto name = operation.text({.name = "NAME",
                                      .help = Tr::tr("Their user name; on Cloud, their address"),
                                      .label = Tr::tr("User name"),
                                      .fieldName = "name",
                                      .hint = Tr::tr("On Tableau Cloud, their email address")});
    const auto role = operation.choice(roleParameter("--role"));
    operation.planFromCache = [=](Database&, const Inputs& in) {
        return planAddUser(in[name], parseSiteRole(in[role]));
    };
    return operation;
}

Operation roleOperation() {
    Operation operation{.command = "user role", .help = Tr::tr("Change the site role of users")};
    operation.entries = {{.id = "role",
                          .text = Tr::tr("Change site role…"),
                          .title = Tr::tr("Change the site role of %1"),
                          .place = MenuEntry::Place::Access,
                          .icon = "person-gear",
                          .selection = {Kind::User}}};
    const auto users =
        operation.items({.name = "USER", .help = Tr::tr("LUIDs, names or addresses"), .kinds = {Kind::User}});
    const auto role = operation.choice(roleParameter("--to"));
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        return planEdits(database, in[users], {{field::siteRole, parseSiteRole(in[role])}});
    };
    return operation;
}

Operation removeUserOperation() {
    Operation operation{.command = "user remove", .help = Tr::tr("Remove a user who owns nothing; see offboard")};
    const auto user =
        operation.item({.name = "USER", .help = Tr::tr("A LUID, name or address"), .kinds = {Kind::User}});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planRemoveUser(site, in[user], stop);
    };
    return operation;
}

Operation offboardOperation() {
    Operation operation{.command = "offboard", .help = Tr::tr("Hand over all that a user owns, then unlicense them")};
    operation.entries = {{.id = "offboard",
                          .text = Tr::tr("Offboard…"),
                          .title = Tr::tr("Offboard %1"),
                          .place = MenuEntry::Place::Access,
                          .icon = "door-open",
                          .selection = {Kind::User},
                          .takes = MenuEntry::Takes::One}};
    operation.note = Tr::tr("Their projects, workbooks, data sources, flows and custom views go to the successor.");
    const auto leaver =
        operation.item({.name = "USER", .help = Tr::tr("A LUID, name or address"), .kinds = {Kind::User}});
    const auto successor = operation.item({.name = "--to",
                                           .help = Tr::tr("Their successor"),
                                           .label = Tr::tr("Successor"),
                                           .fieldName = "successor",
                                           .valueName = "USER",
                                           .required = true,
                                           .kinds = {Kind::User}});
    const auto remove = operation.flag({.name = "--remove",
                                        .help = Tr::tr("Remove them from the site instead"),
                                        .label = Tr::tr("Then remove them from the site, instead of unlicensing them"),
                                        .fieldName = "remove"});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planOffboard(site, in[leaver], in[successor], in[remove], stop);
    };
    return operation;
}

} // namespace

Plan planAddUser(const QString& name, const QString& role) {
    Step step = creationStep(Kind::User, name);
    step.change = std::make_shared<CreateUser>(Values{{field::name, step.name}, {field::siteRole, role}});
    step.summary = Tr::tr("Add the user %1 as %2.").arg(inQuotes(step.name), roleLabel(role));
    return makePlan(Tr::tr("Add the user %1").arg(inQuotes(step.name)), {step});
}

Task<Plan> planOffboard(Site* site, Record leaver, Record successor, bool remove, std::stop_token stop) {
    if (leaver.id() == successor.id()) {
        throw Error(Fault::BadInput, Tr::tr("The successor must be someone else."));
    }
    co_await requireSomeoneElse(site, leaver, stop);
    const Record heir = co_await site->refresh(successor.ref(), stop);
    if (heir.isNull()) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 is no longer on the site. Choose another successor.").arg(successor.name()));
    }
    SharedReads reads(site, stop);
    const QList<Record> owned = co_await readOwnedBy(&reads, leaver.id());
    for (const Record& item : owned) {
        if (const QString role = heir[field::siteRole]; rankOf(role) < rankOf(lowestRoleToOwn(item.kind()))) {
            throw Error(
                Fault::BadInput,
                Tr::tr("%1 is %2, and so cannot own %3. Choose another successor, or change their site role first.")
                    .arg(heir.name(), roleLabel(role), item.stream().plural.toLower()));
        }
    }
    const auto planning = site->cache().read([=](Database& database) {
        EditPlanner edits(database);
        QList<Step> all;
        for (const Record& item : owned) {
            all << edits.step(item, {{field::ownerId, heir.id()}});
        }
        return all << (remove ? removeUserStep(leaver.ref(), leaver.name(), leaver[field::siteRole])
                              : edits.step(leaver, {{field::siteRole, unlicensed}}));
    });
    QList<Step> steps = co_await planning;
    Step last = steps.takeLast();
    last.premises = {ownsNothing()};
    last.needs.resize(steps.size());
    std::iota(last.needs.begin(), last.needs.end(), 0);
    const QString stopping = co_await subscriptionWarning(&reads, leaver.id());
    last.warning = joinSentences({last.warning, stopping});
    Plan plan = makePlan(Tr::tr("Offboard %1").arg(inQuotes(leaver.name())), steps << last);
    plan.notes << notLookedAt();
    plan.confirmation = remove ? leaver.name() : QString();
    co_return plan;
}

Task<Plan> planRemoveUser(Site* site, Record user, std::stop_token stop) {
    co_await requireSomeoneElse(site, user, stop);
    SharedReads reads(site, stop);
    const QList<Record> owned = co_await readOwnedBy(&reads, user.id());
    if (!owned.isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 owns %Ln item(s). Use `offboard --remove`, which hands them over first.", nullptr,
                           int(owned.size()))
                        .arg(inQuotes(user.name())));
    }
    Step step = removeUserStep(user.ref(), user.name(), user[field::siteRole]);
    const QString stopping = co_await subscriptionWarning(&reads, user.id());
    step.warning = joinSentences({step.warning, stopping});
    Plan plan = makePlan(Tr::tr("Remove the user %1").arg(inQuotes(user.name())), {step});
    plan.notes << notLookedAt();
    plan.confirmation = user.name();
    co_return plan;
}

void declareUsers(Catalog& catalog) {
    catalog.operations << addUserOperation() << roleOperation() << removeUserOperation() << offboardOperation();
    catalog.types.addChange<CreateUser>();
    catalog.types.addChange<RemoveUser>();
    addPeoplePremises(catalog.types);
}

} // namespace tw
