#include "services/transfer/tableexport.h"

#include "services/core/wholefile.h"
#include "services/transfer/csv.h"

namespace tw {

qint64 exportRecords(Database& database, const Query& query, const QStringList& keys, const QString& path) {
    WholeFile file(path);
    file.write(utf8Mark + csvLine(keys));
    qint64 count = 0;
    for (const RowKey& key : selectKeys(database, query)) {
        if (const Record record = recordAt(database, key); !record.isNull()) {
            file.write(csvLine(record.values(keys)));
            ++count;
        }
    }
    file.commit();
    return count;
}

qint64 exportTable(const Table& table, const QString& path) {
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
