#include "services/access/changes.h"

#include "services/access/capabilities.h"
#include "services/access/past.h"
#include "services/access/reports.h"
#include "services/access/verdict.h"
#include "services/cache/accesshistory.h"
#include "services/core/text.h"

namespace tw {
namespace {

/// One item at one of the two times.
struct Moment {
    const AccessModel& model;
    const AccessModel::Item& item;
    Decision decision;

    const AccessModel::Item& published() const { return *model.publishedAs(item); }
    QString place() const {
        return published().parent.isEmpty() ? Tr::tr("no project") : model.nameOf(published().parent);
    }
    QString ownerOf(const QString& id) const { return model.find(id) != nullptr ? model.find(id)->owner : QString(); }
    /// The ids of the projects above it, from the nearest.
    QStringList projects() const { return model.tree().lineOf(published().parent); }
};

QString changeOfPerson(qsizetype user, const Moment& was, const Moment& is) {
    const QString& roleThen = was.model.users[user].role;
    const QString& roleNow = is.model.users[user].role;
    for (const Decision& decision : {is.decision, was.decision}) {
        if ((decision.ground == Ground::SiteRole || decision.ground == Ground::Administrator) && roleThen != roleNow) {
            return Tr::tr("Their site role changed from %1 to %2.").arg(roleLabel(roleThen), roleLabel(roleNow));
        }
        const QStringList setThen = was.model.groupSets.value(decision.grantee).groups;
        const QStringList setNow = is.model.groupSets.value(decision.grantee).groups;
        if (setThen != setNow) {
            return Tr::tr("The group set %1 was changed.")
                .arg((setNow.isEmpty() ? was : is).model.nameOf(decision.grantee));
        }
        for (const QString& id : setNow + QStringList{decision.grantee}) {
            const bool wasIn = was.model.groups.value(id).members.contains(user);
            if (wasIn && !is.model.groups.contains(id)) {
                return Tr::tr("The group %1 was deleted.").arg(was.model.nameOf(id));
            }
            if (wasIn != is.model.groups.value(id).members.contains(user)) {
                return (wasIn ? Tr::tr("They left the group %1.") : Tr::tr("They joined the group %1."))
                    .arg(is.model.nameOf(id));
            }
        }
    }
    return {};
}

QString changeOfItem(const Moment& was, const Moment& is) {
    for (const Decision& decision : {is.decision, was.decision}) {
        const QString owned = decision.ground == Ground::ProjectOwner ? decision.holder : is.published().id;
        const bool isByOwning = decision.ground == Ground::ProjectOwner || decision.ground == Ground::Owner ||
                                decision.ground == Ground::PersonalSpace;
        if (isByOwning && is.model.find(owned) != nullptr && was.ownerOf(owned) != is.ownerOf(owned)) {
            return Tr::tr("The owner of %1 changed to %2.")
                .arg(is.model.nameOf(owned), is.model.nameOf(is.ownerOf(owned)));
        }
    }
    if (was.projects() != is.projects()) {
        return Tr::tr("It was moved from %1 to %2.").arg(was.place(), is.place());
    }
    const AccessModel::Source sourceThen = was.model.sourceOf(was.item);
    const AccessModel::Source sourceNow = is.model.sourceOf(is.item);
    if (sourceThen.holder == sourceNow.holder) {
        return {};
    }
    if (sourceNow.locked || sourceThen.locked) {
        return sourceNow.locked
                   ? Tr::tr("Its permissions are now locked to the project %1.").arg(is.model.nameOf(sourceNow.holder))
                   : Tr::tr("Its permissions are no longer locked to the project %1.")
                         .arg(was.model.nameOf(sourceThen.holder));
    }
    return sourceNow.holder == is.item.id ? Tr::tr("Its workbook now hides its tabs.")
                                          : Tr::tr("Its workbook now shows its tabs.");
}

QString whatChanged(qsizetype user, const Moment& was, const Moment& is) {
    if (const QString person = changeOfPerson(user, was, is); !person.isEmpty()) {
        return person;
    }
    if (const QString item = changeOfItem(was, is); !item.isEmpty()) {
        return item;
    }
    // Of the two deciding rules, the one that comes first on the ladder is the one that came or went.
    const bool isNewRule = is.decision.ground < was.decision.ground ||
                           (is.decision.ground == was.decision.ground && is.decision.answer == Answer::Denied);
    const Moment& with = isNewRule ? is : was;
    return Tr::tr("The permission rule for %1 was changed.").arg(granteePhrase(with.model, with.decision.grantee));
}

/// What the comparison has found so far.
struct AccessChanges {
    QList<QVariantList> rows;
    UserSet gainers;
    UserSet losers;
    int unknownItems = 0;
    int newItems = 0;
    /// The administrators come first.
    QStringList newUsers;

