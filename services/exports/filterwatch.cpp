#include "services/exports/filterwatch.h"

#include "services/core/text.h"

namespace tw {

FilterWatch::FilterWatch(QString field, const QList<ViewFilter>& filters) : m_field(std::move(field)) {
    for (const ViewFilter& filter : filters) {
        if (filter.field == m_field) {
            m_wanted << folded(filter.value.trimmed());
        }
    }
}

void FilterWatch::take(const QStringList& cells) {
    if (!std::exchange(m_hasHeader, true)) {
        const auto alike = std::ranges::find(cells, folded(m_field.trimmed()), folded);
        m_column = cells.contains(m_field) ? cells.indexOf(m_field) : alike == cells.end() ? -1 : alike - cells.begin();
        m_heading = cells.value(m_column);
    } else if (m_column >= 0) {
        const QString value = folded(cells[m_column].trimmed());
        if (m_wanted.contains(value)) {
            m_seenWanted << value;
        } else if (value == "all" || value == "*" || value.isEmpty() || value.endsWith("total")) {
            // The label of the totals, or of a mark that stands for several values.
            m_hasTotals = true;
        } else if (!m_other) {
            m_other = cells[m_column];
        } else if (*m_other != cells[m_column]) {
            m_hasSeveralOthers = true;
        }
    }
}

FilterWatch::Verdict FilterWatch::verdict() const {
    if (m_column < 0) {
        return Verdict::Unseen;
    }
    if (!m_other) {
        return m_hasTotals && m_seenWanted.isEmpty() ? Verdict::Unseen : Verdict::Applied;
    }
    // A single other value may be the label of the totals in another language.
    return m_heading != m_field || (m_hasSeveralOthers && m_seenWanted == m_wanted) ? Verdict::Ignored
                                                                                    : Verdict::Unseen;
}

QString FilterWatch::complaint() const {
    const QString ignored = Tr::tr("Tableau ignored the filter on %1, so nothing was saved.").arg(inQuotes(m_field));
    if (!m_heading.isEmpty() && m_heading != m_field) {
        return joinSentences({ignored, Tr::tr("The view spells that field %1.").arg(inQuotes(m_heading))});
    }
    return joinSentences(
        {ignored,
         verdict() == Verdict::Ignored
             ? Tr::tr("The rows also contain %1, which the filter should have excluded.").arg(inQuotes(*m_other))
             : Tr::tr("The view has the same rows without the filter."),
         Tr::tr("Check the field's name and its letter case. If the filter is right, untick “Save nothing if Tableau "
                "ignores a filter”. On the command line, use --unchecked-filters.")});
}

} // namespace tw
