#pragma once

#include "services/documents/document.h"
#include "services/documents/element.h"

// Puts the joins and filters of a document into words.
namespace tw {

/// The joins and relationships of a `datasource` element, whose name is `source`.
QList<Document::Join> joinsIn(const Element& element, const QString& source);
/// Reads a `filter` element. Its field may still be an instance, and is in `source` unless it names its own.
Document::Filter filterFrom(const Element& element, const QString& source, const QString& sheet);

} // namespace tw
