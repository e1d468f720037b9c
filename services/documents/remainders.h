#pragma once

#include "services/documents/document.h"
#include "services/documents/element.h"

#include <QSet>

namespace tw {

/// Notes the XML that no row of a difference compares, so that a difference can name it.
class RemainderReader {
public:
    explicit RemainderReader(QHash<QString, Document::Remainder>* into) : m_into(into) {}

    /// The root of a workbook, or one of its sections, with no content.
    void addStart(const Element& started);
    /// A child of a section that gives no rows.
    void addOfSection(const QString& section, const Element& part);
    void addSource(const Element& source);
    void addParameters(const Element& holder);
    /// A sheet's hash leaves out its dependencies, and a calculation that was typed on a shelf is only there.
    void addShelfCalculation(const FieldName& name, const Element& calculation);

private:
    void add(const QString& key, Document::Remainder remainder);
    void addConnection(const Element& connection, const QString& source, const QString& sourceLabel);

    QHash<QString, Document::Remainder>* m_into;
};

/// A sentence that names the parts in which the two differ and for which the rows do not account. Empty if there are
/// none. `explained` has the part and the source of each row.
QString describeRemainders(const Document& before, const Document& after,
                           const QSet<std::pair<QString, QString>>& explained);

} // namespace tw
