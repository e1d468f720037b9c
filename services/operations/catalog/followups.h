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
    /// The text that the CLI prints above the commands. The CLI does not mention a follow-up that has no commands.
    QString heading;
    QList<CommandLine> commands;
    // For the window, which offers only the follow-ups that have a `plan`.
    QString text;
    QString button;
    std::function<Task<Plan>(Site*, const std::stop_token&)> plan;
};
QList<FollowUp> followUpsOf(Database& database, const Plan& plan);

} // namespace tw
