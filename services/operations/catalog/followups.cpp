#include "services/operations/catalog/followups.h"

#include "services/operations/connections/aftermath.h"
#include "services/operations/refreshes/refreshes.h"

namespace tw {

QList<PasswordOffer> passwordOffersFor(Database& database, const Plan& plan) {
    QList<PasswordOffer> offers;
    for (const DroppedLogin& dropped : loginsDroppedBy(database, plan)) {
        const auto extend = [login = dropped.login](Database& later, const Plan& whole, const QString& password) {
            const QList<DroppedLogin> all = loginsDroppedBy(later, whole);
            const auto found = std::ranges::find(all, login, &DroppedLogin::login);
            return found == all.end() ? whole : withLoginEntered(whole, *found, password);
        };
        const QString account = dropped.login.describe();
        offers.append(
            {account,
             Tr::tr("%Ln connection(s) will lose the password of %1.", nullptr, int(dropped.uses.size())).arg(account),
             extend});
    }
    return offers;
}

QList<FollowUp> followUpsOf(Database& database, const Plan& plan) {
    QList<FollowUp> followUps;
    if (const QList<DroppedLogin> dropped = loginsDroppedBy(database, plan); !dropped.isEmpty()) {
        FollowUp& reenter = followUps.emplace_back(FollowUp{
            Tr::tr("Tableau drops embedded passwords when the owner changes. Enter each password again with:")});
        std::ranges::transform(dropped, std::back_inserter(reenter.commands), &DroppedLogin::command);
    }
    const auto runOf = [](const QList<Record>& items) {
        return [items](Site* site, const std::stop_token& stop) {
            return planRun(site, items, RefreshType::LikeItsTasks, stop);
        };
    };
    if (const QList<Record> failing = failingItemsOf(database, plan); !failing.isEmpty()) {
        followUps.append({Tr::tr("To run the refreshes and flows that had been failing again, use:"),
                          catalog()["refresh"].commandLines(
                              Inputs().set(input::subjects, failing).setFlag(likeItsTasksOption, true)),
                          Tr::tr("The password is in place. %Ln item(s) had been failing to refresh or run.", nullptr,
                                 int(failing.size())),
                          Tr::tr("Run again…"), runOf(failing)});
    } else if (const QList<Record> untested = extractsToTest(database, plan); !untested.isEmpty()) {
        followUps.append({.text = Tr::tr("Done. Tableau accepts any password without checking it, so only a refresh "
                                         "shows whether it is right."),
                          .button = Tr::tr("Test the password…"),
                          .plan = runOf(untested)});
    }
    return followUps;
}

} // namespace tw
