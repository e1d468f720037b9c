#pragma once

#include "services/access/draftoutcome.h"

#include <QAbstractTableModel>

namespace tw {

/// What each user could do under the drafted permissions, in the same columns as `RuleGrid`. Cells that change are
/// tinted.
class OutcomeModel : public QAbstractTableModel {
public:
    void setOutcome(std::unique_ptr<DraftOutcome> outcome);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    /// Whether the user gains or loses access or, if neither, their site role.
    QVariant standingOf(qsizetype user, int role) const;

    std::unique_ptr<DraftOutcome> m_outcome;
};

} // namespace tw
