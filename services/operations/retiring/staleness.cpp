#include "services/operations/retiring/staleness.h"

#include "services/audit/audit.h"
#include "services/cache/builtinitems.h"

namespace tw {

Staleness judgeStaleness(Database& database, const Policy::Limits& limits, const QList<Policy::Exception>& exceptions) {
    const AuditResult result = runAudits(database, {.usual = limits, .exceptions = exceptions}, {"stale"}).first();
    Staleness staleness{.reason = {"stale", limits}, .caveat = result.caveat};
    for (const Finding& finding : result.findings) {
        staleness.stale[finding.item.id] = finding.evidence;
    }
    for (const Finding& finding : result.unknown) {
        staleness.unknown << finding.item.id;
    }
    return staleness;
}

Premises stillUnused(const Staleness& staleness, const QString& workbookId, std::optional<qint64> viewCount) {
    Premises premises{stillFound(staleness.reason, {workbookId})};
    if (viewCount) {
        premises << notViewedAgain(workbookId, *viewCount);
    }
    return premises;
}

Task<Freshened> freshenLimit(Site* site, QString groupId, std::stop_token stop) {
    if (groupId.isEmpty()) {
        co_return Freshened();
    }
    const Freshened fresh = co_await freshenMembers(site, QStringList(groupId), stop);
    fresh.require(Tr::tr("The campaign was not started, because it is not known who is in the group."));
    co_return fresh;
}

QStringList membersOfGroup(Database& database, const QString& groupId) {
    return database.texts(
        "SELECT id FROM group_users_rows WHERE parent_id = ?1 UNION SELECT id FROM users_rows WHERE ?1 = ?2",
        {groupId, allUsersId(database)});
}

int daysFrom(const QString& text, const QString& what) {
    constexpr int most = 36'500;
    bool isNumber = false;
    const int days = text.trimmed().toInt(&isNumber);
    if (!isNumber || days < 0 || days > most) {
        throw Error(Fault::BadInput, Tr::tr("%1 takes a whole number of days from 0 to %2, not %3.")
                                         .arg(what, QString::number(most), inQuotes(text)));
    }
    return days;
}

} // namespace tw
