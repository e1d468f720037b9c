#include "ui/features/sql/sqlviews.h"

#include "services/core/text.h"
#include "services/domain/stream.h"

#include <QHash>
#include <QRegularExpression>

namespace tw {
namespace {

/// Reads the Markdown table rows whose first cell is names in backticks. Maps each name to the row's second cell.
QHash<QString, QString> meaningsIn(const QString& markdown) {
    static const QRegularExpression tableRow(R"(^\| `([^|]+)` \| ([^|]+) \|)", QRegularExpression::MultilineOption);
    QHash<QString, QString> meanings;
    for (const QRegularExpressionMatch& row : tableRow.globalMatch(markdown)) {
        for (const QString& name : row.captured(1).remove('`').split(' ')) {
            meanings[name] = row.captured(2).remove('`');
        }
    }
    return meanings;
}

} // namespace

const QList<SqlView>& sqlViews() {
    static const QList<SqlView> views = [] {
        const QString manual = resourceText(":/manual/sql.md");
        const QHash<QString, QString> ofViews = meaningsIn(manual.section("## Columns", 0, 0));
        const QHash<QString, QString> ofColumns = meaningsIn(manual.section("## Columns", 1));
        QList<SqlView> all;
        const auto add = [&](const QString& name, const QString& icon, const Columns& columns) {
            SqlView& view = all.emplace_back(SqlView{name, icon, ofViews.value(name)});
            for (const Column& column : columns) {
                view.columns.append(
                    {column.key, ofColumns.value(name + '.' + column.key, ofColumns.value(column.key, column.label))});
            }
        };
        for (const Stream& each : allStreams()) {
            add(each.name, each.icon, each.columns);
        }
        add("lineage_edges", "arrow-right", {"from_id", "to_id"});
        std::ranges::sort(all, {}, &SqlView::name);
        return all;
    }();
    return views;
}

} // namespace tw
