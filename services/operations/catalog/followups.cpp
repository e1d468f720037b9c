#include "services/operations/catalog/followups.h"

#include "services/core/text.h"
#include "services/operations/connections/aftermath.h"
#include "services/operations/refreshes/refreshes.h"

namespace tw {

namespace {

Task<Plan> alreadyPlanned(Plan plan) {
    co_return plan;
}

} // namespace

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
    if (!plan.unread.isEmpty()) {
        followUps.append(
            {.text = joinSentences({plan.unread, Tr::tr("To include what is missing, make the same change again.")})});
    }
    if (const QList<DroppedLogin> dropped = loginsDroppedBy(database, plan); !dropped.isEmpty()) {
        FollowUp& reenter = followUps.emplace_back(FollowUp{
            Tr::tr("Tableau drops embedded passwords when the owner changes. Enter each password again with:")});
        std::ranges::transform(dropped, std::back_inserter(reenter.commands), &DroppedLogin::command);
        int connections = 0;
        for (const DroppedLogin& each : dropped) {
            connections += int(each.uses.size());
        }
        reenter.text = Tr::tr("Tableau dropped %Ln embedded password(s) when the owner changed. Refreshes that need "
                              "them fail until they are entered again.",
                              nullptr, connections);
        reenter.button = Tr::tr("Enter the password(s)…", nullptr, int(dropped.size()));
        reenter.plan = [again = planToEnterAgain(plan, dropped)](Site*, const std::stop_token&) {
            return alreadyPlanned(again);
        };
    }
    if (const QStringList names = itemsLosingSignIns(database, plan); !names.isEmpty()) {
        const QString text = Tr::tr("When their owner changes, these items lose an embedded OAuth sign-in or key, and "
                                    "cannot refresh until the new owner signs in again in Tableau: %1.")
                                 .arg(someOf(names, 10));
        followUps.append({.heading = text, .text = text});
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
                          true,
                          Tr::tr("The password is in place, but %Ln item(s) had been failing and has(have) not been "
                                 "refreshed or run since.",
                                 nullptr, int(failing.size())),
                          Tr::tr("Run again…"), runOf(failing)});
    } else if (const QList<Record> untested = extractsToTest(database, plan); !untested.isEmpty()) {
        followUps.append({.isProblem = false,
                          .text = Tr::tr("Done. Tableau accepts any password without checking it, so only a refresh "
                                         "shows whether it is right."),
                          .button = Tr::tr("Test the password…"),
                          .plan = runOf(untested)});
    }
    return followUps;
}

} // namespace tw
