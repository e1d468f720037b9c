#pragma once

#include "services/documents/document.h"
#include "services/documents/element.h"

#include <QSet>

namespace tw {

/// Gathers what names a field while a document is read, and then works out what each field is needed for.
class FieldUse {
public:
    /// Why something names a field.
    enum class Purpose { Mention, Need, SheetFilter, SourceFilter };

    /// `source` is that of the names that have none.
    void note(const QList<FieldName>& names, const QString& source, Purpose purpose);
    /// Learns the instances that a source or a list of dependencies declares, such as "sum:Sales:qk".
    void addInstances(const Element& holder, const QString& source);
    /// For a calculation that was typed on a shelf, and so is in no source.
    void addShelfCalculation(const FieldName& name, const Element& calculation);

    /// Sets `use` and `applied`, and leaves only real fields in each list of names.
    void resolve(Document& document);

private:
    /// The fields behind these names, each once.
    QList<FieldName> fieldsBehind(QList<FieldName> names, const QString& source,
                                  const QHash<FieldName, Document::Field*>& fields);

    QMap<Purpose, QSet<FieldName>> m_noted;
    /// What instances and shelf calculations stand for.
    QHash<FieldName, QSet<FieldName>> m_standIns;
    qsizetype m_followed = 0;
};

/// These, and all that they need through formulas, bins, groups and sets.
QSet<FieldName> withAllNeeded(const Document& document, QList<FieldName> names);

} // namespace tw
