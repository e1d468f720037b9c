#pragma once

#include "services/documents/document.h"

// Checks whether a new version of a workbook or data source keeps the row-level security of the old one.
namespace tw {

/// A document, together with the documents of those of its published data sources that were needed.
struct ConnectedDocument {
    Document document;
    /// The published data sources, by content URL.
    QHash<QString, Document> published;
};

struct SourcePair {
    Document::Source before;
    Document::Source after;
};

/// Pairs each data source with its successor: the one with the same name or, failing that, each data source that is
/// new.
QList<SourcePair> pairSources(const Document& before, const Document& after);

/// The captions of the user filters that restrict rows in `before` but not in `after`. A filter still applies if one
/// with the same name or formula applies, in the document or in the published data source, and keeps the same members.
QStringList userFiltersLost(const ConnectedDocument& before, const ConnectedDocument& after);

} // namespace tw
