// Making the site's users, roles and memberships agree with a file.

#include "services/access/capabilities.h"
#include "services/cache/builtinitems.h"
#include "services/cache/status.h"
#include "services/domain/naming.h"
#include "services/operations/common/operation.h"
#include "services/operations/content/edit.h"
#include "services/operations/people/groupsteps.h"
#include "services/operations/people/people.h"
#include "services/operations/people/userfile.h"

#include <QFileInfo>

namespace tw {
namespace {

/// Users or groups, by each of their names in any letter case.
class Directory {
public:
    Directory(Database& database, Kind kind) : m_all(selectRecords(database, queryOf(kind))) {
        for (qsizetype index = 0; index < m_all.size(); ++index) {
            for (const QString& name : ownNamesOf(m_all[index].name(), m_all[index][field::domain])) {
                m_byName.insert(folded(name), index);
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

private:
    QList<Record> m_all;
    QMultiHash<QString, qsizetype> m_byName;
};

class ImportPlanner {
public:
    ImportPlanner(Database& database, bool isCloud)
        : m_isCloud(isCloud), m_users(database, Kind::User), m_groups(database, Kind::Group),
          m_everybody(allUsersId(database)), m_edits(database) {
        database.each("SELECT parent_id, id FROM group_users_rows WHERE parent_id != ?", {m_everybody},
                      [this](const QString& group, const QString& user) { m_memberships << group + user; });
    }

    Plan plan(const QString& title, const QList<ListedUser>& users, bool prunes) {
        // Groups come first, so that an undo empties them before it deletes them.
        for (const ListedUser& user : users) {
            for (const QString& name : user.groups) {
                noteGroup(name, user.line);
            }
        }
        for (const ListedUser& user : users) {
            add(user);
        }
        if (prunes) {
            prune();
        }
        Plan plan = makePlan(title, m_steps);
        if (!m_keptAdministrators.isEmpty()) {
            plan.notes << Tr::tr("No call changes the role of a server administrator: %1.")
                              .arg(someOf(m_keptAdministrators, 5));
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

    void noteGroup(const QString& name, qsizetype line) {
        if (!m_named.contains(folded(name))) {
            const Record group = m_groups.find(name, line);
            m_named[folded(name)] =
                group.isNull() ? madeBy(createGroupStep(name)) : Party{group.id(), group.name(), {}, group};
        }
    }

    Party addNew(const ListedUser& user) {
        if (user.role == "ServerAdministrator") {
            throw badLine(user.line, Tr::tr("no call makes a server administrator. Give a role of this site."));
        }
        if (m_isCloud && !user.name.contains('@')) {
            throw badLine(user.line, Tr::tr("on Tableau Cloud, a user name is an email address."));
        }
        Step step = createUserStep(user.name, user.role.isEmpty() ? "Unlicensed" : user.role, user.authSetting);
        step.warning = m_isCloud ? Tr::tr("Tableau Cloud sends each new user an invitation.") : QString();
        return madeBy(step);
    }

    Party update(const ListedUser& user, const Record& known) {
        if (m_listed.contains(known.id())) {
            throw badLine(user.line, Tr::tr("an earlier line names the same user in another way. Keep one of them."));
        }
        m_listed << known.id();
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

    void prune() {
        for (const Record& user : m_users.all()) {
            const QString role = user[field::siteRole];
            if (!m_listed.contains(user.id()) && rankOf(role) > 0 && !isAdministrator(role)) {
                m_steps << m_edits.step(user, {{field::siteRole, "Unlicensed"}});
                m_steps.last().summary += ' ' + Tr::tr("The file does not have them.");
            }
        }
    }

    bool m_isCloud;
    Directory m_users;
    Directory m_groups;
    QString m_everybody;
    EditPlanner m_edits;
    /// A group's id, and then its member's.
    QSet<QString> m_memberships;
    /// The file's groups, by folded name.
    QHash<QString, Party> m_named;
    QSet<QString> m_listed;
    QStringList m_keptAdministrators;
    QList<Step> m_steps;
};

Plan planFromUserFile(Database& database, const QString& path, bool prunes, bool isCloud) {
    const EditFile file = EditFile::read(path, userFileLayout());
    const QList<ListedUser> users = usersIn(file);
    if (users.isEmpty() && prunes) {
        throw Error(Fault::BadInput, Tr::tr("The file has no user in it, so pruning would unlicense everybody."));
    }
    const bool namesGroups = std::ranges::any_of(users, [](const ListedUser& user) { return !user.groups.isEmpty(); });
    for (const Stream* each : streams(namesGroups ? Kinds{Kind::User, Kind::Group} : Kinds{Kind::User})) {
        if (!statusOf(database, *each).hasBaseline) {
            throw Error(Fault::BadInput,
                        Tr::tr("The site's %1 have not been synced, so there is nothing to compare with. Sync first.")
                            .arg(each->plural.toLower()));
        }
    }
    Plan plan = ImportPlanner(database, isCloud)
                    .plan(Tr::tr("Import the users of %1").arg(inQuotes(QFileInfo(path).fileName())), users, prunes);
    if (const QStringList unread = unreadColumnsOf(file); !unread.isEmpty()) {
        plan.notes << Tr::tr("These columns are not read: %1. A role belongs in site_role, and groups in groups.")
                          .arg(someOf(unread, 8));
    }
    plan.notes << Tr::tr("The file was compared with the last sync, not with the site as it is now.");
    return plan;
}

Task<Plan> planUserImport(Site* site, QString path, bool prunes, std::stop_token stop) {
    co_await site->open(stop);
    const Deployment deployment = co_await site->session().deployment(stop);
    co_return co_await site->ask(planFromUserFile, path, prunes, deployment == Deployment::Cloud);
}

} // namespace

void declareUserImport(Catalog& catalog) {
    Operation operation{.command = "user import",
                        .help =
                            Tr::tr("Add the users and groups of a file, and set roles and memberships that differ")};
    operation.entries = {{.id = "importUsers",
                          .text = Tr::tr("Import users…"),
                          .title = Tr::tr("Import users"),
                          .place = MenuEntry::Place::Access,
                          .icon = "filetype-csv"}};
    operation.note = Tr::tr("Tableau's own user file, or a table with the column name and any of site_role, groups "
                            "(with | between them) and auth_setting. Nobody is taken out of a group.");
    const auto file = operation.file({.name = "FILE",
                                      .help = Tr::tr("Tableau's user file, or a CSV or xlsx with a header"),
                                      .label = Tr::tr("File"),
                                      .fieldName = "file",
                                      .fileFilter = Tr::tr("Tables (*.csv *.tsv *.txt *.xlsx)")});
    const QString pruneHelp = Tr::tr("Unlicense everyone who is not in the file, except administrators");
    const auto prune = operation.flag({"--prune", pruneHelp, pruneHelp, "prune"});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planUserImport(site, in[file], in[prune], stop);
    };
    catalog.operations << operation;
}

} // namespace tw
