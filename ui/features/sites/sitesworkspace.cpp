#include "ui/features/sites/sitesworkspace.h"

#include "services/acrosssites/comparison.h"
#include "services/acrosssites/sitereports.h"
#include "services/core/text.h"
#include "services/sync/sync.h"
#include "services/transfer/serverdocument.h"
#include "ui/features/sites/promoteform.h"
#include "ui/features/sites/sitesreportpage.h"
#include "ui/kit/dialog.h"
#include "ui/kit/sitemark.h"

namespace tw {
namespace {

enum SitesTab { OverviewTab, PersonTab, LicencesTab, CompareTab };
const QStringList sitesSections{"overview", "person", "licences", "compare"};

Task<> syncOne(Sites sites, KnownSite known, std::stop_token stop) {
    const std::shared_ptr<Site> site = co_await sites.connect(known, stop);
    const auto [statuses, error] = co_await attempt(syncSite(site.get(), SyncOptions(), stop));
    co_await site->session().close();
    if (error) {
        throw Error(*error);
    }
}

/// One at a time, so that only one cache is open. Returns what went wrong.
Task<QStringList> syncInTurn(Sites sites, QList<KnownSite> others, std::function<void(const QString&)> onSite,
                             std::stop_token stop) {
    QStringList problems;
    QHash<QString, int> refusals;
    for (const KnownSite& site : std::as_const(others)) {
        // Repeated bad sign-ins lock an account. One refusal may be about the site alone.
        int& refused = refusals[site.profile.accountId()];
        if (refused < 2) {
            onSite(site.profile.name);
            const std::optional<Error> error = co_await attempt(syncOne(sites, site, stop));
            throwIfStopped(stop);
            refused = error && error->fault() == Fault::SignInRefused ? refused + 1 : 0;
            problems << (error ? Tr::tr("%1: %2").arg(site.profile.name, error->message()) : QString());
        }
    }
    problems.removeAll(QString());
    co_return problems;
}

using Membership = std::pair<KnownSite, QString>;

/// Opens the form on the first site, and offers the next once that is closed.
void offboardInTurn(const Sites& sites, const SitesWorkspace::OffboardForm& form, QList<Membership> left) {
    const auto [site, userId] = left.takeFirst();
    const auto offerNext = [=](QWidget* parent) {
        if (!left.isEmpty()) {
            confirm(parent, Tr::tr("They are also a user of %1. Go on there?").arg(left.first().first.profile.name),
                    Tr::tr("Go on"), [=] { offboardInTurn(sites, form, left); });
        }
    };
    sites.open(site, [=, id = userId](OpenSite& open, Navigator&, QWidget* parent) {
        open.read(
            parent, [id](Database& database) { return findRecord(database, {Kind::User, id}); },
            [=, &open](const Record& user) {
                if (user.isNull() || !open.isWritable()) {
                    open.report(Tone::Warning, Tr::tr("They are no longer a user here, or this profile is read-only."));
                    offerNext(parent);
                    return;
                }
                form(open, parent, {user});
                QObject::connect(
                    parent->findChildren<QDialog*>(Qt::FindDirectChildrenOnly).last(), &QDialog::finished, parent,
                    [=] { offerNext(parent); }, Qt::QueuedConnection);
            });
    });
}

QComboBox* siteBox(const QString& objectName, const QString& accessibleName) {
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setAccessibleName(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(20);
    return box;
}

} // namespace

SitesWorkspace::SitesWorkspace(OpenSite& site, Sites sites, Actions& actions, Navigator& navigator,
                               const PolicyFile& policy, OffboardForm offboard)
    : m_site(site), m_sites(std::move(sites)), m_actions(actions), m_navigator(navigator), m_policy(policy),
      m_offboard(std::move(offboard)), m_tabs(tabBar("sitesTabs", tr("All sites"))), m_pages(new QStackedWidget),
      m_person(lineEdit("person", tr("User name or e-mail address"))),
      m_project(lineEdit("comparedProject", tr("Project, such as Finance"))),
      m_from(siteBox("from", tr("From the site"))), m_to(siteBox("to", tr("To the site"))) {
    m_reports = {makeOverview(), makePerson(),
                 new SitesReportPage(site, "seats", tr("Licences"), {nullptr, actions.buttonFor("exportTable")}),
                 makeComparison()};
    const QStringList titles{tr("All sites"), tr("One person"), tr("Licences"), tr("Compare")};
    for (qsizetype index = 0; index < titles.size(); ++index) {
        m_tabs->addTab(titles[index]);
        m_pages->addWidget(m_reports[index]);
    }
    column(this, {panel(row({m_tabs}, {8, 2, 0, 0}), "header"), m_pages})->setStretch(1, 1);
    setFocusProxy(m_pages);
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        if (index != m_pages->currentIndex()) {
            m_navigator.go({"sites", sitesSections[index]});
        }
    });
}

