#pragma once

#include "services/documents/fielduse.h"

namespace tw {

/// Reads a `datasource` element. The fields that its keys, filters and other parts refer to are recorded in `use`.
Document::Source sourceFrom(const Element& element, FieldUse& use);
/// The joins, unions, relationships, filters, sets, groups and bins of a `datasource` element.
QList<Document::Definition> definitionsIn(const Element& element);
/// The element's name or, since a data source file may have none, its formatted name.
QString sourceNameOf(const Element& element);

} // namespace tw
