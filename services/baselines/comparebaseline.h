#pragma once

#include "services/baselines/baselinestore.h"
#include "services/baselines/sheetdifference.h"
#include "services/transfer/batch.h"

// Reading a baseline's views again, and saying what has become of each.

namespace tw {

struct ViewVerdict {
    enum class Kind { Same, Different, Emptied, Broken, Gone, Unproven };

    /// On the site that was asked, if it has the view.
    QString id;
    QString name;
    Kind kind = Kind::Unproven;
    std::optional<qint64> rowsBefore;
    std::optional<qint64> rowsAfter;
    QString detail;
    /// Each with its sheet's name.
    QList<std::pair<QString, CellDifference>> cells;

    bool hasChanged() const { return kind != Kind::Same && kind != Kind::Unproven; }
};

struct BaselineComparison {
    ViewBaseline baseline;
    CompareRules rules;
    QString comparedAt;
    QString comparedBy;
    QString site;
    QList<ViewVerdict> views;
    /// The columns that were to be ignored, and that no view has.
    QStringList unseenIgnored;

    /// The names of the views that are different, emptied, broken or gone.
    QStringList changedViews() const;
    bool hasUnproven() const;
    /// kind, id, name, verdict, rows_before, rows_after and detail.
    Report report() const;
    /// id, sheet, key, column, before and after.
    Report cellsReport() const;
    /// Writes one HTML page with how the comparison was made, the verdicts and the cells.
    void writeEvidence(const QString& path) const;
};

struct CompareWish {
    ViewBaseline baseline;
    CompareRules rules;
    /// The baseline is another site's, so its views are found by their paths.
    bool isOfOtherSite = false;
    /// When the site was last changed, if that was after the baseline was taken.
    QString changedAt;
};

/// Tableau keeps a result for at least a minute, so this first waits until both the baseline and the change are older
/// than TABWARDEN_VIEW_CACHE_WAIT seconds, which is 61 unless it is set.
Task<BaselineComparison> compareBaseline(Site* site, CompareWish wish, OnProgress onProgress, std::stop_token stop);

} // namespace tw