void SitesWorkspace::showLocation(const Location& location) {
    if (!location.section.isEmpty()) {
        m_pages->setCurrentIndex(int(sitesSections.indexOf(location.section)));
        m_tabs->setCurrentIndex(m_pages->currentIndex());
    }
    m_site.read(
        this, [all = m_sites.all](Database&) { return all(); },
        [this](const QList<KnownSite>& sites) { setSites(sites); });
}

SitesReportPage* SitesWorkspace::makeOverview() {
    m_syncAll = button("syncAll", tr("Sync all sites"));
    // Until the sites are known.
    m_syncAll->setEnabled(false);
    auto* page =
        new SitesReportPage(m_site, "sites", tr("Sites"),
                            {m_syncAll, m_actions.buttonFor("addSite"), nullptr, m_actions.buttonFor("exportTable")});
    connect(m_syncAll, &QPushButton::clicked, this, &SitesWorkspace::syncAll);
    connect(&page->table(), &QTableView::activated, this, [this, page](const QModelIndex& index) {
        m_sites.open(siteNamed(page->table().cell(index, "site_name").toString()),
                     [](OpenSite&, Navigator& navigator, QWidget*) { navigator.go({.workspace = "overview"}); });
    });
    return page;
}

SitesReportPage* SitesWorkspace::makePerson() {
    QPushButton* offboard = button("offboardEverywhere", tr("Offboard on each site…"));
    auto* page = new SitesReportPage(m_site, "memberships", tr("Their sites"),
                                     {m_person, offboard, nullptr, m_actions.buttonFor("exportTable")});
    m_person->setFixedWidth(320);
    page->setFocusProxy(m_person);
    page->table().setEmptyText(tr("Type a user name, and press Enter."));
    connect(m_person, &QLineEdit::returnPressed, this, &SitesWorkspace::reload);
    connect(offboard, &QPushButton::clicked, this, &SitesWorkspace::offboardEverywhere);
    connect(&page->table(), &QTableView::activated, this, [this, page](const QModelIndex& index) {
        const ItemRef user(Kind::User, page->table().cell(index, "user_id").toString());
        m_sites.open(siteNamed(page->table().cell(index, "site_name").toString()),
                     [user](OpenSite&, Navigator& navigator, QWidget*) { navigator.open(user); });
    });
    return page;
}

SitesReportPage* SitesWorkspace::makeComparison() {
    QPushButton* promote = button("promoteSelected", tr("Promote the selected…"));
    auto* page = new SitesReportPage(m_site, "comparison", tr("Differences"),
                                     {m_project, plainLabel(tr("from")), m_from, plainLabel(tr("to")), m_to, nullptr,
                                      promote, m_actions.buttonFor("exportTable")});
    page->setFocusProxy(m_project);
    page->table().setEmptyText(tr("Type a project's path, and press Enter."));
    connect(m_project, &QLineEdit::returnPressed, this, &SitesWorkspace::reload);
    connect(m_from, &QComboBox::activated, this, &SitesWorkspace::reload);
    connect(m_to, &QComboBox::activated, this, &SitesWorkspace::reload);
    connect(promote, &QPushButton::clicked, this, &SitesWorkspace::promoteSelected);
    return page;
}

