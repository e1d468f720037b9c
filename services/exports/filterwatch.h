#pragma once

#include "services/exports/viewrequest.h"

#include <QSet>

namespace tw {

/// Tableau silently ignores a filter unless it knows the field, in exactly that letter case. This class tells from the
/// rows whether a filter was applied.
class FilterWatch {
public:
    enum class Verdict {
        Applied,
        Ignored,
        Unseen, ///< The field is not among the columns, or its values are formatted differently from the filter's.
    };

    FilterWatch(QString field, const QList<ViewFilter>& filters);

    const QString& field() const { return m_field; }
    /// Call this with the header, and then with each row.
    void take(const QStringList& cells);
    Verdict verdict() const;
    /// The error message for a filter that did not apply, including what to do.
    QString complaint() const;

private:
    QString m_field;
    QSet<QString> m_wanted;
    bool m_hasHeader = false;
    qsizetype m_column = -1;
    QString m_heading;
    QSet<QString> m_seenWanted;
    /// A value in the rows that the filter does not ask for.
    std::optional<QString> m_other;
    bool m_hasSeveralOthers = false;
    bool m_hasTotals = false;
};

} // namespace tw
