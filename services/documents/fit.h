#pragma once

#include "services/documents/document.h"

namespace tw {

/// Whether a replacement data source has every field that a workbook needs from its current one. Tableau binds fields
/// by their internal names, and does not check them when a workbook is published.
struct SourceFit {
    QStringList missing;
    /// The fields whose type differs, each with its old and new type.
    QStringList retyped;

    /// `contentUrl` identifies the current data source. `old` is its document, which may be empty if it is not known.
    static SourceFit of(const Document& workbook, const QString& contentUrl, const Document& old,
                        const Document& replacement);

    /// Sentences about the missing and retyped fields. Empty if there are none.
    QString describe(const QString& replacementName) const;
};

/// The captions of the fields and sets that the first data source has, and that the second lacks or has with another
/// type.
QStringList fieldsLostOrRetyped(const Document& before, const Document& after);

} // namespace tw
