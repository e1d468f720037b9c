#include "models/filtermigration.h"
#include "services/core/text.h"
#include "ui/features/access/access.h"
#include "ui/features/access/accessworkspace.h"
#include "ui/features/acrosssites/promoteform.h"
#include "ui/features/acrosssites/sitesworkspace.h"
#include "ui/features/audit/auditworkspace.h"
#include "ui/features/audit/policypage.h"
#include "ui/features/connections/logins.h"
#include "ui/features/content/content.h"
#include "ui/features/content/contentworkspace.h"
#include "ui/features/documents/files.h"
#include "ui/features/documents/repointdialog.h"
#include "ui/features/exports/transferactions.h"
#include "ui/features/history/history.h"
#include "ui/features/jobs/jobs.h"
#include "ui/features/jobs/refreshes.h"
#include "ui/features/lineage/lineageworkspace.h"
#include "ui/features/notices/notices.h"
#include "ui/features/overview/overviewworkspace.h"
#include "ui/features/people/offboardform.h"
#include "ui/features/people/people.h"
#include "ui/features/questions/questionsworkspace.h"
#include "ui/features/retiring/retiring.h"
#include "ui/features/search/palette.h"
#include "ui/features/site/siteactions.h"
#include "ui/features/site/siteworkspace.h"
#include "ui/features/sql/sqlworkspace.h"
#include "ui/features/watch/notifications.h"
#include "ui/window/inventory.h"
#include "ui/window/workbench.h"

namespace tw {

void Workbench::addFeatureActions(const Profiles& profiles) {
    addSiteActions(m_site, m_sites, m_actions, m_sync, this);
    m_actions.add(this, {.id = "palette",
                         .menu = Menu::Go,
                         .text = tr("Search everything…"),
                         .icon = "search",
                         .shortcut = Qt::CTRL | Qt::Key_K,
                         .run = [this] { (new Palette(m_site, m_sites, m_actions, m_navigator, this))->show(); }});
    addFileActions(m_site, m_actions, m_selection, m_sync, this);
    addContentActions(m_site, m_actions, m_selection, this);
    addLineageActions(m_actions, m_navigator, m_selection, this);
    addAccessActions(m_site, m_actions, m_navigator, m_selection, this);
    HandBuiltForms forms = contentForms(m_navigator);
    forms.insert(accessForms());
    forms.insert(loginForms());
    forms.insert(taskForms());
    forms.insert(retireForms(m_policy));
    forms["offboard"] = openOffboardForm;
    forms["repoint"] = [this](OpenSite& site, QWidget* parent, const QList<Record>& selected) {
        const auto tell = [this](const QList<Record>& items, QWidget* over) {
            tellOwners(m_site, m_settings, items, over);
        };
        (new RepointDialog(site, selected.first(), tell, parent))->open();
    };
    addOperationActions(m_site, m_actions, m_selection, forms, this);
    addPromoteAction(m_site, m_sites, m_actions, m_selection, this);
    addJobActions(m_site, m_actions, m_selection, this);
    addTransferActions(m_site, m_actions, m_selection, this);
    m_settingsPages.add(this, "policy", tr("Audit policy"), [this] { return new PolicyPage(m_policy); });
    addNotifications(m_site, m_actions, m_sync, m_settingsPages, m_settings, profiles, this);
    addNotices(m_site, m_actions, m_selection, m_navigator, m_settingsPages, m_settings, profiles, this);
}

void Workbench::addQuestions(QToolBar* sideBar) {
    try {
        if (const int count = migrateSavedFilters(m_settings, m_site.profile().id, m_policy); count > 0) {
            m_site.report(Tone::Plain, Tr::tr("Your %Ln saved filter(s) is(are) now under Questions, and kept in %1.",
                                              nullptr, count)
                                           .arg(m_policy.path()));
        }
    } catch (const Error& error) {
        m_site.report(Tone::Warning,
                      tr("Your saved filters could not be moved to the policy file yet. %1").arg(error.message()));
    }
    addQuestionActions(m_actions, m_navigator, m_policy, this, [sideBar](const QList<QAction*>& saved) {
        for (QAction* action : saved) {

            action->setToolTip(plainToolTip(action->text().replace("&&", "&")));
            addToSideBar(sideBar, action);
        }
    });
}

QList<WorkspaceSpec> Workbench::featureWorkspaces() {
    return {
        {"overview", tr("Overview"), "speedometer2", "window.md",
         [this] { return new OverviewWorkspace(m_site, m_tables, m_navigator, m_sync, m_policy); }},
        {"content", tr("Content"), "collection", "window.md",
         [this] { return new ContentWorkspace(m_site, m_tables, m_actions, m_navigator, m_selection); },
         ContentWorkspace::locate},
        {"lineage", tr("Lineage"), "diagram-3", "lineage.md",
         [this] { return new LineageWorkspace(m_site, m_tables, m_actions, m_navigator, m_selection, m_sync); },
         LineageWorkspace::locate},
        {"access", tr("Access"), "shield-lock", "access.md",
         [this] {
             return new AccessWorkspace(m_site, m_tables, m_navigator, [this](const AccessReview& review) {
                 mailReview(m_site, m_settings, review, this);
             });
         }},
        peopleWorkspace(m_site, m_actions, m_tables, m_navigator, m_sync, m_policy, m_settings),
        jobsWorkspace(m_site, m_actions, m_selection, m_tables, m_navigator, m_sync, m_policy),
        {"audits", tr("Audits"), "clipboard-check", "audits.md",
         [this] { return new AuditWorkspace(m_site, m_tables, m_actions, m_navigator, m_policy, m_settingsPages); }},
        inventoryWorkspace(m_site, m_tables, m_navigator, m_sync),
        historyWorkspace(m_site, m_actions, m_tables, m_navigator, m_sync),
        retiringWorkspace(m_site, m_actions, m_tables, m_navigator, m_sync),
        {"sql", tr("SQL"), "terminal", "sql.md",
         [this] { return new SqlWorkspace(m_site, m_tables, m_actions, m_policy, m_settings); }},
        {"site", tr("Site"), "gear", "syncing.md", [this] { return new SiteWorkspace(m_site, m_tables, m_actions); }},
        {"questions", tr("Questions"), "question-circle", "questions.md",
         [this] { return new QuestionsWorkspace(m_site, m_tables, m_navigator, m_policy); }},
        {"sites",
         tr("All sites"),
         "globe",
         "sites.md",
         [this] { return new SitesWorkspace(m_site, m_sites, m_actions, m_navigator, m_policy, openOffboardForm); },
         {},
         false},
    };
}

} // namespace tw
