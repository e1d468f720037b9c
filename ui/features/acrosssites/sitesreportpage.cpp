#include "ui/features/acrosssites/sitesreportpage.h"

#include "ui/kit/basics.h"

#include <QPlainTextEdit>

namespace tw {

SitesReportPage::SitesReportPage(OpenSite& site, Actions& actions, Selection& selection, const QString& objectName,
                                 const QString& title, const QList<QWidget*>& controls)
    : m_site(site), m_summary(wrappedLabel({}, "muted")), m_caveat(new Banner),
      m_table(new TableView(title, TableModel::Style::Readable)),
      m_footer(new TableFooter(actions, selection, m_table)) {
    m_footer->addUsualButtons();
    m_footer->findChild<QWidget*>("moreActionsButton")->hide();
    m_table->setObjectName(objectName);
    m_summary->setContentsMargins(12, 0, 12, 6);
    QVBoxLayout* layout =
        column(nullptr, {panel(row(controls + QList<QWidget*>(1, nullptr), {10, 8, 8, controls.isEmpty() ? 0 : 8})),
                         m_summary, m_caveat, m_table, m_footer});
    layout->setStretch(3, 1);
    column(this, {panel(layout, "sheet")});
    setFocusProxy(m_table);
}

void SitesReportPage::showInFull(const QString& key) {
    auto* text = new QPlainTextEdit;
    text->setObjectName("inFull");
    text->setAccessibleName(tr("Details of the selected row"));
    text->setReadOnly(true);
    text->setFixedHeight(8 * fontMetrics().lineSpacing());
    text->hide();
    auto* layout = qobject_cast<QVBoxLayout*>(m_footer->parentWidget()->layout());
    layout->insertWidget(layout->indexOf(m_footer), text);
    connect(m_table, &TableView::chosen, text, [this, text, key] {
        const QList<int> rows = m_table->selectedRowNumbers();
        text->setPlainText(m_table->cell(rows.value(0, -1), key).toString());
        text->setVisible(rows.size() == 1);
    });
}

void SitesReportPage::load(const std::function<Report()>& make) {
    m_summary->setText(tr("Loading…"));
    m_loading = std::make_unique<QObject>();
    m_site.read(
        m_loading.get(), [make](Database&) { return make(); }, [this](const Report& report) { present(report); },
        [this](const Error& error) { present({.caveat = error.message()}); });
}

void SitesReportPage::present(const Report& report) {
    m_summary->setText(forTheWindow(report.summary));
    m_caveat->say(Tone::Warning, report.caveat);
    m_table->setEmptyText({});
    m_table->setCaveat(report.caveat);
    m_table->setTable(report.table, report.brief);
    m_footer->setCount(Tr::tr("%Ln row(s)", nullptr, int(report.table.rows.size())));
}

} // namespace tw
