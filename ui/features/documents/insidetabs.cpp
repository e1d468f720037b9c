#include "ui/features/documents/insidetabs.h"

#include "services/core/text.h"
#include "services/documents/difference.h"
#include "services/operations/catalog/catalog.h"
#include "services/transfer/serverdocument.h"
#include "ui/features/documents/differenceview.h"
#include "ui/features/documents/documentview.h"
#include "ui/kit/basics.h"
#include "ui/kit/manual.h"
#include "ui/plans/planform.h"

namespace tw {
namespace {

Task<Report> differenceOfRevisions(Site* site, Record item, int older, int newer, std::stop_token stop) {
    const DownloadOptions first{.revision = older};
    const DownloadOptions second{.revision = newer};
    const Document before = co_await readServerDocument(site, item, first, stop);
    const Document after = co_await readServerDocument(site, item, second, stop);
    const auto comparing = QtConcurrent::run(differenceOf, before, after);
    co_return co_await comparing;
}

QComboBox* revisionBox(const QString& objectName, const QString& accessibleName) {
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setAccessibleName(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(14);
    return box;
}

} // namespace

QWidget* makeContentsTab(OpenSite& site, const Record& item) {
    auto* view = new DocumentView;
    setManualPage(view, "files.md");
    view->setWaitingText(Tr::tr("Downloading the file from Tableau, without its extract…"));
    view->setContentsMargins(10, 2, 10, 8);
    site.launcher().start(
        view, [&site, item](const std::stop_token& stop) { return storedOrServerDocument(&site, item, stop); },
        [view](const Document& document) { view->setDocument(document); },
        [view](const Error& error) { view->setWaitingText(error.message()); });
    return view;
}

RevisionsTab::RevisionsTab(OpenSite& site, Record item) : m_site(site), m_item(std::move(item)) {
    setManualPage(this, "files.md");
    m_older = revisionBox("older", tr("The older revision"));
    m_newer = revisionBox("newer", tr("The newer revision"));
    m_goBack = button("goBack", tr("Go back…"));
    m_goBack->setEnabled(false);
    m_difference = new DifferenceView;
    QVBoxLayout* layout =
        column(this, {panel(row({plainLabel(tr("From")), m_older, plainLabel(tr("to")), m_newer, nullptr, m_goBack})),
                      m_difference});
    layout->setSpacing(8);
    layout->setContentsMargins(10, 8, 10, 8);
    layout->setStretch(1, 1);
    connect(m_older, &QComboBox::activated, this, &RevisionsTab::compare);
    connect(m_newer, &QComboBox::activated, this, &RevisionsTab::compare);
    connect(m_goBack, &QPushButton::clicked, this, &RevisionsTab::goBack);
    readList();
}

void RevisionsTab::readList() {
    m_older->clear();
    m_newer->clear();
    m_goBack->setEnabled(false);
    m_difference->setWaitingText(tr("Asking Tableau for the revisions…"));
    m_site.launcher().start(
        this,
        [session = &m_site.session(), item = m_item.ref()](const std::stop_token& stop) {
            return readRevisions(session, item, stop);
        },
        [this](const QList<Revision>& revisions) { offer(revisions); },
        [this](const Error& error) { m_difference->setWaitingText(error.message()); });
}

void RevisionsTab::offer(const QList<Revision>& revisions) {
    for (const Revision& each : revisions) {
        QStringList parts{tr("Revision %1").arg(each.number), relativeTime(parseTime(each.publishedAt)),
                          each.publisherName};
        parts.removeAll(QString());
        for (QComboBox* box : each.isDeleted ? QList<QComboBox*>() : QList{m_older, m_newer}) {
            box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
            box->addItem(parts.join(", "), each.number);
        }
    }
    if (m_older->count() < 2) {
        m_difference->setWaitingText(tr("Tableau has no earlier revision of this item."));
        return;
    }
    m_older->setCurrentIndex(1);
    compare();
}

void RevisionsTab::compare() {
    const int older = m_older->currentData().toInt();
    const int newer = m_newer->currentData().toInt();
    m_goBack->setText(tr("Go back to revision %1…").arg(older));
    m_goBack->setEnabled(m_site.isWritable() && m_older->currentIndex() > 0);
    m_difference->setWaitingText(tr("Comparing…"));
    m_comparing = std::make_unique<QObject>();
    m_site.launcher().start(
        m_comparing.get(),
        [=, site = &m_site, item = m_item](const std::stop_token& stop) {
            return differenceOfRevisions(site, item, older, newer, stop);
        },
        [=, this](const Report& difference) {
            m_difference->setDifference(difference, tr("Revision %1").arg(older), tr("Revision %1").arg(newer));
        },
        [this](const Error& error) { m_difference->setWaitingText(error.message()); });
}

void RevisionsTab::goBack() {
    const Inputs inputs = Inputs().set(input::subject, m_item).set(input::revision, m_older->currentData().toString());
    PlanDialog* dialog = PlanDialog::openFor(m_site, this, plannerFor(m_site, catalog()["revert"], inputs));
    connect(dialog, &PlanDialog::applied, this, &RevisionsTab::readList);
}

} // namespace tw
