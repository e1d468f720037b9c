#pragma once

#include "services/exports/viewexport.h"

#include <QSet>

namespace tw {

/// Tableau ignores a filter on a field that it does not know, in that letter case. This tells from the rows whether it
/// did.
class FilterWatch {
public:
    enum class Verdict {
        Applied,
        Ignored,
        Unseen, ///< The field is no column, or its values are shown in another form than the filter has them.
    };

    FilterWatch(QString field, const QList<ViewFilter>& filters);

    const QString& field() const { return m_field; }
    /// The header, and then each row.
    void take(const QStringList& cells);
    Verdict verdict() const;
    /// For a filter that did not apply: that it did not, and what to do.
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
