#pragma once

#include "services/documents/document.h"
#include "services/documents/element.h"

// Finding the fields that a formula, a shelf or any other text names.
namespace tw {

/// The parts of "[a].[b]", without brackets and with `]]` undone. Other text is one part.
QStringList nameParts(QStringView name);
/// The last of those.
QString bareName(QStringView name);

struct FormulaFacts {
    /// Any bare word is among them, since it may be a field.
    QList<FieldName> fields;
    bool callsUserFunction = false;
};

/// Comments, strings and dates name nothing.
FormulaFacts factsOfFormula(const QString& formula);

enum class Naming {
    Any,        ///< Inside a source, where a name needs no source.
    WithSource, ///< Elsewhere, where a name without one is somebody's text.
};

/// Adds the fields and instances of fields that the element's own attributes and text name.
void addNamedFields(const Element& element, Naming naming, QList<FieldName>& fields);
/// The same for all below it too.
QList<FieldName> fieldsNamedIn(const Element& element, Naming naming);

} // namespace tw
