#pragma once

#include "services/documents/document.h"
#include "ui/kit/mapview.h"

#include <QSplitter>
#include <QTextBrowser>

namespace tw {

/// One field of a document: its formula, and what it uses and what uses it, as links and as a graph.
class FieldPane : public QSplitter {
    Q_OBJECT
public:
    FieldPane();

    void setDocument(const Document& document);
    /// A name that the document does not have clears the pane.
    void showField(const FieldName& field);

signals:
    /// The user has followed a link, or double-clicked a box.
    void fieldWanted(const tw::FieldName& field);

private:
    qint64 addAsset(const QString& kind, const FieldName& name, const QString& caption, const QString& note);
    QString linksTo(Direction side) const;
    void follow(qint64 asset);

    /// The document's fields, and the sheets and other things that use them.
    AssetMap m_map;

    QHash<std::pair<QString, FieldName>, qint64> m_numbers;
    QHash<qint64, FieldName> m_fields;
    /// The description and the formula of each field.
    QHash<qint64, std::pair<QString, QString>> m_texts;
    QTextBrowser* m_text;
    MapView* m_graph;
};

} // namespace tw
