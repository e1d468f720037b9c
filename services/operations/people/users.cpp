#include "services/access/capabilities.h"
#include "services/cache/builtinitems.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/edit.h"
#include "services/operations/inventory/inventory.h"
#include "services/operations/people/createnamed.h"
#include "services/operations/people/people.h"
#include "services/operations/people/peoplepremises.h"
#include "services/operations/people/userfile.h"
#include "services/tableau/rows.h"

#include <QRegularExpression>

namespace tw {
namespace {

const QString unlicensed = "Unlicensed";

class RemoveUser : public Deletion {
public:
    explicit RemoveUser(QString role = {}, std::optional<QStringList> known = {})
        : m_role(std::move(role)), m_known(std::move(known)) {}

    QString action() const override { return "user_remove"; }
    QString heading() const override { return Tr::tr("Remove from the site"); }

    void code(Codec& before, Codec& /*after*/) override {
        before(field::siteRole.key, m_role);
        before("known", m_known);
    }

    bool hasForesight() const override { return true; }

    Task<Foresight> foresee(StepRun run) override {
        const Record user = co_await run.readOwnItem();
        if (user.isNull()) {
            co_return Foresight();
        }
        const Inventory inventory = co_await takeInventory(run, user, Extent::Preview);
        m_known = m_known.value_or(inventory.keys());
        requireNothingNew(inventory, *m_known, Extent::Preview);
        co_return Foresight{.warnings = lossWarnings(inventory, false)};
    }

    Task<Reading> look(StepRun run) override {
        if (run.step().item.id == run.plan().ownUserId) {
            throw Error(
                Fault::BadInput,
                Tr::tr("Tabwarden is signed in with this account. Sign in as another administrator to do this."));
        }
        const Reading reading = co_await Deletion::look(run);
        const QString role = seen()[field::siteRole];
        if (seen().isNull() || m_role.isEmpty() || role == m_role) {
            co_return reading;
        }
        co_return run.wasSent() && role == unlicensed
            ? Reading::partlyDone(Tr::tr("Tableau unlicensed the user instead of removing them, as it does with "
                                         "someone who still owns content."))
            : Reading::conflict(changedMeanwhile(field::siteRole, seen()));
    }

    Task<> save(StepRun run) override {
        if (m_known) {
            const Inventory inventory = co_await takeInventory(run, seen(), Extent::Whole);
            requireNothingNew(inventory, *m_known, Extent::Whole);
        }
        m_role = seen()[field::siteRole];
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
    /// The inventory keys of the belongings that may be deleted with the user.
    std::optional<QStringList> m_known;
};

QString hasAnotherRole(const QString& role) {
    return Tr::tr("This user is on the site already, as %1. Change their site role instead.").arg(roleLabel(role));
}

class CreateUser : public CreateNamed {
public:
    explicit CreateUser(Values values = {}, QString providerId = {})
        : CreateNamed(std::move(values)), m_providerId(std::move(providerId)) {}

    QString action() const override { return "user_create"; }

    void code(Codec& before, Codec& after) override {
        CreateNamed::code(before, after);
        after("given_role", m_givenRole);
        after("identity_provider", m_providerId);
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
            co_return Reading::conflict(hasAnotherRole(role));
        }
        m_givenRole = role;
        reading.state = Reading::State::PartlyDone;
        reading.reason =
            Tr::tr("Tableau added the user as %1. There may be no licence left for the site role that you asked for.")
                .arg(roleLabel(role));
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
        const QString role = m_givenRole.isEmpty() ? leftBy(reversal).values[field::siteRole] : m_givenRole;
        Step back = removeUserStep(step.item, step.name, role);
        // Their groups are the business of the premise below.
        back.change = std::make_shared<RemoveUser>(role, QStringList{part::membership});
        QStringList joined;
        for (const Step* later : reversal.later) {
            if (const Effect effect = later->effect(); std::holds_alternative<MembershipEdit>(effect)) {
                joined << std::get<MembershipEdit>(effect).groupId;
            }
        }
        back.premises << neverActive(joined) << noRulesBut({});
        back.warning += ' ' + rereadsRulesWarning();
        return {back};
    }

