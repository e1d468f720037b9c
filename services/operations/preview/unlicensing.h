#pragma once

#include "services/cache/database.h"
#include "services/engine/plan.h"

namespace tw {

bool unlicenses(const Step& step);

/// What stands against unlicensing people: content that the plan leaves with them, subscriptions and alerts that would
/// stop, and groups that would license them again.
class Unlicensing {
public:
    Unlicensing(Database& database, const QList<Step>& steps);

    QList<Warning> warningsFor(const QString& userId) const;

private:
    QHash<QString, qint64> m_owned;
    /// Their names, by member.
    QMultiHash<QString, QString> m_licensingGroups;
    /// Their subjects, by recipient.
    QMultiHash<QString, QString> m_subscriptions;
    /// Their subjects, by owner and by recipient.
    QMultiHash<QString, QString> m_alerts;
    QString m_doubt;
};

} // namespace tw
