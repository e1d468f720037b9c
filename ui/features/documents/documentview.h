#pragma once

#include "services/documents/document.h"
#include "ui/kit/tableview.h"

#include <QCheckBox>
#include <QLabel>
#include <QTabBar>
#include <QTextEdit>

namespace tw {

class FieldPane;

/// A tab for each part of a document, with the SQL or the details of the current row below.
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
    void selectField(const FieldName& field);
    void askToExport();

    Document m_document;
    QLabel* m_summary;
    QTabBar* m_tabs;
    TableView* m_table;
    QLineEdit* m_filter;
    QCheckBox* m_unused;
    QTextEdit* m_code;
    FieldPane* m_field;
};

/// A read-only pane for a formula or a query.
QTextEdit* codePane(const QString& objectName, const QString& accessibleName);

} // namespace tw
