#include "ui/features/documents/differenceview.h"

#include "services/documents/formula.h"
#include "ui/features/documents/documentview.h"
#include "ui/kit/basics.h"
#include "ui/kit/theme.h"

#include <QGridLayout>
#include <QTextBlock>

namespace tw {
namespace {

/// Tints the lines that the other text lacks.
void markOwnLines(QTextEdit* pane, const QString& other, Tone tone) {
    const QStringList lines = other.split('\n');
    const QSet<QString> shared(lines.begin(), lines.end());
    QColor tint = toneColour(tone);
    tint.setAlpha(36);
    QList<QTextEdit::ExtraSelection> marks;
    for (QTextBlock line = pane->document()->begin(); line.isValid(); line = line.next()) {
        if (!line.text().isEmpty() && !shared.contains(line.text())) {
            QTextEdit::ExtraSelection& mark = marks.emplace_back(QTextEdit::ExtraSelection{QTextCursor(line), {}});
            mark.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            mark.format.setBackground(tint);
        }
    }
    pane->setExtraSelections(marks);
}

} // namespace

DifferenceView::DifferenceView()
    : m_table(new TableView(tr("Differences"), TableModel::Style::Readable)), m_oldName(plainLabel({}, "muted")),
      m_newName(plainLabel({}, "muted")), m_before(codePane("before", tr("Before"))),
      m_after(codePane("after", tr("After"))), m_caveat(wrappedLabel({}, "muted")) {
    m_table->setObjectName("differences");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(m_table, 0, 0, 1, 2);
    grid->addWidget(m_oldName, 1, 0);
    grid->addWidget(m_newName, 1, 1);
    grid->addWidget(m_before, 2, 0);
    grid->addWidget(m_after, 2, 1);
    grid->addWidget(m_caveat, 3, 0, 1, 2);
    grid->setRowStretch(0, 3);
    grid->setRowStretch(2, 2);
    connect(m_table, &TableView::chosen, this, &DifferenceView::showValues);
}

void DifferenceView::setDifference(const Report& difference, const QString& oldName, const QString& newName) {
    m_oldName->setText(shortened(oldName, 50));
    m_newName->setText(shortened(newName, 50));
    m_table->setEmptyText(difference.summary);
    m_caveat->setText(difference.caveat);
    m_table->setTable(difference.table, {"change", "description"});
    m_table->selectRow(0);
    showValues();
}

void DifferenceView::setWaitingText(const QString& text) {
    setDifference({.summary = text}, {}, {});
}

void DifferenceView::showValues() {
    const auto cell = [this](const char* key) {
        return m_table->currentIndex().isValid() ? m_table->cell(m_table->currentIndex(), key).toString() : QString();
    };
    // A sheet's definition is only a hash.
    const bool hasValues = cell("column") != u"definition";
    for (const auto& [pane, own, other, tone] :
         {std::tuple(m_before, "before", "after", Tone::Bad), std::tuple(m_after, "after", "before", Tone::Good)}) {
        if (cell("column") == u"formula") {
            pane->setHtml(formulaHtml(cell(own), isDarkTheme()));
        } else {
            pane->setPlainText(hasValues ? cell(own) : QString());
        }
        markOwnLines(pane, cell(other), tone);
    }
}

} // namespace tw
