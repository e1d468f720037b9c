#pragma once

#include "services/documents/document.h"
#include "ui/kit/tableview.h"

#include <QLabel>
#include <QTabBar>
#include <QTextEdit>

namespace tw {

/// A tab for each part of a document, with the formula or SQL of the current row below.
class DocumentView : public QWidget {
    Q_OBJECT
public:
    DocumentView();

    void setDocument(const Document& document);
    /// Shows a message, such as progress or an error, in place of the document.
    void setWaitingText(const QString& text) { m_table->setEmptyText(text); }

private:
    void showPart();
    void showCode();

    Document m_document;
    QLabel* m_summary;
    QTabBar* m_tabs;
    TableView* m_table;
    QLineEdit* m_filter;
    QTextEdit* m_code;
};

/// A read-only pane for a formula or a query.
QTextEdit* codePane(const QString& objectName, const QString& accessibleName);

} // namespace tw
