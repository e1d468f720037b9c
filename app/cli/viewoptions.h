#pragma once

#include "app/cli/context.h"
#include "services/exports/viewrequest.h"

// What the commands that save views and files have in common.
namespace tw::cli {

inline const CliParameter viewFilter{
    "--filter", "Filter the view by one value, which may contain commas; repeat the option for more values",
    CliParameter::Takes::Many, "FIELD=VALUE"};

QList<ViewFilter> filtersOf(const Arguments& arguments);
/// Those of --items that are of these kinds, or else those that ID names.
QList<Record> itemsToSave(Context& context, const Arguments& arguments, const Kinds& listedKinds,
                          const QString& namedKind);
/// The views and workbooks of --items, or else the views, or with --workbooks the workbooks, that ID names.
QList<Record> viewsOrWorkbooks(Context& context, const Arguments& arguments);
void showFiles(qint64 done, qint64 total);

} // namespace tw::cli