    QList<CommandLine> commands(const Step& step) const override {
        return {CommandLine{"user add", {step.name}}
                    .addOption("--role", values()[field::siteRole])
                    .addOption("--auth", values()[field::authSetting])
                    .addOption("--identity-provider", m_providerId)};
    }

protected:
    XmlNode element(const Stream& kind) const override {
        XmlNode user = CreateNamed::element(kind);
        if (!m_providerId.isEmpty()) {
            user.attributes.emplace_back("idpConfigurationId", m_providerId);
        }
        return user;
    }

private:
    QString m_providerId;
    /// The role that Tableau gave in place of the one that was asked for.
    QString m_givenRole;
};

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

/// One name, or the email addresses of a pasted list such as "Ann <ann@example.com>; bob@example.com".
QStringList userNamesIn(const QString& text) {
    static const QRegularExpression displayed(R"(("[^"]*"|[^<>@;\n]*)\s*<([^<>]*)>)");
    static const QRegularExpression listSign(R"([,;\n\t<]|@.*\s.*@)");
    static const QRegularExpression gap(R"([,;\s]+)");
    if (!text.trimmed().contains(listSign)) {
        return {text};
    }
    QStringList names;
    for (const QString& name : QString(text).replace(displayed, " \\2 ").split(gap, Qt::SkipEmptyParts)) {
        if (!isMailAddress(name)) {
            throw Error(Fault::BadInput, Tr::tr("This looks like a list of users, but %1 is not an email address. "
                                                "Paste email addresses only, or import a file of users.")
                                             .arg(inQuotes(name)));
        }
        names << (names.contains(name, Qt::CaseInsensitive) ? QStringList() : QStringList{name});
    }
    return names.isEmpty() ? QStringList{QString()} : names;
}

Record cachedUserNamed(Database& database, const QString& name) {
    const QStringList ids = database.texts("SELECT id FROM users_rows WHERE name = ? COLLATE NOCASE", {name});
    return ids.size() == 1 ? findRecord(database, {Kind::User, ids.first()}) : Record();
}

/// Null unless the cache has a user of this name and Tableau confirms it. The step finds any other when it runs.
Task<Record> knownUserNamed(Site* site, QString name, std::stop_token stop) {
    const Record cached = co_await site->ask(cachedUserNamed, name);
    if (cached.isNull()) {
        co_return cached;
    }
    co_await site->refresh(cached.ref(), stop);
    co_return co_await site->ask(cachedUserNamed, name);
}

Task<Plan> planNewUsers(Site* site, QStringList names, QString role, QList<Record> groups, Task<SignInWay> resolving,
                        std::stop_token stop) {
    const SignInWay way = co_await resolving;
    const Deployment deployment = co_await site->session().deployment(stop);
    const QString everybody = co_await site->ask(allUsersId);
    Plan plan = makePlan(Tr::tr("Add the user %1").arg(inQuotes(names.first().trimmed())), {});
    for (const QString& name : std::as_const(names)) {
        const qsizetype created = plan.steps.size();
        Step user = createUserStep(name, role, way);
        const Record known = co_await knownUserNamed(site, user.name, stop);
        if (!known.isNull()) {
            const bool hasRole = known[field::siteRole] == role;
            user.item.id = known.id();
            user.status = hasRole ? StepStatus::Skipped : StepStatus::Conflict;
            user.reason =
                hasRole ? Tr::tr("This user is on the site already.") : hasAnotherRole(known[field::siteRole]);
        } else if (deployment == Deployment::Cloud) {
            if (!user.name.contains('@')) {
                throw Error(Fault::BadInput,
                            Tr::tr("On Tableau Cloud, a user name is an email address, and %1 is not one.")
                                .arg(inQuotes(user.name)));
            }
            user.warning = invitationWarning();
        }
        const ItemRef member(Kind::User, known.isNull() ? user.placeholder : known.id());
        plan.steps << user;
        for (const Record& group : std::as_const(groups)) {
            if (group.id() != everybody) {
                plan.steps.emplace_back(memberStep(member, user.name, group, true)).needs = {created};
            }
        }
    }
    if (names.size() > 1) {
        plan.title = Tr::tr("Add %Ln user(s)", nullptr, int(names.size()));
    }
    co_return plan;
}

Operation addUserOperation() {
    Operation operation{.command = "user add", .help = Tr::tr("Add a user to the site")};
    operation.entries = {{.id = "addUser",
                          .text = Tr::tr("Add user…"),
                          .title = Tr::tr("Add a user"),
                          .menu = Menu::Users,
                          .icon = "person-plus"}};
    const auto name = operation.text({.name = input::name,
                                      .help = Tr::tr("Their user name; on Tableau Cloud, their email address"),
                                      .label = Tr::tr("User name"),
                                      .fieldName = "name",
                                      .hint = Tr::tr("One user name, or one or more email addresses")});
    const auto role = operation.choice(roleParameter("--role"));
    const SignInOptions signsIn(operation);
    const auto groups = operation.items({.name = "--group",
                                         .help = Tr::tr("A group to add them to"),
                                         .label = Tr::tr("Groups"),
                                         .fieldName = "groups",
                                         .valueName = "GROUP",
                                         .kinds = {Kind::Group}});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        const QStringList names = userNamesIn(in[name]);
        return planNewUsers(site, names, parseSiteRole(in[role]), in[groups], signsIn.resolve(site, in, stop), stop);
    };
    return operation;
}

QList<Step> licensingGroupsLeftBy(Database& database, const QList<Record>& users) {
    QList<Step> steps;
    for (const Record& user : users) {
        const QStringList ids = database.texts("SELECT parent_id FROM group_users_rows WHERE id = ?", {user.id()});
        steps << leaveLicensingGroupsSteps(
            database, user, selectRecords(database, queryOf(Kind::Group, {{{field::id}, Filter::Test::OneOf, ids}})));
    }
    return steps;
}

Operation roleOperation() {
    Operation operation{.command = "user role", .help = Tr::tr("Change the site role of users")};
    operation.entries = {{.id = "role",
                          .text = Tr::tr("Change site role…"),
                          .title = Tr::tr("Change the site role of %1"),
                          .menu = Menu::Users,
                          .icon = "person-gear",
                          .selection = {Kind::User}}};
    const auto users = operation.items(
        {.name = input::users, .help = Tr::tr("LUIDs, names or email addresses"), .kinds = {Kind::User}});
    const auto role = operation.choice(roleParameter("--to"));
    const QString leaveHelp = Tr::tr("When unlicensing, also remove them from groups that would license them again");
    const auto leaves = operation.flag(
        {"--leave-groups", leaveHelp, Tr::tr("Leave groups that would license them again"), "leaveGroups"});
    operation.choosesFrom = [=](const Inputs& in) {
        return in[leaves] ? Freshness{{Kind::Group, Kind::GroupUser}} : Freshness();
    };
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        Plan plan = planEdits(database, in[users], {{field::siteRole, parseSiteRole(in[role])}});
        if (in[leaves] && parseSiteRole(in[role]) == unlicensed) {
            plan.steps = licensingGroupsLeftBy(database, in[users]) + plan.steps;
        }
        return plan;
    };
    return operation;
}

} // namespace

