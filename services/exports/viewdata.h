#pragma once

#include "services/exports/sheetreader.h"
#include "services/formats/multipart.h"

// Reading the data of a view, with one sheet or with all.

namespace tw {

struct ViewData {
    /// Never empty.
    QList<SheetData> sheets;
    /// Tableau gave every sheet. Otherwise it gave one, which for a dashboard may be one of several.
    bool hasAllSheets = false;
};

/// Reads the data and checks that it is whole and, if `what` says so, that its filters applied. The caller commits the
/// files that it wants to keep.
Task<ViewData> readViewData(Site* site, ViewExport what, SheetTarget target, std::stop_token stop);
/// Reads every sheet that the site can give, as Tableau sends it, into files in a folder of Tabwarden's own. Their
/// names begin with `prefix`.
Task<ViewData> spoolViewData(Site* site, ViewExport what, QString prefix, std::stop_token stop);

/// A warning that only one sheet's data is exported, if the view is or may be a dashboard or story. Otherwise empty.
QString oneSheetNote(const Record& view);

/// Receives a reply to the request for every sheet.
class AllSheetsSink : public Sink {
public:
    AllSheetsSink(ViewExport what, SheetTarget target) : m_what(std::move(what)), m_target(std::move(target)) {}

    void restart() override;
    bool take(const QByteArray& bytes) override;
    /// Throws Fault::Malformed if the reply was not whole.
    QList<SheetData> finish();

private:
    void endSheet();

    ViewExport m_what;
    SheetTarget m_target;
    std::optional<MultipartReader> m_parts;
    /// Unset in a part that has failed.
    std::optional<SheetReader> m_sheet;
    QList<SheetData> m_sheets;
};

} // namespace tw
