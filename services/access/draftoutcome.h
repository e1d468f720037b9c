#pragma once

#include "services/access/ruledraft.h"
#include "services/access/verdict.h"

#include <deque>

namespace tw {

/// What each user could do with one of a draft's items if the draft were applied. For a project's default permissions,
/// it describes an imaginary item that has exactly those rules. Capabilities are identified by their index in
/// `capabilitiesOf`.
class DraftOutcome {
public:
    DraftOutcome(const RuleDraft& draft, qsizetype holder, const QString& scope);
    ~DraftOutcome() = default;
    Q_DISABLE_COPY_MOVE(DraftOutcome)

    /// Indexes into the model's users: first those whose access changes, then all others who have any capability.
    const QList<qsizetype>& people() const { return m_people; }
    const AccessModel::User& user(qsizetype index) const { return m_after.users[index]; }
    qsizetype capabilityCount() const { return m_changed.size(); }
    const UserSet& gainers() const { return m_gainers; }
    const UserSet& losers() const { return m_losers; }
    bool changes(qsizetype user, qsizetype capability) const { return m_changed[capability].contains(user); }
    /// Computed on demand, since only a few cells are ever on screen.
    Verdict verdictOn(qsizetype user, qsizetype capability) { return m_explainers[capability].verdictOn(user, m_item); }
    QString summary() const;

private:
    AccessModel::Item m_item;
    AccessModel m_after;
    std::deque<Explainer> m_explainers;
    QList<UserSet> m_changed;
    UserSet m_gainers;
    UserSet m_losers;
    bool m_isUnsure = false;
    QList<qsizetype> m_people;
};

} // namespace tw
