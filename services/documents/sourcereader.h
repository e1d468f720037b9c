#pragma once

#include "services/documents/fielduse.h"

namespace tw {

/// From a `datasource` element. What its keys, filters and the rest name goes to `use`.
Document::Source sourceFrom(const Element& element, FieldUse& use);
/// A data source file may have only a formatted name.
/// The joins, unions, relationships, filters, sets, groups and bins of a `datasource` element.
QList<Document::Definition> definitionsIn(const Element& element);
QString sourceNameOf(const Element& element);

} // namespace tw
