#pragma once

#include "services/documents/document.h"
#include "services/domain/report.h"

// A document as tables.
namespace tw {

struct DocumentPart {
    /// As the command line takes it.
    QString name;
    QString title;
    /// Its columns for a person.
    QStringList brief;
    Table (*rows)(const Document&);
    /// The column by which, with the source, a row is matched in another document.
    QString identity;
};

const QList<DocumentPart>& documentParts();
/// Throws Fault::BadInput, naming those that exist.
const DocumentPart& documentPart(const QString& name);

/// "2 data sources, 48 fields (12 unused), 6 sheets."
QString summaryOf(const Document& document);

} // namespace tw
