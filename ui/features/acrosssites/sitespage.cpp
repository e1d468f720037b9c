#include "ui/features/acrosssites/sitespage.h"

#include "services/acrosssites/comparison.h"
#include "services/acrosssites/lockoutguard.h"
#include "services/acrosssites/sitereports.h"
#include "services/core/text.h"
#include "services/sync/freshen.h"
#include "services/sync/sync.h"
#include "services/tableau/sitecalls.h"
#include "services/today/review.h"
#include "services/transfer/serverdocument.h"
#include "ui/features/acrosssites/promoteform.h"
#include "ui/features/acrosssites/sitesreportpage.h"
#include "ui/kit/dialog.h"
#include "ui/kit/sitemark.h"

#include <QtConcurrentRun>

namespace tw {
namespace {

enum SitesTab { OverviewTab, TodayTab, PersonTab, LicencesTab, CompareTab };

Task<QString> syncOne(Sites sites, KnownSite known, SyncOptions options, std::optional<Policy> policy,
                      std::stop_token stop) {
    const std::shared_ptr<Site> site = co_await sites.connect(known, stop);
    const auto [statuses, error] = co_await attempt(syncAndReview(site.get(), options, policy, stop));
    co_await site->session().close();
    if (error) {
        throw Error(*error);
    }
    QStringList incomplete;
    for (const StreamStatus& status : statuses) {
        incomplete << (status.isIncomplete() ? QStringList{status.stream->plural.toLower()} : QStringList());
    }
    co_return incomplete.isEmpty() ? QString() : Tr::tr("Not fully synced: %1.").arg(someOf(incomplete, 5));
}

/// Syncs the sites one at a time, so that only one of their caches is open. Returns a sentence for each site on which
/// something went wrong.
Task<QStringList> syncInTurn(Sites sites, QList<KnownSite> others, SyncOptions options, std::optional<Policy> policy,
                             std::function<void(const QString&)> onSite, std::stop_token stop) {
    QStringList problems;
    LockoutGuard guard;
    for (const KnownSite& site : std::as_const(others)) {
        QString problem = LockoutGuard::whyGivenUp();
        if (!guard.isGivenUp(site)) {
            onSite(site.profile.name);
            const auto [incomplete, error] = co_await attempt(syncOne(sites, site, options, policy, stop));
            throwIfStopped(stop);
            guard.note(site, error);
            problem = error ? error->message() : incomplete;
        }
        problems << (problem.isEmpty() ? QStringList() : QStringList{Tr::tr("%1: %2").arg(site.profile.name, problem)});
    }
    co_return problems;
}

QString describeSiteProblems(const QStringList& problems) {
    constexpr qsizetype mostTold = 3;
    QStringList others;
    for (const QString& problem : problems.mid(mostTold)) {
        others << problem.section(':', 0, 0);
    }
    return joinSentences(problems.mid(0, mostTold)
                         << (others.isEmpty() ? QString()
                                              : Tr::tr("These sites had problems too: %1.").arg(someOf(others, 20))));
}

/// The sites of the open Server that have no profile. Only a server administrator is told which sites there are.
Task<QStringList> sitesWithoutProfile(Site* open, QList<KnownSite> known, std::stop_token stop) {
    const auto [listed, error] = co_await attempt(listSites(&open->session(), stop));
    QStringList names;
    for (const SiteEntry& each : listed) {
        const auto isIt = [&](const KnownSite& site) {
            return site.profile.connection.server == open->connection().server &&
                   folded(site.profile.connection.site) == folded(each.contentUrl);
        };
        names << (each.isSuspended || std::ranges::any_of(known, isIt) ? QStringList() : QStringList{each.name});
    }
    co_return names;
}

/// Reads the users of every site again, and finds the person. The report's caveat names the sites that could not be
/// checked.
Task<Report> findPersonNow(Site* open, Sites sites, QList<KnownSite> known, QString person,
                           std::function<void(const QString&)> onSite, std::stop_token stop) {
    QList<KnownSite> others = known;
    others.removeAll(KnownSite{.cachePath = open->cache().path()});
    const SyncOptions users{.only = streams({Kind::User}), .isForAPlan = true};
    const std::optional<Policy> noAudits;
    const QStringList problems = co_await syncInTurn(sites, others, users, noAudits, onSite, stop);
    const Freshness ownUsers{{Kind::User}};
    const Freshened fresh = co_await freshen(open, ownUsers, stop);
    const QStringList unknown = co_await sitesWithoutProfile(open, known, stop);
    const auto reading = QtConcurrent::run(personReport, known, person);
    Report report = co_await reading;
    report.caveat = joinSentences(
        {fresh.problem, describeSiteProblems(problems),
         unknown.isEmpty()
             ? QString()
             : Tr::tr("These sites on the server have no profile in Tabwarden, so they were not checked: %1.")
                   .arg(someOf(unknown, 20))});
    co_return report;
}

using Membership = std::pair<KnownSite, QString>;

/// Opens the form on the first site, and offers the next once that is closed.
void offboardInTurn(const Sites& sites, const SitesPage::OffboardForm& form, QList<Membership> left) {
    const auto [site, userId] = left.takeFirst();
    const auto offerNext = [=](QWidget* parent) {
        if (!left.isEmpty()) {
            confirm(parent,
                    Tr::tr("This person is also a user of %1. Do you want to offboard them there too?")
                        .arg(left.first().first.profile.name),
                    Tr::tr("Continue"), [=] { offboardInTurn(sites, form, left); });
        }
    };
    sites.open(site, [=, id = userId](OpenSite& open, Navigator&, QWidget* parent) {
        open.read(
            parent, [id](Database& database) { return findRecord(database, {Kind::User, id}); },
            [=, &open](const Record& user) {
                if (user.isNull() || !open.isWritable()) {
                    open.report(Tone::Warning, Tr::tr("This person cannot be offboarded here: either they are no "
                                                      "longer a user of this site, or this profile is read-only."));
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

SitesPage::SitesPage(OpenSite& site, Sites sites, Actions& actions, Selection& selection, Navigator& navigator,
                     const PolicyFile& policy, OffboardForm offboard)
    : m_site(site), m_sites(std::move(sites)), m_actions(actions), m_selection(selection), m_navigator(navigator),
      m_policy(policy), m_offboard(std::move(offboard)), m_tabs(tabBar("sitesTabs", tr("All sites"))),
      m_pages(new QStackedWidget), m_person(lineEdit("person", tr("Name, user name or email address"))),
      m_project(lineEdit("comparedProject", tr("Project, such as Finance"))),
      m_from(siteBox("from", tr("From the site"))), m_to(siteBox("to", tr("To the site"))),
      m_contentReloader(site, [this]() -> Reloader::Read {
          return [this](Database& database) -> Reloader::Apply {
              // Noting these tables makes the reloader run again when they change, as after a promotion.
              for (const Stream* each : streams(contentKinds + Kinds{Kind::Project, Kind::Permission})) {
                  database.noteRead(each->tableName());
              }
              return [this] {
                  if (m_pages->currentIndex() == CompareTab) {
                      reload();
                  }
              };
          };
      }) {
    m_contentReloader.followVisibilityOf(this);
    m_reports = {makeOverview(), makeToday(), makePerson(), makeReport("seats", tr("Licences")), makeComparison()};
    for (qsizetype index = 0; index < m_reports.size(); ++index) {
        m_tabs->addTab(parts()[index].title);
        m_pages->addWidget(m_reports[index]);
    }
    column(this, {panel(row({m_tabs}, {8, 2, 0, 0}), "header"), m_pages})->setStretch(1, 1);
    setFocusProxy(m_pages);
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        if (index != m_pages->currentIndex()) {
            m_navigator.go({"sites", parts()[index].id});
        }
    });
}

QList<PageSpec::Part> SitesPage::parts() {
    return {
        {"overview", tr("Sites"), tr("The size, findings and last sync of each site")},
        {"today", tr("Today on all sites"), tr("What needs attention on each site")},
        {"person", tr("Find a person"), tr("Find the sites that one person belongs to, and offboard them from each")},
        {"licences", tr("Licences across sites"), tr("Each person's highest site role, counted once")},
        {"compare", tr("Compare a project"),
         tr("See how a project differs between two sites, and promote its content")}};
}

SitesReportPage* SitesPage::makeReport(const QString& objectName, const QString& title,
                                       const QList<QWidget*>& controls) {
    return new SitesReportPage(m_site, m_actions, m_selection, objectName, title, controls);
}

void SitesPage::showLocation(const Location& location) {
    if (!location.part.isEmpty()) {
        const QList<PageSpec::Part> all = parts();
        m_pages->setCurrentIndex(int(std::ranges::find(all, location.part, &PageSpec::Part::id) - all.begin()));
        m_tabs->setCurrentIndex(m_pages->currentIndex());
    }
    m_site.read(
        this, [all = m_sites.all](Database&) { return all(); },
        [this](const QList<KnownSite>& sites) { setSites(sites); });
}

SitesReportPage* SitesPage::makeOverview() {
    SitesReportPage* page = makeReport("sites", tr("Sites"));
    m_syncAll = page->footer().addButton("syncAll", tr("Sync all sites"));
    // Disabled until the list of sites has been read.
    m_syncAll->setEnabled(false);
    page->footer().addActionButtons({"addSite"});
    connect(m_syncAll, &QToolButton::clicked, this, &SitesPage::syncAll);
    connect(&page->table(), &QTableView::activated, this, [this, page](const QModelIndex& index) {
        m_sites.open(siteNamed(page->table().cell(index, "site_name").toString()),
                     [](OpenSite&, Navigator& navigator, QWidget*) { navigator.go({.page = "today"}); });
    });
    return page;
}

SitesReportPage* SitesPage::makeToday() {
    SitesReportPage* page = makeReport("todayOfSites", tr("What needs attention"));
    page->showInFull("detail");
    const auto open = [this, page] {
        m_sites.open(siteNamed(page->table().selectedCell("site_name").toString()),
                     [](OpenSite&, Navigator& navigator, QWidget*) { navigator.go({.page = "today"}); });
    };
    connect(page->footer().addButton("openSite", tr("Open its site")), &QToolButton::clicked, this, open);
    connect(&page->table(), &QTableView::activated, this, open);
    return page;
}

SitesReportPage* SitesPage::makePerson() {
    SitesReportPage* page = makeReport("memberships", tr("Their sites"), {m_person});
    const QToolButton* offboard =
        page->footer().addButton("offboardEverywhere", tr("Offboard on each site…"), "door-open");
    m_person->setFixedWidth(320);
    m_person->setAccessibleName(tr("Person"));
    page->setFocusProxy(m_person);
    page->table().setEmptyText(tr("Type a name or a part of one, and press Enter."));
    connect(m_person, &QLineEdit::returnPressed, this, &SitesPage::reload);
    connect(offboard, &QToolButton::clicked, this, &SitesPage::offboardEverywhere);
    connect(&page->table(), &QTableView::activated, this, [this, page](const QModelIndex& index) {
        const ItemRef user(Kind::User, page->table().cell(index, "user_id").toString());
        m_sites.open(siteNamed(page->table().cell(index, "site_name").toString()),
                     [user](OpenSite&, Navigator& navigator, QWidget*) { navigator.open(user); });
    });
    return page;
}

SitesReportPage* SitesPage::makeComparison() {
    SitesReportPage* page = makeReport("comparison", tr("Differences"),
                                       {m_project, plainLabel(tr("from")), m_from, plainLabel(tr("to")), m_to});
    const QToolButton* promote = page->footer().addButton("promoteSelected", tr("Promote selected…"), "send");
    page->showInFull("detail");
    m_project->setAccessibleName(tr("Project"));
    m_project->setMinimumWidth(200);
    page->setFocusProxy(m_project);
    page->table().setEmptyText(tr("Type a project's path, and press Enter."));
    connect(m_project, &QLineEdit::returnPressed, this, &SitesPage::reload);
    connect(m_from, &QComboBox::activated, this, &SitesPage::reload);
    connect(m_to, &QComboBox::activated, this, &SitesPage::reload);
    connect(promote, &QToolButton::clicked, this, &SitesPage::promoteSelected);
    return page;
}

void SitesPage::setSites(const QList<KnownSite>& sites) {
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

void SitesPage::reload() {
    const int tab = m_pages->currentIndex();
    const QString person = m_person->text().trimmed();
    const QString project = m_project->text().trimmed();
    if (tab == OverviewTab) {
        m_reports[tab]->load([sites = m_known, policy = m_policy.reader()] { return sitesReport(sites, policy()); });
    } else if (tab == TodayTab) {
        m_reports[tab]->load([sites = m_known, policy = m_policy.reader()] { return todayOfSites(sites, policy()); });
    } else if (tab == LicencesTab) {
        m_reports[tab]->load([sites = m_known] { return siteLicencesReport(sites); });
    } else if (tab == PersonTab && !person.isEmpty()) {
        m_reports[tab]->load([sites = m_known, person] { return peopleLikeReport(sites, person); });
    } else if (tab == CompareTab && !project.isEmpty()) {
        m_reports[tab]->load([from = m_known.value(m_from->currentIndex()), to = m_known.value(m_to->currentIndex()),
                              project] { return compareProjects(from, project, to, project); });
    }
}

KnownSite SitesPage::siteNamed(const QString& name) const {
    const auto found = std::ranges::find(m_known, name, [](const KnownSite& site) { return site.profile.name; });
    return found == m_known.end() ? knownSiteOf(m_site) : *found;
}

void SitesPage::syncAll() {
    QList<KnownSite> others = m_known;
    others.removeAll(knownSiteOf(m_site));
    const auto end = [this](const QStringList& problems) {
        m_syncAll->setEnabled(true);
        m_syncAll->setText(tr("Sync all sites"));
        if (!problems.isEmpty()) {
            m_site.report(Tone::Warning, describeSiteProblems(problems));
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
        this,
        [=, sites = m_sites, policy = m_policy.current()](const std::stop_token& stop) {
            return syncInTurn(sites, others, SyncOptions(), policy, onSite, stop);
        },
        end, [end](const Error& error) { end({error.message()}); });
}

void SitesPage::offboardEverywhere() {
    // Of several people who match what was typed, the selected one is meant.
    const TableView& listed = m_reports[PersonTab]->table();
    const QString selected = listed.selectedCell("user_name").toString();
    const QString person = selected.isEmpty() ? m_person->text().trimmed() : selected;
    if (person.isEmpty()) {
        m_site.report(Tone::Plain, tr("Find the person first."));
        return;
    }
    const auto onSite = [site = &m_site](const QString& name) {
        site->report(Tone::Plain, tr("Reading the users of %1…").arg(name));
    };
    const auto offboard = [this](const Report& found) {
        QList<Membership> memberships;
        for (const QVariantList& row : found.table.rows) {
            const auto cell = [&](const char* key) { return row[found.table.columns.indexOf(key)].toString(); };
            memberships.append({siteNamed(cell("site_name")), cell("user_id")});
        }
        reload();
        const auto begin = [this, memberships] { offboardInTurn(m_sites, m_offboard, memberships); };
        if (memberships.isEmpty()) {
            m_site.report(found.caveat.isEmpty() ? Tone::Plain : Tone::Warning,
                          joinSentences({found.summary, found.caveat}));
        } else if (found.caveat.isEmpty()) {
            begin();
        } else {
            confirm(this,
                    joinSentences({found.summary, found.caveat, tr("This person may also be a user of other sites.")}),
                    tr("Offboard on the sites found"), begin);
        }
    };
    m_site.run(
        this,
        [this, person, onSite](const std::stop_token& stop) {
            return findPersonNow(&m_site, m_sites, m_known, person, onSite, stop);
        },
        offboard);
}

void SitesPage::promoteSelected() {
    const TableView& table = m_reports[CompareTab]->table();
    QList<Record> items;
    for (const int row : table.selectedRowNumbers()) {
        const ItemRef item(findKind(table.cell(row, "kind").toString()), table.cell(row, "id").toString());
        if (documentKinds.contains(item.kind()) && !item.id.isEmpty() && !idsOf(items).contains(item.id)) {
            items << Record(item, table.cell(row, "name").toString());
        }
    }
    if (items.isEmpty()) {
        m_site.report(
            Tone::Plain,
            tr("Select workbooks or data sources that are missing from the target site or newer than its copy."));
    } else {
        promoteTo(m_sites, m_known[m_from->currentIndex()], items, m_known[m_to->currentIndex()]);
    }
}

} // namespace tw
