#pragma once

#include "services/documents/document.h"

namespace tw {

/// What Tableau shows for the internal names of one document.
class Captions {
public:
    explicit Captions(const Document& document);

    /// The caption of a field, set or parameter. A name that the document does not know is returned as it is.
    QString of(const FieldName& field) const { return m_fields.value(field, field.name); }
    QString ofSource(const QString& source) const { return m_sources.value(source, source); }
    /// A formula of that data source as Tableau's editor shows it.
    QString inFormula(const QString& formula, const QString& source) const;

private:
    QHash<FieldName, QString> m_fields;
    QHash<QString, QString> m_sources;
};

} // namespace tw
