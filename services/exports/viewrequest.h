#pragma once

#include "services/domain/codec.h"
#include "services/domain/record.h"
#include "services/site/site.h"

// Asking Tableau to render a view.

namespace tw {

struct ViewFilter {
    QString field;
    /// A single value, which may contain commas. For several values, repeat the field.
    QString value;

    void code(Codec& codec);
    bool operator==(const ViewFilter&) const = default;
};

/// The record stores these numbers.
enum class ViewFormat { Csv, Pdf, Png, Xlsx, Json };

/// File extensions, indexed by ViewFormat.
inline const QStringList viewFormatSuffixes{"csv", "pdf", "png", "xlsx", "json"};

struct ViewExport {
    static constexpr int longestMaxAge = 240;

    Record view;
    QList<ViewFilter> filters;
    /// The maximum age, in minutes, of a result from Tableau's own cache.
    std::optional<int> maxAge;
    std::optional<qint64> maxRows;
    /// Saves the server's bytes unchanged. Otherwise cells are guarded against formulas.
    bool raw = false;
    std::function<void(qint64 rows)> onProgress;
    ViewFormat format = ViewFormat::Csv;
    /// Nothing is saved if the data shows that Tableau has ignored a filter.
    bool checksFilters = true;
    /// Asks for every sheet of a dashboard, where the site can give them.
    bool allSheets = false;
    /// Marks a CSV file as UTF-8 for Excel, unless it is raw.
    bool hasByteOrderMark = true;

    bool isData() const { return format == ViewFormat::Csv || format == ViewFormat::Json; }
};

Request requestFor(const ViewExport& what);

/// Tableau Cloud allows one user this many requests for views in an hour.
constexpr int cloudExportsPerHour = 600;

struct ExportTurn {
    Record view;
    QString userId;
    /// The view's count before the export, if this export is to show whether the site counts exports as visits.
    std::optional<qint64> countBefore;
};

/// Call this before each such request. On Cloud it waits until the hour's budget, which all processes with this cache
/// share, allows another. Then it notes the export, so that the workbook does not look used.
Task<ExportTurn> takeTurnToExport(Site* site, Record view, std::stop_token stop);
/// Call this after the request. `answers` is how often Tableau began to send the view, which is more than once if a
/// reply broke off.
Task<> endTurn(Site* site, ExportTurn turn, int answers, std::stop_token stop);

} // namespace tw
