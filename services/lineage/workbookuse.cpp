#include "services/lineage/workbookuse.h"

#include <QSet>

namespace tw {

WorkbookUse::WorkbookUse(Database& database)
    : m_workbooks(database.value("SELECT seq FROM mirror.sqlite_sequence WHERE name = 'lineage_rows'").toLongLong() +
                  1),
      m_passedIn(m_workbooks.size()) {
    database.each("SELECT source, target FROM lineage_links WHERE kind = 0 ORDER BY source", {},
                  [this](quint32 source, quint32 target) { m_links.emplace_back(source, target); });
    database.each("SELECT n, parent FROM lineage_rows WHERE kind = 'sheet'", {},
                  [this](quint32 sheet, quint32 workbook) { m_workbooks.at(sheet) = workbook; });
}

qint64 WorkbookUse::of(QList<qint64> nodes) {
    ++m_count;
    QSet<qint64> workbooks;
    while (!nodes.isEmpty()) {
        const qint64 node = nodes.takeLast();
        if (std::exchange(m_passedIn.at(node), m_count) == m_count) {
            continue;
        }
        if (m_workbooks[node] != 0) {
            workbooks << m_workbooks[node];
        }
        for (auto link = std::ranges::lower_bound(m_links, quint32(node), {}, &Link::first);
             link != m_links.end() && link->first == node; ++link) {
            nodes << link->second;
        }
    }
    return workbooks.size();
}

} // namespace tw
