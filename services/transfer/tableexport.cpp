#include "services/transfer/tableexport.h"

#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/formats/csv.h"
#include "services/formats/xlsx.h"

namespace tw {

qint64 exportRecords(Database& database, const Query& query, const QStringList& keys, const QString& path) {
    Table table{keys};
    forEachRecord(database, selectKeys(database, query),
                  [&](const Record& record) { table.rows << record.values(keys); });
    return exportTable(table, path, coverageOf(database, query.streams).caveat);
}

qint64 exportTable(const Table& table, const QString& path, const QString& note) {
    if (path.endsWith(".xlsx", Qt::CaseInsensitive)) {
        writeXlsx({{Tr::tr("Rows"), table}, {Tr::tr("About"), {{"exported_at", "note"}, {{isoNow(), note}}}}}, path);
        return table.rows.size();
    }
    WholeFile file(path);
    file.write(utf8Mark + csvLine(table.keys));
    for (const QVariantList& row : table.rows) {
        file.write(csvLine(row));
    }
    file.commit();
    return table.rows.size();
}

QByteArray csvLine(const QVariantList& values) {
    QStringList cells;
    for (const QVariant& value : values) {
        cells << plainText(value);
    }
    return csvLine(cells);
}

} // namespace tw
