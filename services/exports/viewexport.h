#pragma once

#include "services/exports/viewdata.h"
#include "services/transfer/batch.h"

// Saving one view.

namespace tw {

/// Saves the view at `path`, in the format that `what` asks for. The file appears only once it is complete.
Task<SavedFile> exportView(Site* site, ViewExport what, QString path, std::stop_token stop);
/// For a PDF, picture or crosstab. It does not check the filters.
Task<SavedFile> savePictureOfView(Site* site, ViewExport what, QString path, std::stop_token stop);
/// Puts the sheet's file in its place, unless the sheet failed or Tableau ignored a filter on it.
SavedFile keepSheet(const ViewExport& what, const ViewData& data, const SheetData& sheet);
/// Reads the view's data only to learn whether the filters apply, since a picture cannot show that. Throws if they do
/// not.
Task<ViewData> checkFiltersOnData(Site* site, ViewExport what, SheetTarget target, std::stop_token stop);

/// The views among the items, plus the views that the workbooks among them now have on the server, sorted by path. A
/// workbook that has been deleted stays in the list, and its export fails. Throws Fault::NotCurrent if the server
/// cannot be asked.
Task<QList<Record>> readViewsAmong(Site* site, QList<Record> items, std::stop_token stop);

struct ViewPreview {
    /// The first rows of the first view.
    Table table;
    /// For each column of any of the views, some of its values.
    QMap<QString, QStringList> values;
    /// Sentences that explain why the rows may not be what the user expects.
    QStringList notes;
};
/// Reads the beginning of each view's data, and keeps `rows` rows of the first.
Task<ViewPreview> previewViews(Site* site, ViewExport what, QList<Record> views, qsizetype rows, std::stop_token stop);

} // namespace tw
