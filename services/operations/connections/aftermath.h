#pragma once

#include "services/cache/database.h"
#include "services/domain/login.h"
#include "services/engine/plan.h"

// What is left to do after a change of owner has dropped passwords, and after passwords have been entered.

namespace tw {

/// An embedded login that a plan's changes of owner drop, and that the plan does not enter again.
struct DroppedLogin {
    struct Use {
        /// The step that changes the owner.
        qsizetype step = 0;
        QString connectionId;
    };

    Login login;
    QList<Use> uses;
    /// The command that enters it again.
    CommandLine command;
};

QList<DroppedLogin> loginsDroppedBy(Database& database, const Plan& plan);
/// With a step after each of those changes of owner, which embeds the password again.
Plan withLoginEntered(Plan plan, const DroppedLogin& dropped, const QString& password);
/// By item, the `Login::key` of each login that a change of owner in the journal dropped in the last week, unless a
/// later step has set it, or a sync has seen the item get a password or new connections since.
QMultiHash<QString, QString> loginsDroppedEarlier(Database& database);
/// The items that the plan has given a password, and whose refreshes or runs were failing.
QList<Record> failingItemsOf(Database& database, const Plan& applied);
/// If the plan had no trial, the smallest extract for each password that it embedded, whose refresh would test that.
QList<Record> extractsToTest(Database& database, const Plan& applied);

} // namespace tw