Step removeUserStep(const ItemRef& user, const QString& name, const QString& role) {
    return {user,
            name,
            std::make_shared<RemoveUser>(role),
            Tr::tr("Remove the user %1 from the site.").arg(inQuotes(name)),
            Tr::tr("An undo cannot bring back a removed user, the permission rules that name them, or their saved "
                   "credentials. If they still own anything, Tableau only unlicenses them."),
            {ownsNothing()}};
}

QString invitationWarning() {
    return Tr::tr("Tableau Cloud sends each new user an invitation.");
}

Step createUserStep(const QString& name, const QString& role, const SignInWay& way) {
    Step step = creationStep(Kind::User, name);
    Values values{{field::name, step.name}, {field::siteRole, role}};
    if (!way.authSetting.isEmpty()) {
        values.set(field::authSetting, way.authSetting);
    }
    step.change = std::make_shared<CreateUser>(values, way.providerId);
    step.summary = Tr::tr("Add the user %1 as %2.").arg(inQuotes(step.name), roleLabel(role));
    return step;
}

void declareUsers(Catalog& catalog) {
    catalog.operations << addUserOperation() << roleOperation();
    catalog.types.addChange<CreateUser>();
    catalog.types.addChange<RemoveUser>();
    addPeoplePremises(catalog.types);
}

} // namespace tw
