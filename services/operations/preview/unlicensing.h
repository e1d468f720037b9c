#pragma once

#include "services/cache/database.h"
#include "services/engine/plan.h"
#include "services/site/site.h"

namespace tw {

bool unlicenses(const Step& step);
/// Reads again what the warnings of `Unlicensing` rest on. If that fails, returns a note for the plan.
Task<QString> freshenForUnlicensing(Site* site, std::stop_token stop);

/// Finds the warnings for unlicensing users: content that they would still own after the plan, subscriptions and alerts
/// that would stop, and groups that would license them again.
class Unlicensing {
public:
    Unlicensing(Database& database, const QList<Step>& steps);

    QList<Warning> warningsFor(const QString& userId) const;

private:
    QHash<QString, qint64> m_owned;
    /// The names of the groups that grant a licence at sign-in, by member id.
    QMultiHash<QString, QString> m_licensingGroups;
    /// The subjects of active subscriptions, by recipient id.
    QMultiHash<QString, QString> m_subscriptions;
    /// The subjects of active alerts, by the id of the owner and of each recipient.
    QMultiHash<QString, QString> m_alerts;
    QString m_doubt;
};

} // namespace tw
