#include "ui/features/access/reviewspage.h"

#include "services/reviews/sheets.h"
#include "ui/features/access/reviewforms.h"
#include "ui/kit/basics.h"

namespace tw {

ReviewsPage::ReviewsPage(OpenSite& site, Tables& tables, const ReviewMailer& mail)
    : m_site(site), m_reviews(tables.report(tr("Reviews"), ReportView::Size::Compact)),
      m_lines(tables.report(tr("Lines of the review"))),
      m_people(tables.report(tr("People"), ReportView::Size::Compact)),
      m_reviewer(lineEdit("reviewer", tr("Your name"))), m_note(lineEdit("note", tr("Note (optional)"))) {
    m_reviews->table().setObjectName("reviews");
    m_reviews->table().setSelectionMode(QAbstractItemView::SingleSelection);
    m_lines->table().setObjectName("lines");
    m_people->table().setObjectName("people");
    connect(m_reviews->footer().addButton("startReview", tr("Start a review…"), "plus-lg"), &QToolButton::clicked, this,
            [this] { askToStartReview(m_site, this); });
    const auto send = [this, mail] {
        m_site.read(this, [name = m_review](Database& database) { return openReviewNamed(database, name); }, mail);
    };
    addButton(m_reviews, "sendReview", tr("Email owners…"), send);
    addButton(m_reviews, "saveSheet", tr("Export spreadsheet…"), [this] { askToSaveSheet(m_site, m_review, this); });
    addButton(m_reviews, "readSheet", tr("Import decisions…"), [this] { askToReadSheet(m_site, m_review, this); });
    addButton(m_reviews, "closeReview", tr("Close review…"), [this] { askToCloseReview(m_site, m_review, this); });
    addButton(m_reviews, "discardReview", tr("Discard…"), [this] { askToDiscardReview(m_site, m_review, this); });
    addButton(m_lines, "keep", tr("Keep"), [this] { decideSelected(keepWord); });
    addButton(m_lines, "revoke", tr("Revoke"), [this] { decideSelected(revokeWord); });
    QHBoxLayout* deciding = row({plainLabel(tr("Decided by:"), "muted"), m_reviewer, m_note}, {12, 0, 8, 7});
    m_reviewer->setFixedWidth(180);
    m_reviewer->setAccessibleName(tr("Decided by"));
    m_note->setAccessibleName(tr("Note"));
    QVBoxLayout* lines = column(nullptr, {m_lines, panel(deciding, "sheet")});
    lines->setStretch(0, 1);
    m_details = tables.splitter("reviewLines")->withPanes(panel(lines), m_people, {860, 280});
    column(this, {tables.splitter("reviews", Qt::Vertical)->withPanes(m_reviews, m_details, {200, 490})});
    m_details->hide();
    setFocusProxy(m_reviews);

    connect(&m_reviews->table(), &TableView::chosen, this, &ReviewsPage::showReview);
    connect(&m_lines->table(), &TableView::chosen, this, &ReviewsPage::showPeople);
    m_reviews->setSource(reviewsReport);
    m_people->setSource(
        [](Database&) { return Report{.summary = tr("Select a line to see the users that it applies to.")}; });
}

void ReviewsPage::addButton(ReportView* list, const QString& objectName, const QString& text,
                            const std::function<void()>& run) {
    connect(m_buttons.emplace_back(list->footer().addButton(objectName, text)), &QToolButton::clicked, this, run);
}

void ReviewsPage::showReview() {
    TableView& table = m_reviews->table();
    if (!table.selectionModel()->hasSelection() && table.model()->rowCount() > 0) {
        table.selectRow(0);
    }
    const int chosen = table.selectedRowNumbers().value(0, -1);
    for (QToolButton* each : std::as_const(m_buttons)) {
        each->setEnabled(table.cell(chosen, "state") == "open");
    }
    if (const QString name = table.cell(chosen, "name").toString(); std::exchange(m_review, name) != name) {
        m_lines->setSource(
            [name](Database& database) { return name.isEmpty() ? Report() : reviewLinesReport(database, name); });
    }
    m_details->setVisible(!m_review.isEmpty());
}

void ReviewsPage::showPeople() {
    const TableView& table = m_lines->table();
    const QString id = table.cell(table.selectedRowNumbers().value(0, -1), "grantee_id").toString();
    if (std::exchange(m_grantee, id) != id) {
        m_people->setSource([id](Database& database) { return id.isEmpty() ? Report() : peopleReport(database, id); });
    }
}

void ReviewsPage::decideSelected(const QString& word) {
    QList<ReviewDecision> decisions;
    for (const int row : m_lines->table().selectedRowNumbers()) {
        decisions.append({m_lines->table().cell(row, "line").toString(), word, m_note->text().trimmed()});
    }
    const QString reviewer = m_reviewer->text().trimmed();
    if (decisions.isEmpty()) {
        m_site.report(Tone::Plain, tr("First select the lines to keep or revoke."));
    } else if (reviewer.isEmpty()) {
        m_site.report(Tone::Plain, tr("Type your name first. The review's evidence records who made each decision."));
        m_reviewer->setFocus();
    } else {
        m_site.run(
            this,
            [site = &m_site, name = m_review, decisions, reviewer](const std::stop_token&) {
                return awaited(site->cache().write([=](Store& store) { decide(store, name, decisions, reviewer); }));
            },
            [this] { m_note->clear(); });
    }
}

} // namespace tw
