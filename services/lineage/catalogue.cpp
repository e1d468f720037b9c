#include "services/lineage/catalogue.h"

#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/formats/htmlpage.h"
#include "services/lineage/formula.h"
#include "services/lineage/lookup.h"

namespace tw {

qint64 exportCatalogue(Database& database, const Query& query, const QString& path) {
    const QList<RowKey> keys = selectKeys(database, query);
    const QString age = Tr::tr("%1, as synced at %2.")
                            .arg(countOf(keys.size(), Tr::tr("calculation"), Tr::tr("calculations")),
                                 coverageOf(database, query.streams).syncedAt);
    HtmlPage page(path, Tr::tr("Calculations"), joinSentences({age, lineageReport(database, true).caveat}));
    page.startTable({Tr::tr("Name"), Tr::tr("Data source"), Tr::tr("Workbook"), Tr::tr("Flag"), Tr::tr("Formula")});
    for (const RowKey& key : keys) {
        const Record each = recordAt(database, key);
        page.addRow({each.name(), each[field::datasource], each[field::workbook], flagsOf(each)},
                    formulaHtml(each[field::formula], false));
    }
    page.commit();
    return keys.size();
}

QString flagsOf(const Record& calculation) {
    const qint64 names = calculation.value(field::otherNames).toLongLong();
    const qint64 formulas = calculation.value(field::otherFormulas).toLongLong();
    return joinSentences(
        {formulas > 0
             ? Tr::tr("Same name, %1.").arg(countOf(formulas, Tr::tr("other formula"), Tr::tr("other formulas")))
             : QString(),
         names > 0 ? Tr::tr("Same formula, %1.").arg(countOf(names, Tr::tr("other name"), Tr::tr("other names")))
                   : QString()});
}

} // namespace tw
