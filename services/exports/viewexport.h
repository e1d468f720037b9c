#pragma once

#include "services/cache/database.h"
#include "services/domain/record.h"
#include "services/site/site.h"
#include "services/tableau/session.h"
#include "services/transfer/batch.h"

namespace tw {

struct ViewFilter {
    QString field;
    /// A single value, which may contain commas. For several values, repeat the field.
    QString value;
};

enum class ViewFormat { Csv, Pdf, Png, Xlsx };

/// File extensions, indexed by ViewFormat.
inline const QStringList viewFormatSuffixes{"csv", "pdf", "png", "xlsx"};

struct ViewExport {
    static constexpr int longestMaxAge = 240;

    Record view;
    QList<ViewFilter> filters;
    /// The maximum age, in minutes, of a result from Tableau's own cache.
    std::optional<int> maxAge;
    std::optional<qint64> maxRows;
    /// Saves the server's bytes unchanged. Otherwise cells are guarded against formulas, and the file is marked as
    /// UTF-8 for Excel.
    bool raw = false;
    std::function<void(qint64 rows)> onProgress;
    ViewFormat format = ViewFormat::Csv;
    /// Nothing is saved if the data shows that Tableau has ignored a filter.
    bool checksFilters = true;
};

struct ViewData {
    qint64 rowCount = 0; ///< Without the header.
    bool truncated = false;
    QStringList header;
    QList<QStringList> rows; ///< Only for a preview.
    /// Sentences that explain why the result may not be what the user expects.
    QStringList notes;
};

/// Streams the view's data to a file, which appears only once it is complete.
Task<ViewData> exportViewData(Session* session, ViewExport what, QString path, std::stop_token stop);

/// Saves the view at `path`, in the format that `what` asks for.
Task<SavedFile> exportView(Session* session, ViewExport what, QString path, std::stop_token stop);
/// Exports each view to a file of its own in the folder.
Task<Report> exportViews(Session* session, ViewExport what, QList<Record> views, QString folder, OnProgress onProgress,
                         std::stop_token stop);
/// The views among the items, plus the views that the workbooks among them now have on the server, sorted by path.
/// Throws Fault::NotCurrent if the server cannot be asked.
Task<QList<Record>> readViewsAmong(Site* site, QList<Record> items, std::stop_token stop);
/// Reads the first `what.maxRows` rows into memory.
Task<ViewData> previewViewData(Session* session, ViewExport what, std::stop_token stop);

/// A warning that only one sheet's data is exported, if the view is or may be a dashboard or story. Otherwise empty.
QString oneSheetNote(const Record& view);

} // namespace tw
