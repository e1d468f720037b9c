#pragma once

#include "services/documents/document.h"
#include "services/documents/element.h"

// Finding the fields that a formula, a shelf or any other text names.
namespace tw {

/// Splits "[a].[b]" into its parts, removing the brackets and unescaping `]]`. Any other text is one part.
QStringList nameParts(QStringView name);
/// The last of the `nameParts`.
QString bareName(QStringView name);

struct FormulaFacts {
    /// Includes every bare word, since it may be a field.
    QList<FieldName> fields;
    bool callsUserFunction = false;
};

/// Ignores comments, strings and dates.
FormulaFacts factsOfFormula(const QString& formula);

enum class Naming {
    Any,        ///< Inside a data source, where a field's name needs no data source before it.
    WithSource, ///< Elsewhere, where a name with no data source before it is just text that somebody typed.
};

/// Adds the fields and instances of fields that the element's own attributes and text name.
void addNamedFields(const Element& element, Naming naming, QList<FieldName>& fields);
/// The fields that the element and all its descendants name.
QList<FieldName> fieldsNamedIn(const Element& element, Naming naming);

} // namespace tw
