#include "ui/features/documents/documentview.h"

#include "services/documents/formula.h"
#include "services/documents/parts.h"
#include "ui/kit/basics.h"
#include "ui/kit/theme.h"

#include <QFontDatabase>

namespace tw {
namespace {

const QStringList codeKeys{"formula", "sql", "initial_sql"};

} // namespace

QTextEdit* codePane(const QString& objectName, const QString& accessibleName) {
    auto* pane = new QTextEdit;
    pane->setObjectName(objectName);
    pane->setAccessibleName(accessibleName);
    pane->setReadOnly(true);
    pane->setTabChangesFocus(true);
    pane->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    return pane;
}

DocumentView::DocumentView()
    : m_summary(plainLabel({}, "muted")), m_tabs(tabBar("parts", tr("Parts of the file"))),
      m_table(new TableView(tr("Contents of the file"), TableModel::Style::Readable)), m_filter(m_table->makeFilter()),
      m_code(codePane("code", tr("Formula or SQL"))) {
    m_table->setObjectName("partRows");
    for (const DocumentPart& part : documentParts()) {
        m_tabs->addTab(part.title);
    }
    m_code->setMaximumHeight(140);
    m_code->hide();
    QVBoxLayout* layout = column(this, {m_tabs, panel(row({m_summary, nullptr, m_filter})), m_table, m_code});
    layout->setSpacing(6);
    layout->setStretch(2, 1);
    connect(m_tabs, &QTabBar::currentChanged, this, &DocumentView::showPart);
    connect(m_table, &TableView::chosen, this, &DocumentView::showCode);
}

void DocumentView::setDocument(const Document& document) {
    m_document = document;
    m_summary->setText(summaryOf(document));
    m_table->setEmptyText(tr("The file has none of these."));
    for (int index = 0; index < documentParts().size(); ++index) {
        const DocumentPart& part = documentParts()[index];
        m_tabs->setTabText(index, QString("%1 (%L2)").arg(part.title).arg(part.rows(document).rows.size()));
        if (part.name == u"fields") {
            m_tabs->setCurrentIndex(index);
        }
    }
    showPart();
}

void DocumentView::showPart() {
    const DocumentPart& part = documentParts()[m_tabs->currentIndex()];
    const Table table = part.rows(m_document);
    QStringList shown = part.brief;
    shown.removeAll(m_document.isWorkbook ? QString() : "used");
    shown.removeAll(m_document.sources.size() > 1 ? QString() : "source_name");
    m_table->setTable(table, shown);
    m_code->setVisible(
        std::ranges::any_of(codeKeys, [&table](const QString& key) { return table.keys().contains(key); }));
    m_code->setPlaceholderText(table.keys().contains("formula")
                                   ? tr("Select a calculation to see its formula.")
                                   : tr("Select a row to see its custom SQL or initial SQL."));
    showCode();
}

void DocumentView::showCode() {
    m_code->clear();
    for (const QString& key : m_table->currentIndex().isValid() ? codeKeys : QStringList()) {
        if (const QString text = m_table->cell(m_table->currentIndex(), key).toString(); !text.isEmpty()) {
            key == u"formula" ? m_code->setHtml(formulaHtml(text, isDarkTheme())) : m_code->setPlainText(text);
        }
    }
}

} // namespace tw
