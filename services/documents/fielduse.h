#pragma once

#include "services/documents/document.h"
#include "services/documents/element.h"

#include <QSet>

namespace tw {

/// Collects the references to fields while a document is read, and then works out how each field is used.
class FieldUse {
public:
    /// Why something refers to a field.
    enum class Purpose { Mention, Need, SheetFilter, SourceFilter };

    /// Records references. Names that have no data source are taken to belong to `source`.
    void note(const QList<FieldName>& names, const QString& source, Purpose purpose);
    /// Records that `user`, of this kind, names these fields directly.
    void noteDirect(const QList<FieldName>& names, const QString& source, const QString& userKind,
                    const FieldName& user);
    /// Records the field instances, such as "sum:Sales:qk", that a data source or a list of dependencies declares.
    void addInstances(const Element& holder, const QString& source);
    /// Records a calculation that was typed on a shelf, and so belongs to no data source.
    void addShelfCalculation(const FieldName& name, const Element& calculation);

    /// Sets `use` and `applied` on the document's fields, fills in its `uses`, and leaves only real fields in each list
    /// of names.
    void resolve(Document& document);

private:
    struct DirectNames {
        QList<FieldName> names;
        QString source;
        QString userKind;
        FieldName user;
    };

    void resolveDirectUses(Document& document, const QHash<FieldName, Document::Field*>& fields);

    /// The real fields that these names stand for, without duplicates.
    QList<FieldName> fieldsBehind(QList<FieldName> names, const QString& source,
                                  const QHash<FieldName, Document::Field*>& fields);

    QMap<Purpose, QSet<FieldName>> m_noted;
    /// What instances and shelf calculations stand for.
    QHash<FieldName, QSet<FieldName>> m_standIns;
    /// The field or shelf calculation that each instance is made from.
    QHash<FieldName, FieldName> m_instances;
    QList<DirectNames> m_direct;
    qsizetype m_followed = 0;
};

/// Returns these fields, and all that they depend on through formulas, bins, groups and sets.
QSet<FieldName> withAllNeeded(const Document& document, QList<FieldName> names);

} // namespace tw
