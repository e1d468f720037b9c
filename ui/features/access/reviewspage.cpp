#include "ui/features/access/reviewspage.h"

#include "services/reviews/sheets.h"
#include "ui/features/access/reviewforms.h"
#include "ui/kit/basics.h"

namespace tw {

ReviewsPage::ReviewsPage(OpenSite& site, Tables& tables, const ReviewMailer& mail)
    : m_site(site), m_reviews(tables.report(tr("Reviews"), ReportView::Size::Compact)),
      m_lines(tables.report(tr("Lines of the review"))),
      m_people(tables.report(tr("People"), ReportView::Size::Compact)),
      m_reviewer(lineEdit("reviewer", tr("Your name"))), m_note(lineEdit("note", tr("A note, if any"))) {
    m_reviews->table().setObjectName("reviews");
    m_reviews->table().setSelectionMode(QAbstractItemView::SingleSelection);
    m_lines->table().setObjectName("lines");
    m_people->table().setObjectName("people");
    QPushButton* start = button("startReview", tr("Start a review…"));
    connect(start, &QPushButton::clicked, this, [this] { askToStartReview(m_site, this); });
    const auto send = [this, mail] {
        m_site.read(this, [name = m_review](Database& database) { return openReviewNamed(database, name); }, mail);
    };
    m_reviews->addControl(panel(
        row({start, addButton("sendReview", tr("Send to owners…"), send),
             addButton("saveSheet", tr("Save a sheet…"), [this] { askToSaveSheet(m_site, m_review, this); }),
             addButton("readSheet", tr("Read a sheet…"), [this] { askToReadSheet(m_site, m_review, this); }),
             addButton("closeReview", tr("Close…"), [this] { askToCloseReview(m_site, m_review, this); }),
             addButton("discardReview", tr("Discard…"), [this] { askToDiscardReview(m_site, m_review, this); })})));
    QHBoxLayout* deciding =
        row({plainLabel(tr("Selected lines:"), "muted"),
             addButton("keep", tr("Keep"), [this] { decideSelected(keepWord); }),
             addButton("revoke", tr("Revoke"), [this] { decideSelected(revokeWord); }), m_reviewer, m_note},
            {12, 7, 10, 7});
    m_reviewer->setFixedWidth(180);
    m_reviewer->setAccessibleName(tr("Who decides"));
    m_note->setAccessibleName(tr("Note"));
    QVBoxLayout* lines = column(nullptr, {m_lines, panel(deciding, "footer")});
    lines->setStretch(0, 1);
    Splitter* lower = tables.splitter("reviewLines")->withPanes(panel(lines), m_people, {860, 280});
    column(this, {tables.splitter("reviews", Qt::Vertical)->withPanes(m_reviews, lower, {170, 520})});
    setFocusProxy(m_reviews);

    connect(&m_reviews->table(), &TableView::chosen, this, &ReviewsPage::showReview);
    connect(&m_lines->table(), &TableView::chosen, this, &ReviewsPage::showPeople);
    m_reviews->setSource(reviewsReport);
    m_people->setSource([](Database&) { return Report{.summary = tr("Select a line for its people.")}; });
}

QPushButton* ReviewsPage::addButton(const QString& objectName, const QString& text, const std::function<void()>& run) {
    QPushButton* added = m_buttons.emplace_back(button(objectName, text));
    connect(added, &QPushButton::clicked, this, run);
    return added;
}

void ReviewsPage::showReview() {
    TableView& table = m_reviews->table();
    if (!table.selectionModel()->hasSelection() && table.model()->rowCount() > 0) {
        table.selectRow(0);
    }
    const int chosen = table.selectedRowNumbers().value(0, -1);
    for (QPushButton* each : std::as_const(m_buttons)) {
        each->setEnabled(table.cell(chosen, "state") == "open");
    }
    if (const QString name = table.cell(chosen, "name").toString(); std::exchange(m_review, name) != name) {
        m_lines->setSource(
            [name](Database& database) { return name.isEmpty() ? Report() : reviewLinesReport(database, name); });
    }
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
        m_site.report(Tone::Plain, tr("Select the lines first."));
    } else if (reviewer.isEmpty()) {
        m_site.report(Tone::Plain, tr("Type your name first. The evidence says who decided."));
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
