#include "ui/features/access/outcomemodel.h"

#include "models/tablemodel.h"
#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "ui/features/access/rulegrid.h"
#include "ui/kit/theme.h"

namespace tw {

void OutcomeModel::setOutcome(std::unique_ptr<DraftOutcome> outcome) {
    beginResetModel();
    m_outcome = std::move(outcome);
    endResetModel();
}

int OutcomeModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() || !m_outcome ? 0 : int(m_outcome->people().size());
}

int OutcomeModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() || !m_outcome ? 0 : leadingColumns + int(m_outcome->capabilityCount());
}

QVariant OutcomeModel::data(const QModelIndex& index, int role) const {
    const qsizetype user = m_outcome->people()[index.row()];
    if (index.column() == 0) {
        return role == Qt::DisplayRole ? m_outcome->user(user).name : QVariant();
    }
    if (index.column() < leadingColumns) {
        return standingOf(user, role);
    }
    const int capability = index.column() - leadingColumns;
    const Verdict verdict = m_outcome->verdictOn(user, capability);
    if (role == Qt::BackgroundRole && m_outcome->changes(user, capability)) {
        return QBrush(themeColour(verdict.answer == Answer::Allowed ? "goodTint" : "badTint"));
    }
    return verdictData(verdict, role);
}

QVariant OutcomeModel::standingOf(qsizetype user, int role) const {
    const bool gains = m_outcome->gainers().contains(user);
    const bool loses = m_outcome->losers().contains(user);
    std::pair standing{roleLabel(m_outcome->user(user).role), Tone::Plain};
    if (gains && loses) {
        standing = {Tr::tr("Gains and loses"), Tone::Warning};
    } else if (gains) {
        standing = {Tr::tr("Gains"), Tone::Good};
    } else if (loses) {
        standing = {Tr::tr("Loses"), Tone::Bad};
    }
    if (role == ToneRole) {
        return int(standing.second);
    }
    return role == Qt::DisplayRole ? standing.first : QVariant();
}

} // namespace tw
