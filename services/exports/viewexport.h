#pragma once

#include "services/cache/database.h"
#include "services/domain/record.h"
#include "services/site/site.h"
#include "services/tableau/session.h"
#include "services/transfer/batch.h"

namespace tw {

struct ViewFilter {
    QString field;
    /// One value, commas and all. Repeat the field for several.
    QString value;
};

enum class ViewFormat { Csv, Pdf, Png, Xlsx };

/// By ViewFormat.
inline const QStringList viewFormatSuffixes{"csv", "pdf", "png", "xlsx"};

struct ViewExport {
    static constexpr int longestMaxAge = 240;

    Record view;
    QList<ViewFilter> filters;
    /// How old a result of Tableau's own cache may be, in minutes.
    std::optional<int> maxAge;
    std::optional<qint64> maxRows;
    /// The server's bytes, in place of guarded cells in a file that Excel reads as UTF-8.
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
    /// What could make the result other than expected, as sentences.
    QStringList notes;
};

/// Streams the view's data to a file that appears only when whole.
Task<ViewData> exportViewData(Session* session, ViewExport what, QString path, std::stop_token stop);

/// Saves the view at `path`, in the format that `what` asks for.
Task<SavedFile> exportView(Session* session, ViewExport what, QString path, std::stop_token stop);
/// Each view to a file of its own in the folder.
Task<Report> exportViews(Session* session, ViewExport what, QList<Record> views, QString folder, OnProgress onProgress,
                         std::stop_token stop);
/// The views among the items, and those that the workbooks among them have on the server, by path. Throws
/// Fault::NotCurrent if that cannot be asked.
Task<QList<Record>> readViewsAmong(Site* site, QList<Record> items, std::stop_token stop);
/// Reads the first `what.maxRows` rows into memory.
Task<ViewData> previewViewData(Session* session, ViewExport what, std::stop_token stop);

/// A sentence if the view is, or may be, a dashboard or story; else nothing.
QString oneSheetNote(const Record& view);

} // namespace tw
