#include "services/warehouse/changes.h"

#include "services/core/text.h"
#include "services/formats/editfile.h"
#include "services/lineage/sqlnames.h"

#include <QSet>

namespace tw {
namespace {

WarehouseChange changeInRow(const EditRow& row) {
    static const QStringList words{"drop", "rename", "retype"};
    static const QRegularExpression invisible(R"(\p{Cf})");
    const auto cell = [&row](const char* key) { return row.cells.value(key).remove(invisible).trimmed(); };
    const QString column = cell("column");
    const QStringList columnParts = splitName(column);
    WarehouseChange change{folded(cell("change")), splitName(cell("table")),
                           columnParts.size() == 1 ? columnParts.first() : column};
    std::ranges::transform(change.table, change.table.begin(), [](const QString& part) { return part.trimmed(); });
    if (change.table.size() == 1 && !cell("schema").isEmpty()) {
        change.table.prepend(cell("schema"));
    }
    if (change.table.size() == 2 && !cell("database").isEmpty()) {
        change.table.prepend(cell("database"));
    }
    if (!words.contains(change.what)) {
        throw badLine(
            row.line,
            Tr::tr("%1 is not a change. Give one of: %2.").arg(inQuotes(row.cells.value("change")), words.join(", ")));
    }
    if (change.table.last().isEmpty() || change.table.size() > 3) {
        throw badLine(
            row.line,
            Tr::tr(
                "%1 is not the name of a table. Give database.schema.table, and put a column in the column “column”.")
                .arg(inQuotes(row.cells.value("table"))));
    }
    if (change.what == u"retype" && change.column.isEmpty()) {
        throw badLine(row.line, Tr::tr("only a column can be retyped. Name it in the column “column”."));
    }
    return change;
}

} // namespace

WarehouseChanges readChangeList(const QString& path) {
    WarehouseChanges list;
    QSet<QStringList> seen;
    for (const EditFile& file : EditFile::readEach(path, {.neededColumns = {{"table"}, {"change"}}})) {
        // Otherwise the change of a column would be taken for that of its whole table.
        if (const QStringList alike = file.columns().filter("column"); !alike.isEmpty() && !alike.contains("column")) {
            throw Error(Fault::BadInput,
                        Tr::tr("The file has the heading %1. Rename it to “column”.").arg(inQuotes(alike.first())));
        }
        for (qsizetype index = 0; index < file.size(); ++index) {
            const WarehouseChange change = changeInRow(file.row(index));
            if (const QStringList key = QStringList{change.what, change.column} + change.table; !seen.contains(key)) {
                seen << key;
                list.changes << change;
            }
        }
    }
    return list;
}

} // namespace tw
