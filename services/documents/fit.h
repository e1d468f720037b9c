#pragma once

#include "services/documents/document.h"

namespace tw {

/// Whether another published source has all that a workbook needs of the one that it reads. Tableau binds fields by
/// their internal names, and does not check them when a workbook is published.
struct SourceFit {
    /// How many of the published source's fields the workbook needs.
    qsizetype needed = 0;
    QStringList missing;
    /// Each with both types.
    QStringList retyped;

    /// `contentUrl` is that of `old`, which may be empty if it is not known.
    static SourceFit of(const Document& workbook, const QString& contentUrl, const Document& old,
                        const Document& replacement);

    /// What does not fit, in sentences. Empty if all does.
    QString describe(const QString& replacementName) const;
};

} // namespace tw
