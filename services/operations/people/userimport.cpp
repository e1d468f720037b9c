// Making the site's users, roles and memberships agree with a file.

#include "services/operations/people/userimport.h"

#include "services/access/capabilities.h"
#include "services/cache/builtinitems.h"
#include "services/domain/naming.h"
#include "services/formats/retyping.h"
#include "services/operations/common/operation.h"
#include "services/operations/content/edit.h"
#include "services/operations/people/groupsteps.h"
#include "services/operations/people/people.h"
#include "services/sync/freshen.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QtConcurrentRun>

namespace tw {
namespace {

/// Users or groups, by each of their names in any letter case.
class Directory {
public:
    Directory(Database& database, Kind kind) : m_all(selectRecords(database, queryOf(kind))) {
        for (qsizetype index = 0; index < m_all.size(); ++index) {
            for (const QString& name : ownNamesOf(m_all[index].name(), m_all[index][field::domain])) {
                m_byName.insert(folded(nameAsTyped(name)), index);
            }
            m_retyped.add(m_all[index].name());
            for (const Field<QString> key : {field::fullName, field::email}) {
                m_byOtherName.insert(folded(m_all[index][key]), index);
            }
        }
    }

    const QList<Record>& all() const { return m_all; }

    /// Null if there is none.
    Record find(const QString& name, qsizetype line) const {
        const QList<qsizetype> found = m_byName.values(folded(name));
        if (std::ranges::count(found, found.value(0)) < found.size()) {
            throw badLine(line, Tr::tr("%1 is in several domains. Write it as DOMAIN\\name.").arg(inQuotes(name)));
        }
        if (!found.isEmpty()) {
            return m_all[found.first()];
        }
        // Tableau's list can leave out the domain.
        const QList<qsizetype> bare = m_byName.values(folded(name.section('\\', -1)));
        return bare.size() == 1 && m_all[bare.first()][field::domain].isEmpty() ? m_all[bare.first()] : Record();
    }

    /// For an unknown name: throws if it looks like a known name that a spreadsheet program has reformatted.
    void requireNoRetyping(const QString& name, qsizetype line) const {
        if (const QString original = m_retyped.originalOf(name); !original.isEmpty()) {
            throw badLine(line,
                          Tr::tr("%1 seems to be %2, retyped by a spreadsheet. Restore the original name, and save the "
                                 "column as text. If this really is a new user or group, add it separately first.")
                              .arg(inQuotes(name), inQuotes(original)));
        }
    }

    /// For an unknown name at the very end of a file: throws if it is the start of a known name.
    void requireNoStump(const QString& name, qsizetype line) const {
        const auto whole = std::ranges::find_if(
            m_all, [&name](const Record& each) { return each.name().startsWith(name, Qt::CaseInsensitive); });
        if (whole != m_all.end()) {
            throw badLine(line, Tr::tr("the file seems to be cut short in the name %1. Export it again or, if it is "
                                       "complete, end it with a line break.")
                                    .arg(inQuotes(whole->name())));
        }
    }

    /// The users who have this as their full name or email address.
    QList<Record> otherwiseCalled(const QString& name) const {
        QList<Record> found;
        for (const qsizetype index : m_byOtherName.values(folded(name))) {
            found << m_all[index];
        }
        return found;
    }

private:
    RetypingIndex m_retyped;
    QMultiHash<QString, qsizetype> m_byOtherName;
    QList<Record> m_all;
    QMultiHash<QString, qsizetype> m_byName;
};

struct Pruning {
    bool isWanted = false;
    /// How many it may unlicense, if the person has said.
    std::optional<int> most;
};

class ImportPlanner {
public:
    ImportPlanner(Database& database, bool isCloud, SignInWay way)
        : m_isCloud(isCloud), m_way(std::move(way)), m_users(database, Kind::User), m_groups(database, Kind::Group),
          m_everybody(allUsersId(database)), m_edits(database) {
        database.each("SELECT parent_id, id FROM group_users_rows WHERE parent_id != ?", {m_everybody},
                      [this](const QString& group, const QString& user) { m_memberships << group + user; });
    }

