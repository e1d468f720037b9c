#pragma once

#include "services/exports/sheetfile.h"
#include "services/exports/viewdata.h"

// A view's data, for a person to sort, search and filter without asking Tableau again.

namespace tw {

struct BrowsedSheet {
    static constexpr qsizetype mostValues = 60;

    QString name;
    /// Why Tableau could not give this sheet. Empty if it did.
    QString failure;
    SheetFile file;
    /// For each column, up to `mostValues` of its values, and one more if it has more.
    QList<QStringList> values;
};

struct BrowsedView {
    QList<BrowsedSheet> sheets;
    /// A warning if this may be only one of a dashboard's sheets.
    QString note;
};

/// Reads every sheet that the site can give into files whose names begin with `prefix`.
Task<BrowsedView> browseView(Site* site, Record view, QString prefix, std::stop_token stop);

struct RowChoice {
    /// A part of any cell, in any letter case.
    QString search;
    /// Those of a field that the sheet lacks are passed over.
    QList<ViewFilter> filters;
    /// -1 for Tableau's order.
    qsizetype sortColumn = -1;
    bool descending = false;
};

/// The numbers of the chosen rows, in their order. Numbers sort by their value, and before any text.
QList<qint64> chooseRows(const SheetFile& sheet, const RowChoice& choice, const std::stop_token& stop);

} // namespace tw
