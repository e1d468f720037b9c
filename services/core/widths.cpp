#include "services/core/widths.h"

#include <algorithm>
#include <numeric>

namespace tw {

void shareRoom(QList<int>& widths, const QList<int>& wanted, int room) {
    int left = room - std::reduce(widths.begin(), widths.end());
    QList<qsizetype> needy;
    for (qsizetype column = 0; column < widths.size(); ++column) {
        if (wanted[column] > widths[column]) {
            needy << column;
        }
    }
    std::ranges::sort(needy, {}, [&](qsizetype column) { return wanted[column] - widths[column]; });
    for (; left > 0 && !needy.isEmpty(); needy.removeFirst()) {
        const int more = std::min(wanted[needy.first()] - widths[needy.first()], left / int(needy.size()));
        widths[needy.first()] += more;
        left -= more;
    }
}

} // namespace tw
