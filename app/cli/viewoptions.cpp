#include "app/cli/viewoptions.h"

#include "app/cli/operations.h"
#include "services/core/text.h"

namespace tw::cli {

QList<ViewFilter> filtersOf(const Arguments& arguments) {
    QList<ViewFilter> filters;
    for (const QString& filter : arguments.all("--filter")) {
        if (filter.indexOf('=') < 1) {
            throw Error(Fault::BadInput, Tr::tr("--filter takes FIELD=VALUE, not %1.").arg(inQuotes(filter)));
        }
        if (filter.section('=', 1).trimmed().isEmpty()) {
            throw Error(Fault::BadInput,
                        Tr::tr("--filter %1 has no value, which Tableau would treat as all values. Give a value.")
                            .arg(inQuotes(filter)));
        }
        filters.append({filter.section('=', 0, 0), filter.section('=', 1)});
    }
    return filters;
}

QList<Record> itemsToSave(Context& context, const Arguments& arguments, const Kinds& listedKinds,
                          const QString& namedKind) {
    if (!arguments.has("--items")) {
        return context.findAllCurrent(namedKind, arguments.all("ID"));
    }
    const ListedChoice listed = listedItemsOf(context, arguments, listedKinds);
    listed.fresh.require(Tr::tr("Tabwarden could not check which of the items exist, so nothing was saved."));
    return Inputs().setItems({}, listed.items).items({});
}

QList<Record> viewsOrWorkbooks(Context& context, const Arguments& arguments) {
    return itemsToSave(context, arguments, {Kind::View, Kind::Workbook},
                       arguments.has("--workbooks") ? "workbook" : "view");
}

void showFiles(qint64 done, qint64 total) {
    showProgress(Tr::tr("%L1 of %L2").arg(done).arg(total));
}

} // namespace tw::cli
