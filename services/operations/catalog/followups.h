#pragma once

#include "services/operations/catalog/catalog.h"

namespace tw {

// The work that remains after a plan, as offered by both the window and the CLI.

/// An offer to add steps that embed a password again, where the plan would drop it.
struct PasswordOffer {
    /// Whose password it is.
    QString account;
    QString text;
    /// Adds those steps to the whole plan. The offer may have been made from only a part of that plan.
    std::function<Plan(Database&, const Plan& whole, const QString& password)> extend;
};
QList<PasswordOffer> passwordOffersFor(Database& database, const Plan& plan);

struct FollowUp {
    /// The text that the CLI prints above the commands. If it is empty, the CLI does not mention the follow-up.
    QString heading;
    QList<CommandLine> commands;
    /// Something is still broken, so the plan's result is not good news.
    bool isProblem = true;
    // For the window.
    QString text;
    QString button;
    std::function<Task<Plan>(Site*, const std::stop_token&)> plan;
};
QList<FollowUp> followUpsOf(Database& database, const Plan& plan);

} // namespace tw
