#include "models/filtermigration.h"
#include "services/core/text.h"
#include "ui/features/access/access.h"
#include "ui/features/acrosssites/promoteform.h"
#include "ui/features/audit/policypage.h"
#include "ui/features/baselines/baselinespage.h"
#include "ui/features/connections/credentials.h"
#include "ui/features/content/content.h"
#include "ui/features/documents/files.h"
#include "ui/features/documents/repointdialog.h"
#include "ui/features/exports/transferactions.h"
#include "ui/features/jobs/jobs.h"
#include "ui/features/jobs/refreshes.h"
#include "ui/features/lineage/lineagepage.h"
#include "ui/features/notices/notices.h"
#include "ui/features/people/offboardform.h"
#include "ui/features/people/people.h"
#include "ui/features/people/teamform.h"
#include "ui/features/questions/questionspage.h"
#include "ui/features/retiring/retiring.h"
#include "ui/features/search/palette.h"
#include "ui/features/site/siteactions.h"
#include "ui/features/stewardship/sensitivepage.h"
#include "ui/features/watch/notifications.h"
#include "ui/window/sidebar.h"
#include "ui/window/workbench.h"

namespace tw {

void Workbench::addFeatureActions(const Profiles& profiles) {
    addSiteActions(m_site, m_sites, m_actions, m_sync, this);
    m_actions.add(
        this, {.id = "palette",
               .menu = Menu::Go,
               .text = tr("Search items, pages and commands…"),
               .icon = "search",
               .shortcut = Qt::CTRL | Qt::Key_K,
               .run = [this] { (new Palette(m_site, m_sites, m_actions, m_navigator, m_selection, this))->show(); }});
    addFileActions(m_site, m_actions, m_navigator, m_selection, m_sync, this);
    addContentActions(m_site, m_actions, m_selection, this);
    addLineageActions(m_actions, m_navigator, m_selection, this);
    addAccessActions(m_site, m_actions, m_navigator, m_selection, m_policy, this);
    addPeopleActions(m_site, m_actions, m_navigator, this);
    HandBuiltForms forms = contentForms(m_navigator);
    forms.insert(accessForms());
    forms.insert(loginForms());
    forms.insert(taskForms());
    forms.insert(retireForms(m_policy));
    forms["offboard"] = openOffboardForm;
    forms["copyProject"] = openTeamForm;
    forms.insert(stewardshipForms(m_policy));
    forms["repoint"] = [this](OpenSite&, QWidget* parent, const QList<Record>& selected) {
        openReplacement(selected.first(), {}, parent);
    };
    addOperationActions(m_site, m_actions, m_selection, forms, this);
    addPromoteAction(m_site, m_sites, m_actions, m_selection, this);
    addJobActions(m_site, m_actions, m_selection, this);
    addTransferActions(m_site, m_actions, m_selection, this);
    addBaselineActions(m_site, m_actions, m_selection, this);
    m_settingsPages.add(this,
                        {"policy", tr("Audit policy"),
                         tr("The thresholds, exemptions and accepted findings of the audits, and the policy file")},
                        [this] { return new PolicyPage(m_policy); });
    addNotifications(m_site, m_actions, m_sync, m_policy, m_settingsPages, m_settings, profiles, this);
    addNotices(m_site, m_actions, m_selection, m_navigator, m_settingsPages, m_settings, profiles, this);
    for (const auto& [id, title, about] : m_settingsPages.tabs()) {
        m_actions.add(this, {.id = "settings:" + id,
                             .text = tr("%1 settings…").arg(title),
                             .icon = "gear",
                             .run = [this, tab = id] { m_settingsPages.open(this, tab); },
                             .about = about,
                             .place = tr("Settings")});
    }
}

void Workbench::openReplacement(const Record& old, const Record& replacement, QWidget* parent) {
    const auto tell = [this](const QList<Record>& items, const QString& words, QWidget* over) {
        tellOwnersOfReplacement(m_site, m_settings, items, words, over);
    };
    auto* dialog = new RepointDialog(m_site, old, tell, parent);
    dialog->setReplacement(replacement);
    dialog->open();
}

void Workbench::addQuestions() {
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
    addQuestionActions(m_actions, m_navigator, m_policy, this,
                       [this](const QList<QAction*>& saved) { m_sideBar->setSavedQuestions(saved); });
}

} // namespace tw
