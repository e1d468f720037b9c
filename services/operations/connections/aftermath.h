#pragma once

#include "services/cache/database.h"
#include "services/domain/login.h"
#include "services/engine/plan.h"

// What is left to do after a change of owner has dropped passwords, and after passwords have been entered.

namespace tw {

/// Embedded credentials that a plan's changes of owner drop, and that the plan does not enter again.
struct DroppedLogin {
    struct Use {
        /// The step that changes the owner.
        qsizetype step = 0;
        QString connectionId;
    };

    Login login;
    QList<Use> uses;
    /// The command that enters the password again.
    CommandLine command;
};

QList<DroppedLogin> loginsDroppedBy(Database& database, const Plan& plan);
/// Returns the plan with an added step for each of `dropped.uses`, which embeds the password again after the owner
/// changes.
Plan withLoginEntered(Plan plan, const DroppedLogin& dropped, const QString& password);
/// Plans the steps that embed these passwords again after `applied` has run. The preview asks for the passwords.
Plan planToEnterAgain(const Plan& applied, const QList<DroppedLogin>& dropped);
/// The names of the items whose change of owner drops an embedded OAuth sign-in or key, which only Tableau's own pages
/// can set again.
QStringList itemsLosingSignIns(Database& database, const Plan& plan);
/// For each item id, the `Login::key` of the credentials that a journalled change of owner dropped in the last week.
/// Leaves them out if a later step has set them, or if a sync has since seen the item get a password or new
/// connections.
QMultiHash<QString, QString> loginsDroppedEarlier(Database& database);
/// The items that the plan has given a password, and whose refreshes or runs were failing.
QList<Record> failingItemsOf(Database& database, const Plan& applied);
/// For each password that the plan embedded, the smallest extract whose refresh would test it. Empty if the plan had a
/// trial refresh.
QList<Record> extractsToTest(Database& database, const Plan& applied);

} // namespace tw
