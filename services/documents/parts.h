#pragma once

#include "services/documents/document.h"
#include "services/domain/report.h"

// One aspect of a document, such as its fields or its connections, as a table.
namespace tw {

struct DocumentPart {
    /// The name that the command line takes.
    QString name;
    QString title;
    /// The keys of the columns that are shown by default.
    QStringList brief;
    Table (*rows)(const Document&);
    /// The column that, together with `source`, matches a row with its counterpart in another document. Empty for a
    /// part whose rows are not compared.
    QString identity;
};

const QList<DocumentPart>& documentParts();
/// Whether that sort of file has the part at all.
bool hasPart(const Document& document, const DocumentPart& part);
/// Throws Fault::BadInput for an unknown name, listing the valid ones.
const DocumentPart& documentPart(const QString& name);

/// Keeps the rows of the part "fields" that are known to be unused.
Table onlyUnused(Table fields);
/// Saves an xlsx file with a tab for each part.
void exportDocument(const Document& document, const QString& path);

/// "2 data sources, 48 fields (12 unused), 6 sheets."
QString summaryOf(const Document& document);

} // namespace tw
