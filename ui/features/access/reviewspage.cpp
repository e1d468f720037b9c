#include "ui/features/access/reviewspage.h"

#include "services/operations/catalog/catalog.h"
#include "ui/features/access/reviewforms.h"
#include "ui/kit/basics.h"
#include "ui/plans/planform.h"
#include "ui/plans/rowbuttons.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDesktopServices>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>
#include <QToolTip>

namespace tw {

ReviewsPage::ReviewsPage(OpenSite& site, Tables& tables, const PolicyFile& policy, const ReviewMailer& mail)
    : m_site(site), m_reviews(tables.report(tr("Reviews"), ReportView::Size::Compact)) {
    m_reviews->table().setObjectName("reviews");
    m_reviews->table().setSelectionMode(QAbstractItemView::SingleSelection);
    connect(m_reviews->footer().addButton("startReview", tr("Start a review…"), "plus-lg"), &QToolButton::clicked, this,
            [this, &policy] { askToStartReview(m_site, policy, this); });
    const auto send = [this, mail] {
        m_site.read(this, [name = m_review](Database& database) { return openReviewNamed(database, name); }, mail);
    };
    addButton(m_reviews, "sendReview", tr("Email owners…"), send);
    addButton(m_reviews, "saveSheet", tr("Export spreadsheet…"), [this] { askToSaveSheet(m_site, m_review, this); });
    addButton(m_reviews, "readSheet", tr("Import decisions…"), [this] { askToReadSheet(m_site, m_review, this); });
    addButton(m_reviews, "closeReview", tr("Close review…"), [this] { askToCloseReview(m_site, m_review, this); });
    m_close = m_buttons.last();
    addButton(m_reviews, "discardReview", tr("Discard…"), [this] { askToDiscardReview(m_site, m_review, this); });
    m_openEvidence = m_reviews->footer().addButton("openEvidence", tr("Open the evidence"));
    m_openEvidence->hide();
    connect(m_openEvidence, &QToolButton::clicked, this, [this] {
        const TableView& table = m_reviews->table();
        const QString folder = table.selectedCell("evidence").toString();
        if (!QDesktopServices::openUrl(QUrl::fromLocalFile(folder))) {
            m_site.report(Tone::Warning, tr("The folder could not be opened. It is %1.").arg(folder));
        }
    });

    m_details = lazily([this, &tables] { return makeDetails(tables); });
    m_details->hide();
    column(this, {tables.splitter("reviews", Qt::Vertical)->withPanes(m_reviews, m_details, {140, 560})});
    setFocusProxy(m_reviews);

    connect(&m_reviews->table(), &TableView::chosen, this, &ReviewsPage::showReview);
    m_reviews->setSource(reviewsReport);
}

QWidget* ReviewsPage::makeDetails(Tables& tables) {
    m_grantees = tables.report(tr("Users and groups of the review"), ReportView::Size::Compact);
    m_lines = tables.report(tr("Lines of the review"), ReportView::Size::Compact);
    m_people = tables.report(tr("People"), ReportView::Size::Compact);
    m_owner = new QComboBox;
    m_showsRepeats = new QCheckBox(tr("List items that only repeat their project's defaults"));
    m_reviewer = lineEdit("reviewer", tr("Your name"));
    m_note = lineEdit("note", tr("Note (optional)"));
    m_grantees->table().setObjectName("grantees");
    m_lines->table().setObjectName("lines");
    m_people->table().setObjectName("people");
    m_owner->setObjectName("owner");
    m_owner->setAccessibleName(tr("Project owner"));
    m_owner->setMaximumWidth(220);
    m_owner->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_showsRepeats->setObjectName("showRepeats");
    m_lines->addControl(m_showsRepeats);
    m_reviewer->setFixedWidth(180);
    m_reviewer->setAccessibleName(tr("Decided by"));
    m_note->setAccessibleName(tr("Note"));
    addButton(m_grantees, "keepAll", tr("Keep their undecided lines"), [this] { decideGrantees(keepWord); });
    addButton(m_grantees, "revokeAll", tr("Revoke their undecided lines"), [this] { decideGrantees(revokeWord); });
    addButton(m_lines, "keep", tr("Keep"), [this] { decideLines(keepWord); });
    addButton(m_lines, "revoke", tr("Revoke"), [this] { decideLines(revokeWord); });
    m_removeMember = m_people->footer().addButton("removeFromGroup", tr("Remove from the group…"), "person-dash");
    forRows(m_removeMember, m_site, &m_people->table(), [this](const QList<Record>& users) { removeFromGroup(users); });

    connect(&m_grantees->table(), &TableView::chosen, this, &ReviewsPage::showGrantee);
    connect(m_owner, &QComboBox::currentIndexChanged, this, &ReviewsPage::showGrantees);
    connect(m_showsRepeats, &QCheckBox::toggled, this, &ReviewsPage::showLines);

    QTabBar* tabs = tabBar("reviewTabs", tr("About the selected user or group"));
    tabs->addTab(tr("What they are allowed"));
    tabs->addTab(tr("Who they are"));
    auto* pages = new QStackedWidget;
    pages->addWidget(m_lines);
    pages->addWidget(m_people);
    connect(tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    QVBoxLayout* selected = column(nullptr, {panel(row({tabs, nullptr}, {8, 0, 8, 0}), "sheet"), pages});
    selected->setStretch(1, 1);
    QHBoxLayout* deciding = row({m_owner, plainLabel(tr("Decided by:"), "muted"), m_reviewer, m_note}, {12, 8, 8, 0});
    QVBoxLayout* all = column(
        nullptr, {panel(deciding, "sheet"),
                  tables.splitter("reviewGrantees", Qt::Vertical)->withPanes(m_grantees, panel(selected), {240, 280})});
    all->setStretch(1, 1);
    return panel(all);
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
    // This makes the details, the first time that there is a review.
    m_details->setVisible(chosen >= 0);
    for (QToolButton* each : std::as_const(m_buttons)) {
        each->setEnabled(table.cell(chosen, "state") == "open");
    }
    m_openEvidence->setVisible(table.cell(chosen, "state") == "closed");
    const bool isUndecided = table.cell(chosen, "undecided").toInt() > 0;
    m_close->setEnabled(m_close->isEnabled() && !isUndecided);
    m_close->setToolTip(isUndecided ? tr("Decide every line first.") : QString());
    offerRemoval();
    if (const QString name = table.cell(chosen, "name").toString(); std::exchange(m_review, name) != name) {
        const QSignalBlocker quiet(m_owner);
        m_owner->clear();
        m_owner->addItem(tr("Every owner's projects"));
        for (const QString& owner : table.cell(chosen, "owners").toStringList()) {
            m_owner->addItem(tr("Projects of %1").arg(owner), owner);
        }
        m_owner->setVisible(m_owner->count() > 2);
        showGrantees();
    }
}

void ReviewsPage::showGrantees() {
    m_grantee = {};
    m_grantees->setSource([name = m_review, owner = m_owner->currentData().toString()](Database& database) {
        return name.isEmpty() ? Report() : granteesReport(database, name, owner);
    });
    showLines();
}

void ReviewsPage::showGrantee() {
    TableView& table = m_grantees->table();
    if (!table.selectionModel()->hasSelection() && table.model()->rowCount() > 0) {
        table.selectRow(0);
    }
    const int chosen = table.selectedRowNumbers().value(0, -1);
    const QString id = table.cell(chosen, "id").toString();
    if (id == m_grantee.id()) {
        return;
    }
    m_grantee = id.isEmpty() ? Record()
                             : Record({findKind(table.cell(chosen, "kind").toString()), id},
                                      table.cell(chosen, "name").toString());
    offerRemoval();
    m_people->setSource([id](Database& database) { return id.isEmpty() ? Report() : peopleReport(database, id); });
    showLines();
}

void ReviewsPage::offerRemoval() {
    if (m_removeMember != nullptr) {
        m_removeMember->setVisible(m_reviews->table().selectedCell("state") == "open" && !m_grantee.isNull() &&
                                   m_grantee.kind() == Kind::Group);
    }
}

void ReviewsPage::showLines() {
    const ReviewPart part{m_owner->currentData().toString(), m_grantee.id(), !m_showsRepeats->isChecked()};
    m_lines->setSource([name = m_review, part](Database& database) {
        return part.granteeId.isEmpty() ? Report() : reviewLinesReport(database, name, part);
    });
}

void ReviewsPage::decideGrantees(const QString& word) {
    QStringList ids;
    int lines = 0;
    int risky = 0;
    for (const int row : m_grantees->table().selectedRowNumbers()) {
        const int undecided = m_grantees->table().cell(row, "undecided").toInt();
        lines += undecided;
        risky += undecided > 0 && m_grantees->table().cell(row, "risky").toInt() > 0 ? 1 : 0;
        ids << m_grantees->table().cell(row, "id").toString();
    }
    const DecisionMaker make = [ids, word, name = m_review, owner = m_owner->currentData().toString(),
                                note = m_note->text().trimmed()](Database& database) {
        QList<ReviewDecision> decisions =
            decisionsForGrantees(database, name, ids, {.word = word, .note = note}, owner);
        if (decisions.isEmpty()) {
            throw Error(
                Fault::BadInput,
                Tr::tr(
                    "All these lines are decided already. To change a decision, select its line in the lower table."));
        }
        return decisions;
    };
    if (ids.size() > 1 && risky > 0 && word == keepWord && !m_reviewer->text().trimmed().isEmpty()) {
        confirm(this,
                tr("Keep %L1 lines at once? Some have a high risk, for %L2 of these users and groups.")
                    .arg(lines)
                    .arg(risky),
                tr("Keep them all"), [this, make] { record(make); });
    } else {
        record(make);
    }
}

void ReviewsPage::decideLines(const QString& word) {
    const TableView& table = m_lines->table();
    QList<ReviewDecision> decisions;
    for (const int row : table.selectedRowNumbers()) {
        for (const QString& key :
             table.cell(row, "stands_for").toStringList() + QStringList{table.cell(row, "line").toString()}) {
            decisions.append({key, word, m_note->text().trimmed()});
        }
    }
    if (decisions.isEmpty()) {
        m_site.report(Tone::Plain, tr("First select the lines to keep or revoke."));
        return;
    }
    record([decisions](Database&) { return decisions; });
}

void ReviewsPage::record(const DecisionMaker& make) {
    const QString reviewer = m_reviewer->text().trimmed();
    if (reviewer.isEmpty()) {
        const QString request = tr("Type your name first. The review's evidence records who made each decision.");
        m_site.report(Tone::Plain, request);
        QToolTip::showText(m_reviewer->mapToGlobal(QPoint(0, m_reviewer->height() / 2)), request, m_reviewer);
        m_reviewer->setFocus();
        return;
    }
    m_site.run(
        this,
        [site = &m_site, name = m_review, make, reviewer](const std::stop_token& stop) {
            return recordDecisions(site, name, make, reviewer, Tone::Plain, stop);
        },
        [this] { m_note->clear(); });
}

void ReviewsPage::removeFromGroup(const QList<Record>& users) {
    m_site.read(
        this, [group = m_grantee.ref()](Database& database) { return findRecord(database, group); },
        [this, users](const Record& group) {
            const Inputs inputs = Inputs()
                                      .set(input::group, group.isNull() ? m_grantee : group)
                                      .set(input::users, users)
                                      .set(input::review, m_review);
            PlanDialog::openFor(m_site, this, plannerFor(m_site, catalog()["member remove"], inputs));
        });
}

} // namespace tw
