#include "services/transfer/tableexport.h"

#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/formats/csv.h"
#include "services/formats/htmlpage.h"
#include "services/formats/xlsx.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace tw {

namespace {

QStringList plainTexts(const QVariantList& values) {
    QStringList cells;
    std::ranges::transform(values, std::back_inserter(cells), plainText);
    return cells;
}

} // namespace

qint64 exportRecords(Database& database, const Query& query, const QStringList& keys, const QString& path) {
    Table table{keys};
    forEachRecord(database, selectKeys(database, query),
                  [&](const Record& record) { table.rows << record.values(keys); });
    return exportTable(table, path, coverageOf(database, query.streams).caveat);
}

bool isHtmlFile(const QString& path) {
    return path.endsWith(".html", Qt::CaseInsensitive) || path.endsWith(".htm", Qt::CaseInsensitive);
}

qint64 exportTable(const Table& table, const QString& path, const QString& note) {
    static const QRegularExpression tableauFile(R"(\.(t(wb|ds|fl)x?|hyper)\z)",
                                                QRegularExpression::CaseInsensitiveOption);
    if (path.contains(tableauFile)) {
        throw Error(
            Fault::BadInput,
            Tr::tr(
                "%1 is the name of a Tableau file, so no table is saved there. End the name in .csv, .xlsx or .html.")
                .arg(path));
    }
    if (path.endsWith(".xlsx", Qt::CaseInsensitive)) {
        writeXlsx({{Tr::tr("Rows"), table}, {Tr::tr("About"), {{"exported_at", "note"}, {{isoNow(), note}}}}}, path);
        return table.rows.size();
    }
    if (isHtmlFile(path)) {
        HtmlPage page(path, QFileInfo(path).completeBaseName(),
                      joinSentences({Tr::tr("Made by Tabwarden at %1.").arg(isoNow()), note}));
        page.startTable(table.keys());
        for (const QVariantList& row : table.rows) {
            page.addRow(plainTexts(row));
        }
        page.commit();
        return table.rows.size();
    }
    WholeFile file(path);
    file.write(utf8Mark + csvLine(table.keys()));
    for (const QVariantList& row : table.rows) {
        file.write(csvLine(row));
    }
    file.commit();
    return table.rows.size();
}

QByteArray csvLine(const QVariantList& values) {
    return csvLine(plainTexts(values));
}

} // namespace tw
