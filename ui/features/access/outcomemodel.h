#pragma once

#include "services/access/draftoutcome.h"

#include <QAbstractTableModel>

namespace tw {

/// The outcome of a draft in the columns of its grid, with a tint on what changes.
class OutcomeModel : public QAbstractTableModel {
public:
    void setOutcome(std::unique_ptr<DraftOutcome> outcome);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    /// What changes for the user or, if nothing does, their role.
    QVariant standingOf(qsizetype user, int role) const;

    std::unique_ptr<DraftOutcome> m_outcome;
};

} // namespace tw
