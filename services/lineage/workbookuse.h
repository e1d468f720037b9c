#pragma once

#include "services/cache/database.h"

#include <vector>

namespace tw {

/// Counts the workbooks that use a column or field. It holds all the links of data as numbers, because following them
/// in the file for each of thousands of columns takes several times as long.
class WorkbookUse {
public:
    explicit WorkbookUse(Database& database);

    /// How many workbooks have a sheet that uses any of these nodes, directly or through others.
    qint64 of(QList<qint64> nodes);

private:
    /// A large site has millions of links, so the numbers of nodes are held in 32 bits.
    using Link = std::pair<quint32, quint32>;

    /// Each is a source and its target, in the order of the sources.
    std::vector<Link> m_links;
    /// By the number of a node: its workbook if it is a sheet, and otherwise 0.
    std::vector<quint32> m_workbooks;
    /// By the number of a node: the last count that came by it.
    std::vector<int> m_passedIn;
    int m_count = 0;
};

} // namespace tw