    /// New users and new items have no rows, since each would have very many.
    QString describeNewcomers() const {
        if (newUsers.isEmpty() && newItems == 0) {
            return {};
        }
        return joinSentences(
            {newUsers.isEmpty()
                 ? QString()
                 : Tr::tr("%Ln new user(s) gained all the access that they have: %1.", nullptr, int(newUsers.size()))
                       .arg(someOf(newUsers, 10)),
             newItems > 0 ? Tr::tr("%Ln item(s) is(are) new.", nullptr, newItems) : QString(),
             Tr::tr("New users and items are not listed. Among the users and items that were there before:")});
    }
};

QStringList newUsersIn(const AccessModel& now, const PastAccess& past) {
    QStringList administrators;
    QStringList others;
    for (const AccessModel::User& user : now.users) {
        if (past.newcomers.contains(user.id) && user.role != "Unlicensed") {
            (isAdministrator(user.role) ? administrators : others)
                << QString("%1 (%2)").arg(user.login, roleLabel(user.role));
        }
    }
    return administrators + others;
}

class Comparer {
public:
    Comparer(const AccessModel& now, const PastAccess& past, const QString& capability)
        : m_now(now), m_then(past.model), m_existed(now.users.size()), m_evaluatorThen(m_then, capability),
          m_evaluatorNow(now, capability), m_explainer(now, capability) {
        for (qsizetype user = 0; user < now.users.size(); ++user) {
            m_existed.set(user, !past.newcomers.contains(now.users[user].id));
        }
    }

    void compare(const AccessModel::Item& item, AccessChanges& found) {
        const AccessModel::Item& old = *m_then.find(item.id);
        const Audience was = m_evaluatorThen.audienceOf(old);
        const Audience is = m_evaluatorNow.audienceOf(item);
        const UserSet unsure = (was.unknown | is.unknown) & m_existed;
        found.unknownItems += unsure.count() > 0 ? 1 : 0;
        if (was.allowed == is.allowed) {
            return;
        }
        const UserSet changed = (((is.allowed - was.allowed) | (was.allowed - is.allowed)) & m_existed) - unsure;
        const QVariant path = m_now.pathOf(item.id);
        for (qsizetype user = 0; user < changed.size(); ++user) {
            if (changed.contains(user)) {
                const bool gained = is.allowed.contains(user);
                (gained ? found.gainers : found.losers).set(user);
                const QString cause = whatChanged(user, {m_then, old, m_evaluatorThen.decide(user, old)},
                                                  {m_now, item, m_evaluatorNow.decide(user, item)});
                found.rows.append({kindName(item.kind), item.id, m_now.users[user].id, gained ? "gained" : "lost",
                                   cause + ' ' + m_explainer.verdictOn(user, item).reason, item.name,
                                   m_now.users[user].name, path});
            }
        }
    }

private:
    const AccessModel& m_now;
    const AccessModel& m_then;
    UserSet m_existed;
    Evaluator m_evaluatorThen;
    Evaluator m_evaluatorNow;
    Explainer m_explainer;
};

AccessChanges changesSince(Database& database, qint64 mark, const QString& projectId, const QString& capability) {
    AccessChanges found;
    const QSet<QString> top{projectId};
    bool hasSeenProjects = false;
    forEachShareOfContent(database, [&](const AccessModel& now) {
        const PastAccess past = accessAt(database, now, mark);
        Comparer comparer(now, past, capability);
        for (const AccessModel::Item& item : now.items) {
            if (item.kind == Kind::Project && hasSeenProjects) {
                continue;
            }
            if (past.newcomers.contains(item.id)) {
                found.newItems += item.kind == Kind::View ? 0 : 1;
            } else if (projectId.isEmpty() || now.isWithin(item, top) ||
                       past.model.isWithin(*past.model.find(item.id), top)) {
                comparer.compare(item, found);
            }
        }
        found.newUsers = newUsersIn(now, past);
        hasSeenProjects = true;
    });
    return found;
}

} // namespace

Report accessChangesReport(Database& database, const QString& since, const QString& projectId,
                           const QString& capability) {
    Report report{.table = {Columns()
                                .item()
                                .hidden("user_id")
                                .identifies()
                                .state("change", Tr::tr("Change"))
                                .text("reason", Tr::tr("Reason"))
                                .name()
                                .text("user_name", Tr::tr("User"))
                                .text("path", Tr::tr("Path"))},
                  .brief = {"user_name", "change", "name", "reason", "path"}};
    const QString start = accessHistoryStart(database);
    if (start.isEmpty()) {
        report.caveat =
            Tr::tr("There is no history of access yet. It begins when users and permissions have been synced.");
        report.incomplete = true;
        return report;
    }
    const AccessChanges found =
        changesSince(database, accessHistoryMark(database, std::max(since, start)), projectId, capability);
    report.table.rows = found.rows;
    report.summary = joinSentences(
        {found.describeNewcomers(), Tr::tr("%Ln person(people) gained access.", nullptr, int(found.gainers.count())),
         Tr::tr("%Ln lost access.", nullptr, int(found.losers.count())),
         Tr::tr("The access history is complete from %1. Each change is dated by the sync that first saw it.")
             .arg(start)});
    report.caveat =
        joinSentences({since < start ? Tr::tr("The access history does not reach back that far, so this shows only "
                                              "what changed after the history began.")
                                     : QString(),
                       found.unknownItems > 0
                           ? Tr::tr("For %Ln item(s), some people's access is not known, either at that time or now.",
                                    nullptr, found.unknownItems)
                           : QString(),
                       accessCoverage(database).caveat});
    report.incomplete =
        since < start || found.unknownItems > 0 || statusOf(database, stream(Kind::Permission)).isIncomplete();
    return report;
}

} // namespace tw
