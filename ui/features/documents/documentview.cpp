#include "ui/features/documents/documentview.h"

#include "services/core/error.h"
#include "services/documents/formula.h"
#include "services/documents/parts.h"
#include "ui/features/documents/fieldpane.h"
#include "ui/kit/basics.h"
#include "ui/kit/savefile.h"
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
      m_unused(new QCheckBox(tr("Unused only"))), m_code(codePane("code", tr("Formula or SQL"))),
      m_field(new FieldPane) {
    m_unused->setObjectName("unusedOnly");
    m_unused->hide();
    m_field->hide();
    QPushButton* save = button("exportParts", tr("Export…"));
    m_table->setObjectName("partRows");
    for (const DocumentPart& part : documentParts()) {
        m_tabs->addTab(part.title);
    }
    m_code->setMaximumHeight(140);
    m_code->hide();
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_tabs->setMinimumWidth(200);
    QHBoxLayout* controls = row({m_summary, m_unused, m_filter, save});
    controls->setStretch(0, 1);
    QVBoxLayout* layout = column(this, {m_tabs, panel(controls), m_table, m_code, m_field});
    layout->setSpacing(6);
    layout->setStretch(2, 3);
    layout->setStretch(4, 2);
    connect(m_unused, &QCheckBox::toggled, this, &DocumentView::showPart);
    connect(m_field, &FieldPane::fieldWanted, this, &DocumentView::selectField);
    connect(save, &QPushButton::clicked, this, &DocumentView::askToExport);
    connect(m_tabs, &QTabBar::currentChanged, this, &DocumentView::showPart);
    connect(m_table, &TableView::chosen, this, &DocumentView::showCode);
}

void DocumentView::setDocument(const Document& document) {
    m_document = document;
    m_field->setDocument(document);
    m_summary->setText(summaryOf(document));
    m_table->setEmptyText(tr("The file has none of these."));
    for (int index = 0; index < documentParts().size(); ++index) {
        const DocumentPart& part = documentParts()[index];
        const qsizetype count = part.rows(document).rows.size();
        m_tabs->setTabText(index, count == 0 ? part.title : QString("%1 (%L2)").arg(part.title).arg(count));
        m_tabs->setTabVisible(index, hasPart(document, part));
        if (part.name == (document.isFlow ? u"tables" : u"fields")) {
            m_tabs->setCurrentIndex(index);
        }
    }
    showPart();
}

void DocumentView::showPart() {
    const DocumentPart& part = documentParts()[m_tabs->currentIndex()];
    const bool isFields = part.name == u"fields";
    m_unused->setVisible(isFields && m_document.isWorkbook);
    m_field->setVisible(isFields);
    const Table table = isFields && m_unused->isChecked() ? onlyUnused(part.rows(m_document)) : part.rows(m_document);
    QStringList shown = part.brief;
    shown.removeAll(m_document.isWorkbook ? QString() : "used");
    shown.removeAll(m_document.sources.size() > 1 ? QString() : "source_name");
    m_table->setTable(table, shown);
    m_code->setVisible(!isFields && std::ranges::any_of(
                                        codeKeys, [&table](const QString& key) { return table.keys().contains(key); }));
    m_code->setPlaceholderText(table.keys().contains("formula")
                                   ? tr("Select a calculation to see its formula.")
                                   : tr("Select a row to see its custom SQL or initial SQL."));
    showCode();
}

void DocumentView::selectField(const FieldName& field) {
    m_unused->setChecked(false);
    m_filter->clear();
    m_table->clearSelection();
    for (int row = 0; row < m_table->model()->rowCount(); ++row) {
        if (FieldName{m_table->cell(row, "source").toString(), m_table->cell(row, "name").toString()} == field) {
            m_table->selectRow(row);
        }
    }
    // A set has no row.
    m_field->showField(field);
}

void DocumentView::askToExport() {
    askWhereToSave(this, tr("Contents of the file"), {tr("Excel (*.xlsx)")}, [this](const QString& path) {
        try {
            exportDocument(m_document, path);
            m_summary->setText(tr("Saved %1.").arg(QDir::toNativeSeparators(path)));
        } catch (const Error& error) {
            m_summary->setText(error.message());
        }
    });
}

void DocumentView::showCode() {
    const QModelIndex current = m_table->currentIndex();
    if (!m_field->isHidden()) {
        m_field->showField({m_table->cell(current, "source").toString(), m_table->cell(current, "name").toString()});
        return;
    }
    m_code->clear();
    for (const QString& key : current.isValid() ? codeKeys : QStringList()) {
        if (const QString text = m_table->cell(current, key).toString(); !text.isEmpty()) {
            key == u"formula" ? m_code->setHtml(formulaHtml(text, isDarkTheme())) : m_code->setPlainText(text);
        }
    }
}

} // namespace tw
