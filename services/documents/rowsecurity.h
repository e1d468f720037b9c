#pragma once

#include "services/documents/document.h"

// Whether one version of a workbook or data source restricts its rows by user as another does.
namespace tw {

/// A document, with those of the published sources that it reads as far as they were needed.
struct ConnectedDocument {
    Document document;
    /// By content URL.
    QHash<QString, Document> published;
};

struct SourcePair {
    Document::Source before;
    Document::Source after;
};

/// Each source with the one that takes its place: its namesake or, failing that, each source that is new.
QList<SourcePair> pairSources(const Document& before, const Document& after);

/// The captions of the user filters that restrict rows before, and not afterwards. A filter still applies if one with
/// its name or its formula does, in the document or in the published source, and keeps the same members.
QStringList userFiltersLost(const ConnectedDocument& before, const ConnectedDocument& after);

} // namespace tw