void SitesWorkspace::setSites(const QList<KnownSite>& sites) {
    m_syncAll->setEnabled(m_syncAll->isEnabled() || m_known.isEmpty());
    if (std::exchange(m_known, sites) != sites) {
        for (QComboBox* box : {m_from, m_to}) {
            box->clear();
            for (const KnownSite& site : sites) {
                box->addItem(siteDot(site.profile.colour), site.profile.name);
            }
        }
        m_to->setCurrentIndex(int(sites.indexOf(knownSiteOf(m_site))));
        m_from->setCurrentIndex(m_to->currentIndex() == 0 && sites.size() > 1 ? 1 : 0);
    }
    reload();
}

void SitesWorkspace::reload() {
    const int tab = m_pages->currentIndex();
    const QString person = m_person->text().trimmed();
    const QString project = m_project->text().trimmed();
    if (tab == OverviewTab) {
        m_reports[tab]->load([sites = m_known, policy = m_policy.reader()] { return sitesReport(sites, policy()); });
    } else if (tab == LicencesTab) {
        m_reports[tab]->load([sites = m_known] { return siteLicencesReport(sites); });
    } else if (tab == PersonTab && !person.isEmpty()) {
        m_reports[tab]->load([sites = m_known, person] { return personReport(sites, person); });
    } else if (tab == CompareTab && !project.isEmpty()) {
        m_reports[tab]->load([from = m_known.value(m_from->currentIndex()), to = m_known.value(m_to->currentIndex()),
                              project] { return compareProjects(from, project, to, project); });
    }
}

KnownSite SitesWorkspace::siteNamed(const QString& name) const {
    const auto found = std::ranges::find(m_known, name, [](const KnownSite& site) { return site.profile.name; });
    return found == m_known.end() ? knownSiteOf(m_site) : *found;
}

void SitesWorkspace::syncAll() {
    QList<KnownSite> others = m_known;
    others.removeAll(knownSiteOf(m_site));
    const auto end = [this](const QStringList& problems) {
        m_syncAll->setEnabled(true);
        m_syncAll->setText(tr("Sync all sites"));
        if (!problems.isEmpty()) {
            m_site.report(Tone::Warning, joinSentences(problems.mid(0, 3)));
        }
        reload();
    };
    const auto onSite = [button = QPointer(m_syncAll)](const QString& name) {
        if (button) {
            button->setText(tr("Syncing %1…").arg(withoutMnemonics(shortened(name, 30))));
        }
    };
    m_syncAll->setEnabled(false);
    m_actions.find("sync")->trigger();
    m_site.launcher().start(
        this, [=, sites = m_sites](const std::stop_token& stop) { return syncInTurn(sites, others, onSite, stop); },
        end, [end](const Error& error) { end({error.message()}); });
}

void SitesWorkspace::offboardEverywhere() {
    const TableView& table = m_reports[PersonTab]->table();
    QList<Membership> memberships;
    for (int row = 0; row < table.model()->rowCount(); ++row) {
        memberships.append({siteNamed(table.cell(row, "site_name").toString()), table.cell(row, "user_id").toString()});
    }
    if (memberships.isEmpty()) {
        m_site.report(Tone::Plain, tr("Find the person first."));
    } else {
        offboardInTurn(m_sites, m_offboard, memberships);
    }
}

void SitesWorkspace::promoteSelected() {
    const TableView& table = m_reports[CompareTab]->table();
    QList<Record> items;
    for (const int row : table.selectedRowNumbers()) {
        const ItemRef item(findKind(table.cell(row, "kind").toString()), table.cell(row, "id").toString());
        if (documentKinds.contains(item.kind()) && !item.id.isEmpty() && !idsOf(items).contains(item.id)) {
            items << Record(item, table.cell(row, "name").toString());
        }
    }
    if (items.isEmpty()) {
        m_site.report(Tone::Plain, tr("Select workbooks or data sources that are missing or newer."));
    } else {
        promoteTo(m_sites, m_known[m_from->currentIndex()], items, m_known[m_to->currentIndex()]);
    }
}

} // namespace tw
