#include "ui/features/acrosssites/sitesreportpage.h"

#include "ui/kit/basics.h"

namespace tw {

SitesReportPage::SitesReportPage(OpenSite& site, const QString& objectName, const QString& title,
                                 const QList<QWidget*>& controls)
    : m_site(site), m_summary(wrappedLabel({}, "muted")), m_caveat(new Banner),
      m_table(new TableView(title, TableModel::Style::Readable)) {
    m_table->setObjectName(objectName);
    m_summary->setContentsMargins(12, 0, 12, 6);
    QVBoxLayout* layout = column(nullptr, {panel(row(controls, {10, 8, 8, 8})), m_summary, m_caveat, m_table});
    layout->setStretch(3, 1);
    column(this, {panel(layout, "sheet")});
    setFocusProxy(m_table);
}

void SitesReportPage::load(const std::function<Report()>& make) {
    m_summary->setText(tr("Working it out…"));
    m_loading = std::make_unique<QObject>();
    m_site.read(
        m_loading.get(), [make](Database&) { return make(); }, [this](const Report& report) { present(report); },
        [this](const Error& error) { present({.caveat = error.message()}); });
}

void SitesReportPage::present(const Report& report) {
    m_summary->setText(report.summary);
    m_caveat->say(Tone::Warning, report.caveat);
    m_table->setEmptyText({});
    m_table->setCaveat(report.caveat);
    m_table->setTable(report.table, report.brief);
}

} // namespace tw