    Plan extend(Plan plan, const QList<ListedUser>& users, const Pruning& pruning) {
        m_steps.reserve(plan.steps.size() + 2 * users.size());
        for (const Step& step : std::as_const(plan.steps)) {
            const Party made = madeBy(step);
            if (step.item.kind() == Kind::Group) {
                m_named[folded(step.name)] = made;
            }
        }
        // Groups come first, so that an undo empties them before it deletes them.
        for (const ListedUser& user : users) {
            for (const QString& name : user.groups) {
                noteGroup(name, user);
            }
        }
        for (const ListedUser& user : users) {
            add(user);
        }
        for (const ListedUser& user : std::as_const(m_new)) {
            requireNoTwin(user);
        }
        if (pruning.isWanted) {
            prune(pruning.most);
        }
        addNamePremises(m_steps, m_chosen, false);
        plan.steps = m_steps;
        if (!m_keptAdministrators.isEmpty()) {
            plan.notes << Tr::tr("Tableau's API cannot give or remove the role of server administrator, so these users "
                                 "keep their site roles: %1.")
                              .arg(someOf(m_keptAdministrators, 5));
        }
        if (std::ranges::any_of(m_new, &ListedUser::hasUnreadWay)) {
            plan.notes << Tr::tr("Column eight is not read unless it is one of these ways to sign in: %1. Identity "
                                 "pools are not set.")
                              .arg(authSettings().join(", "));
        }
        return plan;
    }

private:
    /// A user or a group, which the plan may have yet to make.
    struct Party {
        QString id;
        QString name;
        QList<qsizetype> needs;
        Record known;
    };

    Party madeBy(const Step& step) {
        m_steps << step;
        return {step.placeholder, step.name, {m_steps.size() - 1}};
    }

    void requireNewGroup(const QString& name, const ListedUser& user) const {
        m_groups.requireNoRetyping(name, user.line);
        if (user.mayBeCut && name == user.groups.last()) {
            m_groups.requireNoStump(name, user.line);
        }
        static const QRegularExpression otherSeparator(R"(\s*[,;]\s*)");
        if (std::ranges::none_of(name.split(otherSeparator),
                                 [&](const QString& part) { return m_groups.find(part, user.line).isNull(); })) {
            throw badLine(user.line, Tr::tr("%1 seems to be several groups. Put | between them.").arg(inQuotes(name)));
        }
    }

    void noteGroup(const QString& name, const ListedUser& user) {
        if (!m_named.contains(folded(name))) {
            const Record group = m_groups.find(name, user.line);
            if (group.isNull()) {
                requireNewGroup(name, user);
            } else {
                m_chosen.append({group, group.name()});
            }
            m_named[folded(name)] =
                group.isNull() ? madeBy(createGroupStep(name)) : Party{group.id(), group.name(), {}, group};
        }
    }

    void requireNoTwin(const ListedUser& user) const {
        for (const Record& other : m_users.otherwiseCalled(user.name)) {
            if (!m_listed.contains(other.id())) {
                throw badLine(user.line,
                              Tr::tr("%1 is the full name or email address of the user %2, not a user name. Give user "
                                     "names. If this is a different person, add them separately first.")
                                  .arg(inQuotes(user.name), inQuotes(other.name())));
            }
        }
    }

    Party addNew(const ListedUser& user) {
        m_users.requireNoRetyping(user.name, user.line);
        if (user.mayBeCut && user.role.isEmpty() && user.groups.isEmpty()) {
            m_users.requireNoStump(user.name, user.line);
        }
        m_new << user;
        if (user.role == "ServerAdministrator") {
            throw badLine(user.line,
                          Tr::tr("Tableau's API cannot create a server administrator. Give another site role."));
        }
        if (m_isCloud && !user.name.contains('@')) {
            throw badLine(user.line, Tr::tr("on Tableau Cloud, a user name is an email address."));
        }
        Step step = createUserStep(user.name, user.role.isEmpty() ? "Unlicensed" : user.role,
                                   user.authSetting.isEmpty() ? m_way : SignInWay{user.authSetting});
        step.warning = m_isCloud ? invitationWarning() : QString();
        return madeBy(step);
    }

    Party update(const ListedUser& user, const Record& known) {
        if (m_listed.contains(known.id())) {
            throw badLine(user.line, Tr::tr("an earlier line names the same user in another way. Keep one of them."));
        }
        m_listed << known.id();
        m_chosen.append({known, known.name()});
        if (user.role.isEmpty() || user.role == known[field::siteRole]) {
            return {known.id(), known.name()};
        }
        if (known[field::siteRole] == "ServerAdministrator" || user.role == "ServerAdministrator") {
            m_keptAdministrators << known.name();
        } else {
            m_steps << m_edits.step(known, {{field::siteRole, user.role}});
        }
        return {known.id(), known.name()};
    }

