#include "services/lineage/catalogue.h"

#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/documents/formula.h"
#include "services/formats/htmlpage.h"
#include "services/lineage/lookup.h"

namespace tw {
namespace {

/// Sentences that say whether other calculations share this one's name or formula. Empty if none does.
QString flagsOf(const Record& calculation) {
    const qint64 names = calculation.value(field::otherNames).toLongLong();
    const qint64 formulas = calculation.value(field::otherFormulas).toLongLong();
    return joinSentences({formulas > 0 ? Tr::tr("Same name, %Ln other formula(s).", nullptr, int(formulas)) : QString(),
                          names > 0 ? Tr::tr("Same formula, %Ln other name(s).", nullptr, int(names)) : QString()});
}

} // namespace

qint64 exportCatalogue(Database& database, const Query& query, const QString& path) {
    const QList<RowKey> keys = selectKeys(database, query);
    const QString age = Tr::tr("%Ln calculation(s), as synced at %1.", nullptr, int(keys.size()))
                            .arg(coverageOf(database, query.streams).syncedAt);
    HtmlPage page(path, Tr::tr("Calculations"), joinSentences({age, lineageReport(database, true).caveat}));
    page.startTable({Tr::tr("Name"), Tr::tr("Data source"), Tr::tr("Workbook"), Tr::tr("Flag"), Tr::tr("Formula")});
    forEachRecord(database, keys, [&page](const Record& each) {
        page.addRow({each.name(), each[field::datasource], each[field::workbook], flagsOf(each)},
                    formulaHtml(each[field::formula], false));
    });
    page.commit();
    return keys.size();
}

} // namespace tw
