#include "services/operations/preview/unlicensing.h"

#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/sync/freshen.h"

namespace tw {
namespace {

/// A condition on the group `g`: it licenses its members at sign-in.
const QString grantsALicence =
    "g.minimum_site_role != 'Unlicensed' AND g.minimum_site_role != '' AND g.grant_license_mode IS NOT 'onSync'";

QStringList licensingGroups(Database& database) {
    return database.texts("SELECT id FROM groups_rows g WHERE " + grantsALicence);
}

} // namespace

bool unlicenses(const Step& step) {
    const Effect effect = step.effect();
    const auto* edit = std::get_if<ItemEdit>(&effect);
    return edit != nullptr && edit->after[field::siteRole] == "Unlicensed";
}

Task<QString> freshenForUnlicensing(Site* site, std::stop_token stop) {
    const Freshness lists{{Kind::Subscription, Kind::DataAlert, Kind::Group, Kind::Project, Kind::VirtualConnection},
                          contentKinds + Kinds{Kind::AlertRecipient}};
    Freshened fresh = co_await freshen(site, lists, stop);
    if (!fresh.hasFailed) {
        const QStringList groups = co_await site->ask(licensingGroups);
        fresh.add(co_await freshenMembers(site, groups, stop));
    }
    if (fresh.problem.isEmpty()) {
        co_return QString();
    }
    co_return joinSentences(
        {fresh.problem,
         Tr::tr("As a result, warnings about what these users own, receive or belong to may be missing.")});
}

Unlicensing::Unlicensing(Database& database, const QList<Step>& steps) {
    QStringList users;
    QStringList handedOver;
    QSet<QString> leftGroups;
    for (const Step& step : steps) {
        const Effect effect = step.effect();
        const auto* edit = std::get_if<ItemEdit>(&effect);
        if (unlicenses(step)) {
            users << step.item.id;
        } else if ((edit != nullptr && edit->after.has(field::ownerId)) || std::holds_alternative<Removal>(effect) ||
                   step.item.kind() == Kind::DataAlert) {
            handedOver << step.item.id;
        } else if (const auto* membership = std::get_if<MembershipEdit>(&effect);
                   membership != nullptr && !membership->isMember) {
            leftGroups << step.item.id + membership->groupId;
        }
    }
    if (users.isEmpty()) {
        return;
    }
    for (const Stream* each : streams(contentKinds + Kinds{Kind::Project, Kind::VirtualConnection})) {
        database.each("SELECT owner_id, count(*) FROM " + each->table +
                          " WHERE owner_id IN (SELECT value FROM json_each(?)) AND id NOT IN (SELECT value FROM "
                          "json_each(?)) GROUP BY 1",
                      {users, handedOver}, [this](const QString& user, qint64 count) { m_owned[user] += count; });
    }
    database.each(
        "SELECT m.id, g.id, g.name FROM groups_rows g CROSS JOIN group_users_rows m ON m.parent_id = g.id WHERE " +
            grantsALicence,
        {}, [&](const QString& user, const QString& group, const QString& name) {
            if (!leftGroups.contains(user + group)) {
                m_licensingGroups.insert(user, name);
            }
        });
    const QString ofThem = " WHERE person IN (SELECT value FROM json_each(?)) AND suspended IS NOT 1 AND "
                           "id NOT IN (SELECT value FROM json_each(?))";
    database.each("SELECT user_id AS person, name FROM subscriptions_rows" + ofThem, {users, handedOver},
                  [this](const QString& user, const QString& subject) { m_subscriptions.insert(user, subject); });
    database.each(R"(
        SELECT person, name FROM (
            SELECT owner_id AS person, id, name, suspended FROM data_alerts_rows
            UNION SELECT r.id, a.id, a.name, a.suspended FROM alert_recipients_rows r
                  JOIN data_alerts_rows a ON a.id = r.parent_id))" +
                      ofThem,
                  {users, handedOver},
                  [this](const QString& user, const QString& subject) { m_alerts.insert(user, subject); });
    const Kinds read =
        contentKinds + Kinds{Kind::Project,      Kind::VirtualConnection, Kind::Group,         Kind::GroupUser,
                             Kind::Subscription, Kind::DataAlert,         Kind::AlertRecipient};
    if (!coverageOf(database, streams(read)).caveat.isEmpty()) {
        m_doubt = Tr::tr(
            "Some warnings may be missing, because content, groups, subscriptions or alerts have not all been synced.");
    }
}

QList<Warning> Unlicensing::warningsFor(const QString& userId) const {
    QList<Warning> warnings{{m_doubt}};
    if (const qint64 owned = m_owned.value(userId); owned > 0) {
        warnings.append({Tr::tr("This user owns %Ln item(s), which would be left with an unlicensed owner. Offboard "
                                "them to transfer their content to someone else.",
                                nullptr, int(owned)),
                         Tr::tr("Some users own content, which would be left with an unlicensed owner.")});
    }
    const auto warnOfStopping = [&warnings](QStringList subjects, const QString& wording, const QString& topic) {
        if (!subjects.isEmpty()) {
            subjects.sort();
            warnings.append({wording.arg(someOf(subjects, 50)), topic});
        }
    };
    warnOfStopping(m_subscriptions.values(userId), Tr::tr("This user's subscriptions will stop: %1."),
                   Tr::tr("Some users have subscriptions, which will stop."));
    warnOfStopping(m_alerts.values(userId),
                   Tr::tr("This user will stop getting these alerts, which they own or receive: %1."),
                   Tr::tr("Some users own or receive alerts, and will stop getting them."));
    if (QStringList groups = m_licensingGroups.values(userId); !groups.isEmpty()) {
        groups.sort();
        warnings.append(
            {Tr::tr("The group %1 will license this user again at their next sign-in, and Tableau may refuse to "
                    "unlicense them while they are a member. Remove them from the group first, which Change site role "
                    "can do. On the command line, use `user role --leave-groups`.")
                 .arg(someOf(groups, 5)),
             Tr::tr("Some users are in a group that will license them again at their next sign-in.")});
    }
    return warnings;
}

} // namespace tw