    void add(const ListedUser& user) {
        const Record known = m_users.find(user.name, user.line);
        const Party member = known.isNull() ? addNew(user) : update(user, known);
        for (const QString& name : user.groups) {
            const Party& group = m_named[folded(name)];
            if (group.id == m_everybody || m_memberships.contains(group.id + member.id)) {
                continue;
            }
            m_memberships << group.id + member.id;
            const ItemRef who(Kind::User, member.id);
            Step& step =
                m_steps.emplace_back(group.known.isNull() ? memberStep(who, member.name, {group.id, true}, group.name)
                                                          : memberStep(who, member.name, group.known, true));
            step.needs = member.needs + group.needs;
        }
    }

    /// A file that spells names with another domain than the site would replace everybody with a twin.
    void requireNoReplacement(const QList<Record>& lacking) const {
        const auto withoutDomain = [](const QString& name) {
            return folded(name.section('\\', -1).section('@', 0, 0));
        };
        QHash<QString, QString> going;
        for (const Record& user : lacking) {
            going[withoutDomain(user.name())] = user.name();
        }
        for (const ListedUser& user : m_new) {
            if (const QString other = going.value(withoutDomain(user.name)); !other.isEmpty()) {
                throw badLine(user.line,
                              Tr::tr("this would add %1 and unlicense %2, who seems to be the same person. Spell the "
                                     "name as Tableau does. If this is a different person, add them separately first.")
                                  .arg(inQuotes(user.name), inQuotes(other)));
            }
        }
    }

    void prune(std::optional<int> most) {
        QList<Record> lacking = m_users.all();
        lacking.removeIf([](const Record& user) { return rankOf(user[field::siteRole]) <= 0; });
        const qsizetype licensed = lacking.size();
        lacking.removeIf([this](const Record& user) {
            return m_listed.contains(user.id()) || isAdministrator(user[field::siteRole]);
        });
        requireNoReplacement(lacking);
        // A file that was cut short, or filtered by mistake, looks like a mass departure.
        constexpr qsizetype alwaysFew = 5;
        if (lacking.size() > most.value_or(std::max(alwaysFew, licensed / 10))) {
            QStringList names;
            std::ranges::transform(lacking, std::back_inserter(names), &Record::name);
            throw Error(Fault::BadInput,
                        Tr::tr("This would unlicense %L1 of the %L2 licensed users, among them %3. Nothing was "
                               "changed. Check that the file is complete. If you do want to unlicense so many, give "
                               "that number as “Unlicense at most”. On the command line, add --prune-at-most %4.")
                            .arg(lacking.size())
                            .arg(licensed)
                            .arg(someOf(names, 5), QString::number(lacking.size())));
        }
        for (const Record& user : std::as_const(lacking)) {
            m_steps << m_edits.step(user, {{field::siteRole, "Unlicensed"}});
            m_steps.last().summary += ' ' + Tr::tr("The user is not in the file.");
        }
    }

