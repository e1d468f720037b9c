#include "services/lineage/catalogue.h"

#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/lineage/formula.h"
#include "services/lineage/lookup.h"

namespace tw {
namespace {

const char* const head = R"(<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 14px system-ui, sans-serif; color: #1c2230; margin: 2em }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .5em; border-bottom: 1px solid #e3e6ec }
small { color: #9a5b00 }
</style>
)";

} // namespace

qint64 exportCatalogue(Database& database, const Query& query, const QString& path) {
    const QList<RowKey> keys = selectKeys(database, query);
    const QString age = Tr::tr("%1, as synced at %2.")
                            .arg(countOf(keys.size(), Tr::tr("calculation"), Tr::tr("calculations")),
                                 coverageOf(database, query.streams).syncedAt);
    WholeFile file(path);
    file.write(head);
    file.write(QString("<title>%1</title>\n<h1>%1</h1>\n<p>%2</p>\n<table>\n<tr><th>%3<th>%4<th>%5<th>%6\n")
                   .arg(Tr::tr("Calculations"),
                        joinSentences({age, lineageReport(database, true).caveat}).toHtmlEscaped(), Tr::tr("Name"),
                        Tr::tr("Data source"), Tr::tr("Workbook"), Tr::tr("Formula"))
                   .toUtf8());
    for (const RowKey& key : keys) {
        const Record each = recordAt(database, key);
        file.write(QString("<tr><td><b>%1</b><br><small>%2</small><td>%3<td>%4<td>%5\n")
                       .arg(each.name().toHtmlEscaped(), flagsOf(each), each.text("datasource").toHtmlEscaped(),
                            each.text("workbook").toHtmlEscaped(), formulaHtml(each.text("formula"), false))
                       .toUtf8());
    }
    file.write("</table>\n");
    file.commit();
    return keys.size();
}

QString flagsOf(const Record& calculation) {
    const qint64 names = calculation.value("other_names").toLongLong();
    const qint64 formulas = calculation.value("other_formulas").toLongLong();
    return joinSentences(
        {formulas > 0
             ? Tr::tr("Same name, %1.").arg(countOf(formulas, Tr::tr("other formula"), Tr::tr("other formulas")))
             : QString(),
         names > 0 ? Tr::tr("Same formula, %1.").arg(countOf(names, Tr::tr("other name"), Tr::tr("other names")))
                   : QString()});
}

} // namespace tw
