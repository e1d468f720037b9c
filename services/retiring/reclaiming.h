#pragma once

#include "services/retiring/wait.h"

// How far the reclaiming of each user's licence has got, worked out from the record file, the plan history and the
// cache.
namespace tw {

/// The plan history's name for the step that lowers a user's site role at the end of their waiting period.
inline const QString reclaimAction = "reclaim";

struct Reclaiming : Wait {
    enum class State { Waiting, Due, Returned, Reclaimed, Gone };

    /// The user as the cache has them now. Null if the cache lacks them.
    Record user;
    State state = State::Waiting;
    QString detail;
    /// The plan that lowered the user's site role. Empty if none has.
    QString planId;

    bool waits() const { return state == State::Waiting || state == State::Due; }
};

/// The latest one of each user.
QList<Reclaiming> latestReclaimings(Database& database);
/// Stores in the record file who has returned, so that no later change of their site role puts them back in line.
void settleReclaimings(Store& store);

/// How much each user would leave behind without a licence.
class Stakes {
public:
    explicit Stakes(Database& database);

    bool knowsContent() const { return m_knowsContent; }
    /// The projects, workbooks, data sources, flows and virtual connections that the user owns. Null if not known.
    QVariant owns(const QString& userId) const { return countIn(m_owned, m_knowsContent, userId); }
    /// The active subscriptions and alerts that the user gets. Null if not known.
    QVariant receives(const QString& userId) const { return countIn(m_received, m_knowsMail, userId); }

    /// Whether the user owns or receives anything. Not set if that is not known.
    std::optional<bool> hasAny(const QString& userId) const;

private:
    static QVariant countIn(const QHash<QString, qint64>& counts, bool isWhole, const QString& userId) {
        return isWhole || counts.contains(userId) ? counts.value(userId) : QVariant();
    }

    QHash<QString, qint64> m_owned;
    QHash<QString, qint64> m_received;
    bool m_knowsContent;
    bool m_knowsMail;
};

/// A row for each user who has been warned, about their latest warning.
Report reclaimingsReport(Database& database);

} // namespace tw