    bool m_isCloud;
    /// For new users whose row names none.
    SignInWay m_way;
    Directory m_users;
    Directory m_groups;
    QString m_everybody;
    EditPlanner m_edits;
    /// A group's id, and then its member's.
    QSet<QString> m_memberships;
    /// The file's groups, by folded name.
    QHash<QString, Party> m_named;
    QSet<QString> m_listed;
    QList<ListedUser> m_new;
    /// The users and groups that the file names.
    QList<ChosenItem> m_chosen;
    QStringList m_keptAdministrators;
    QList<Step> m_steps;
};

QStringList idsOfListedGroups(Database& database, const QList<ListedUser>& users) {
    const Directory groups(database, Kind::Group);
    QHash<QString, QString> ids;
    for (const ListedUser& user : users) {
        for (const QString& name : user.groups) {
            if (!ids.contains(name)) {
                ids[name] = groups.find(name, user.line).id();
            }
        }
    }
    QStringList found = ids.values();
    found.removeAll(QString());
    return found;
}

Plan planFromUserFile(Database& database, const Plan& begun, const UserFile& file, const Pruning& pruning, bool isCloud,
                      const SignInWay& way) {
    Plan plan = ImportPlanner(database, isCloud, way).extend(begun, file.users, pruning);
    if (!file.unreadColumns.isEmpty()) {
        plan.notes << Tr::tr("These columns are not read: %1. Put site roles in a column named site_role, and groups "
                             "in a column named groups.")
                          .arg(someOf(file.unreadColumns, 8));
    }
    return plan;
}

Task<Plan> withImport(Site* site, Plan plan, UserFile file, Pruning pruning, SignInWay way, std::stop_token stop) {
    const bool namesGroups =
        std::ranges::any_of(file.users, [](const ListedUser& user) { return !user.groups.isEmpty(); });
    const Freshness people{namesGroups ? Kinds{Kind::User, Kind::Group} : Kinds{Kind::User}};
    Freshened fresh = co_await freshen(site, people, stop);
    fresh.require(Tr::tr("As a result, there is nothing to compare the file with, and nothing was changed."));
    const QStringList groups = co_await site->ask(idsOfListedGroups, file.users);
    fresh.add(co_await freshenMembers(site, groups, stop));
    const Deployment deployment = co_await site->session().deployment(stop);
    plan = co_await site->ask(planFromUserFile, plan, file, pruning, deployment == Deployment::Cloud, way);
    noteFreshness(plan, fresh);
    co_return plan;
}

Task<Plan> planUserImport(Site* site, QString path, Pruning pruning, Task<SignInWay> resolving, std::stop_token stop) {
    const SignInWay way = co_await resolving;
    const auto reading = QtConcurrent::run(readUserFile, path);
    const UserFile file = co_await reading;
    if (file.users.isEmpty() && pruning.isWanted) {
        throw Error(
            Fault::BadInput,
            Tr::tr(
                "The file has no user in it, so unlicensing those who are not in the file would unlicense everybody."));
    }
    const Plan plan = makePlan(Tr::tr("Import the users of %1").arg(inQuotes(QFileInfo(path).fileName())), {});
    co_return co_await withImport(site, plan, file, pruning, way, stop);
}

Pruning pruningFrom(bool isWanted, const QString& most) {
    if (most.trimmed().isEmpty() || !isWanted) {
        return {isWanted};
    }
    bool isNumber = false;
    const int count = most.toInt(&isNumber);
    if (!isNumber || count < 0) {
        throw Error(
            Fault::BadInput,
            Tr::tr(
                "“Unlicense at most” takes a whole number. On the command line, that is the option --prune-at-most."));
    }
    return {true, count};
}

} // namespace

UserFile readUserFile(const QString& path) {
    const EditFile file = EditFile::read(path, userFileLayout());
    return {usersIn(file), unreadColumnsOf(file)};
}

Task<Plan> withUsersImported(Site* site, Plan plan, UserFile file, std::stop_token stop) {
    return withImport(site, std::move(plan), std::move(file), {}, {}, std::move(stop));
}

void declareUserImport(Catalog& catalog) {
    Operation operation{.command = "user import",
                        .help =
                            Tr::tr("Add the users and groups of a file, and set roles and memberships that differ")};
    operation.entries = {{.id = "importUsers",
                          .text = Tr::tr("Import users…"),
                          .title = Tr::tr("Import users"),
                          .menu = Menu::Users,
                          .icon = "filetype-csv"}};
    operation.note =
        Tr::tr("Choose a file in Tableau's own user import format, or a spreadsheet with the column name and any of "
               "site_role, groups (with | between them) and auth_setting. Nobody is removed from a group.");
    const auto file = operation.file({.name = input::file,
                                      .help = Tr::tr("Tableau's user file, or a CSV or xlsx with a header"),
                                      .label = Tr::tr("File"),
                                      .fieldName = "file",
                                      .fileFilter = Tr::tr("Tables (*.csv *.tsv *.txt *.xlsx)")});
    const QString pruneHelp = Tr::tr("Unlicense everyone who is not in the file, except administrators");
    const auto prune =
        operation.flag({"--prune", pruneHelp, Tr::tr("Unlicense non-administrators not in the file"), "prune"});
    const auto most = operation.text(
        {.name = "--prune-at-most",
         .help = Tr::tr(
             "How many users --prune may unlicense; by default five, or a tenth of the licensed users if that is more"),
         .label = Tr::tr("Unlicense at most"),
         .fieldName = "pruneAtMost",
         .hint = Tr::tr("Five, or a tenth of the licensed users"),
         .valueName = "N"});
    const SignInOptions signsIn(operation);
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planUserImport(site, in[file], pruningFrom(in[prune], in[most]), signsIn.resolve(site, in, stop), stop);
    };
    catalog.operations << operation;
}

} // namespace tw
