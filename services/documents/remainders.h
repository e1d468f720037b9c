#pragma once

#include "services/documents/document.h"
#include "services/documents/element.h"

#include <QSet>

namespace tw {

/// Hashes the XML that `differenceOf` has no rows for, so that it can still say which parts differ.
class RemainderReader {
public:
    explicit RemainderReader(QHash<QString, Document::Remainder>* into) : m_into(into) {}

    /// Adds the attributes of a workbook's root element, or of one of its sections.
    void addStart(const Element& started);
    /// Adds a child of a section that gets no rows.
    void addOfSection(const QString& section, const Element& part);
    void addSource(const Element& source);
    void addParameters(const Element& holder);
    /// A calculation that was typed on a shelf appears only in the sheet's dependencies, which the sheet's hash leaves
    /// out.
    void addShelfCalculation(const FieldName& name, const Element& calculation);

private:
    void add(const QString& key, Document::Remainder remainder);
    void addConnection(const Element& connection, const QString& source, const QString& sourceLabel);

    QHash<QString, Document::Remainder>* m_into;
};

/// A sentence that names the parts in which the two documents differ without a row to explain it. Empty if there are
/// none. `explained` has the part and the data source of each row.
QString describeRemainders(const Document& before, const Document& after,
                           const QSet<std::pair<QString, QString>>& explained);

} // namespace tw
