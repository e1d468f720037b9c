#pragma once

#include "services/streams/record.h"
#include "services/tableau/session.h"

namespace tw {

struct ViewFilter {
    QString field;
    /// One value, commas and all. Repeat the field for several.
    QString value;
};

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

/// Reads the first `what.maxRows` rows into memory.
Task<ViewData> previewViewData(Session* session, ViewExport what, std::stop_token stop);

/// A sentence if the view is, or may be, a dashboard or story; else nothing.
QString oneSheetNote(const Record& view);

/// A name for a file that is valid on every system and cannot lead out of its folder.
QString safeFileName(const QString& name);

} // namespace tw
