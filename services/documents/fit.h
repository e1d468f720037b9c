#pragma once

#include "services/documents/document.h"

namespace tw {

/// Whether another published source has all that a workbook needs of the one that it reads. Tableau binds fields by
/// their internal names, and does not check them when a workbook is published.
struct SourceFit {
    QStringList missing;
    /// Each with both types.
    QStringList retyped;

    /// `contentUrl` is that of `old`, which may be empty if it is not known.
    static SourceFit of(const Document& workbook, const QString& contentUrl, const Document& old,
                        const Document& replacement);

    /// What does not fit, in sentences. Empty if all does.
    QString describe(const QString& replacementName) const;
};

/// The captions of the fields and sets that the first data source has, and that the second lacks or has with another
/// type.
QStringList fieldsLostOrRetyped(const Document& before, const Document& after);

} // namespace tw
