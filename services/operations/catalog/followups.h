#pragma once

#include "services/operations/catalog/catalog.h"

namespace tw {

// What a plan leaves to do, as both fronts offer it.

/// Something that the plan would break, and that more steps can mend if the person gives a password.
struct PasswordOffer {
    /// Whose password it is.
    QString account;
    QString text;
    /// Adds those steps to the whole plan, of which the offer may have seen only a part.
    std::function<Plan(Database&, const Plan& whole, const QString& password)> extend;
};
QList<PasswordOffer> passwordOffersFor(Database& database, const Plan& plan);

struct FollowUp {
    /// For the command line: what stands above the commands. It says nothing of one that has none.
    QString heading;
    QList<CommandLine> commands;
    // For the window, which offers those that have a planner.
    QString text;
    QString button;
    std::function<Task<Plan>(Site*, const std::stop_token&)> plan;
};
QList<FollowUp> followUpsOf(Database& database, const Plan& plan);

} // namespace tw
