// The window's sections and their pages, in the order of the side bar.

#include "services/audit/audit.h"
#include "services/domain/field.h"
#include "services/questions/question.h"
#include "services/transfer/serverdocument.h"
#include "ui/features/access/itemaccesspage.h"
#include "ui/features/access/reviewspage.h"
#include "ui/features/acrosssites/sitespage.h"
#include "ui/features/audit/auditpage.h"
#include "ui/features/baselines/baselinespage.h"
#include "ui/features/connections/credentials.h"
#include "ui/features/content/contentpage.h"
#include "ui/features/documents/insidetabs.h"
#include "ui/features/exports/savedexportspage.h"
#include "ui/features/exports/viewdatatab.h"
#include "ui/features/history/changespage.h"
#include "ui/features/history/journalpage.h"
#include "ui/features/jobs/failures.h"
#include "ui/features/jobs/refreshes.h"
#include "ui/features/jobs/refreshusepage.h"
#include "ui/features/jobs/timeline.h"
#include "ui/features/lineage/calculationspage.h"
#include "ui/features/lineage/graphqlconsole.h"
#include "ui/features/lineage/lineagepage.h"
#include "ui/features/notices/notices.h"
#include "ui/features/notices/templates.h"
#include "ui/features/people/licencespage.h"
#include "ui/features/people/offboardform.h"
#include "ui/features/people/people.h"
#include "ui/features/questions/questionspage.h"
#include "ui/features/questions/totalspage.h"
#include "ui/features/retiring/retiring.h"
#include "ui/features/site/sitepage.h"
#include "ui/features/sql/sqlpage.h"
#include "ui/features/stewardship/meaningpages.h"
#include "ui/features/stewardship/sensitivepage.h"
#include "ui/features/today/todaypage.h"
#include "ui/features/today/trends.h"
#include "ui/features/warehouse/warehousepage.h"
#include "ui/tables/itempage.h"
#include "ui/tables/listpage.h"
#include "ui/tables/questionpage.h"
#include "ui/window/workbench.h"

namespace tw {
namespace {

QList<PageSpec::Part> auditParts() {
    QList<PageSpec::Part> parts;
    for (const AuditRule& rule : auditRules(Policy())) {
        parts.append({rule.id, rule.title, rule.meaning});
    }
    return parts;
}

} // namespace

PageSpec Workbench::listOf(const PageSpec& page, const ListSpec& list) {
    return listPage(page, list, m_tables, m_navigator, m_sync);
}

SectionSpec Workbench::todaySection() {
    const auto make = [this] {
        return new TodayPage(m_site, m_today, m_sync, m_policy, m_actions, m_navigator, m_selection,
                             new Trends(m_site, m_navigator, m_sync, m_policy));
    };
    return {
        tr("Today"),
        "speedometer2",
        {{"today", tr("Needs attention"), tr("What has gone wrong or been left to do, above an overview of the site."),
          "today.md", make},
         {"totals", tr("Monthly totals"), tr("Content, storage and use by project or owner, against an earlier month."),
          "monthly.md", [this] { return makeTotalsPage(m_site, m_tables); }}}};
}

SectionSpec Workbench::contentSection() {
    return {tr("Content"),
            "collection",
            {{"content", tr("All content"),
              tr("Workbooks, views, data sources and flows, by project. Double-click one to open it."), "window.md",
              [this] { return new ContentPage(m_site, m_tables, m_actions, m_navigator, m_selection); },
              ContentPage::locate},
             listOf({"collections", tr("Collections"), tr("The collections that people have made, and who owns them."),
                     "window.md"},
                    {{Kind::Collection}}),
             listOf({"custom_views", tr("Custom views"), tr("Views that people have saved with their own filters."),
                     "window.md"},
                    {{Kind::CustomView}, {"owner"}}),
             listOf({"usage", tr("Usage"), tr("When each item was last used, and how often it has been viewed."),
                     "syncing.md"},
                    {{Kind::Usage}}),
             listOf({"files", tr("Files"),
                     tr("What is inside the site's workbook, data source and flow files, once you have had them read."),
                     "files.md"},
                    {{Kind::File}, {"inside", "readFiles"}}),
             {"saved_exports", tr("Saved exports"), tr("Exports of view data that you run again and again."),
              "view-data.md#export", [this] { return makeSavedExportsPage(m_site, m_tables); }},
             {"baselines", tr("Baselines"),
              tr("The numbers that views showed earlier. Compare them to prove that nothing has changed."),
              "view-data.md#prove-that-the-numbers-did-not-change",
              [this] { return new BaselinesPage(m_site, m_sites, m_tables); }},
             {"retiring", tr("Retiring"),
              tr("Clean up stale workbooks in campaigns: warn their owners, wait, archive, and delete with a backup."),
              "retiring.md", [this] { return makeRetiringPage(m_site, m_tables); }},
             {"deleted", tr("Deleted items"),
              tr("Restore a deleted workbook, data source or flow from a backup or from Tableau's recycle bin."),
              "retiring.md#restore", [this] { return makeDeletedPage(m_site, m_tables); }}}};
}

SectionSpec Workbench::dataSection() {
    const QStringList credentials{"changePassword", "moveLogin"};
    const Filter tablesAndColumns{{field::kind}, Filter::Test::OneOf, QStringList{"database", "table", "column"}};
    return {
        tr("Data"),
        "database",
        {listOf({"datasources", tr("Data sources"),
                 tr("Published data sources. Select one to refresh, certify or replace it."),
                 "files.md#replace-a-data-source"},
                {{Kind::Datasource}, {"refresh", "certify", "repoint"}}),
         {"credentials", tr("Credentials"),
          tr("The database hosts and accounts that content signs in with. Select one to change its password "
             "everywhere."),
          "passwords.md", [this] { return makeCredentialsPage(m_site, m_tables); }},
         listOf({"connections", tr("Connections"),
                 tr("Each database connection of each data source, workbook and flow."), "passwords.md"},
                {.kinds = {Kind::DatasourceConnection, Kind::WorkbookConnection},
                 .buttons = credentials,
                 .columns = {field::name, "parent_name", field::type, field::userName, "embed_password"}}),
         listOf({"virtual_connections", tr("Virtual connections"),
                 tr("Shared connections that hold their own credentials and data policies."), "passwords.md"},
                {{Kind::VirtualConnection}, {"changePassword"}}),
         listOf(
             {"tables", tr("Tables and columns"),
              tr("The databases, tables and columns that Tableau reads. Double-click one to see what depends on it."),
              "lineage.md"},
             {.kinds = {Kind::LineageNode},
              .buttons = {"showLineage", "showAccess", "describe", "setLabel"},
              .columns = {field::name, field::kind, field::path, field::description, field::labels},
              .filters = {tablesAndColumns}}),
         {.id = "lineage",
          .title = tr("Lineage"),
          .about = tr("Where an item's data comes from, and what breaks if it changes."),
          .manualPage = "lineage.md",
          .make = [this] { return new LineagePage(m_site, m_tables, m_actions, m_navigator, m_selection, m_sync); },
          .locate = LineagePage::locate,
          .parts = LineagePage::parts()},
         {"warehouse", tr("Warehouse changes"),
          tr("What a dbt pull request, or a list of dropped and renamed columns, would break."), "warehouse.md",
          [this] {
              return new WarehousePage(
                  m_site, m_tables, m_settings,
                  [this](const QList<Record>& items, const QHash<QString, QString>& notes, const QString& occasion) {
                      tellOwners(m_site, m_settings, items, this, templateForChanges(), {}, notes, occasion);
                  });
          }},
         {"calculations", tr("Calculations"), tr("Every calculated field on the site, with its formula."), "lineage.md",
          [this] { return makeCalculationsPage(m_site, m_tables, m_actions); }},
         listOf({"labels", tr("Labels"), tr("Certifications, data quality warnings and sensitivity labels."),
                 "tagging.md#labels"},
                {{Kind::Label}, {"setLabel", "removeLabel"}}),
         listOf({"pulse", tr("Pulse metrics"),
                 tr("Tableau Pulse metric definitions, and the data sources that they read."), "lineage.md"},
                {{Kind::PulseMetric}})}};
}

SectionSpec Workbench::stewardshipSection() {
    const auto replace = [this](const Record& old, const Record& replacement) {
        openReplacement(old, replacement, this);
    };
    return {tr("Stewardship"),
            "journal-richtext",
            {{"sensitive", tr("Sensitive data"),
              tr("Where personal and other sensitive data goes, and who can view and download it."),
              "stewardship.md#sensitive-data", [this] { return makeSensitivePage(m_site, m_tables, m_policy); }},
             {"dictionary", tr("Data dictionary"),
              tr("What each field of the published data sources means, and where it comes from."),
              "stewardship.md#the-dictionary", [this] { return makeDictionaryPage(m_site, m_tables); }},
             {"descriptions", tr("Descriptions"),
              tr("The tables and columns in Tableau Catalog. The most used that have no description come first."),
              "stewardship.md#descriptions", [this] { return makeDescriptionsPage(m_tables); }},
             {"definitions", tr("Definitions"),
              tr("Calculations by name. One name with several formulas is a metric that people disagree on."),
              "stewardship.md#one-definition", [this] { return makeDefinitionsPage(m_tables); }},
             {"duplicates", tr("Duplicates"),
              tr("Data sources and workbooks that are nearly the same, and the one of each group to keep."),
              "stewardship.md#duplicates", [this, replace] { return makeDuplicatesPage(m_site, m_tables, replace); }}}};
}

SectionSpec Workbench::permissionsSection() {
    const auto asking = [this](const char* command) {
        return [this, command] { return m_tables.page(question(command)); };
    };
    const ReviewMailer mail = [this](const AccessReview& review) { mailReview(m_site, m_settings, review, this); };
    return {tr("Permissions"),
            "shield-lock",
            {{"access", tr("Who can see an item"),
              tr("Who can view, download or edit a project, workbook, view, data source or flow, and why."),
              "access.md", [this] { return new ItemAccessPage(m_site, m_tables, m_navigator); }},
             {"access_data", tr("Who can see a table"),
              tr("Who can reach the data of a database table or column, and through which content."), "access.md",
              asking("access data")},
             {"access_user", tr("A user's access"), tr("Everything that one user can see and do."), "access.md",
              asking("access user")},
             {"access_group", tr("A group's access"), tr("Everything that the members of one group can see and do."),
              "access.md", asking("access group")},
             {"access_compare", tr("Compare two users"), tr("What one user can do that another cannot."), "access.md",
              asking("access compare")},
             {"project_compare", tr("Compare projects"),
              tr("How a team's nested projects, locks and permissions have drifted from their pattern."),
              "projects.md#set-up-a-new-team", asking("project compare")},
             listOf({"permissions", tr("All permission rules"),
                     tr("Every rule that allows or denies a capability to a user or group."), "permissions.md"},
                    {{Kind::Permission}}),
             {"access_changes", tr("Permission changes"), tr("Who has gained or lost access since a date, and why."),
              "access.md", asking("access changes")},
             {"reviews", tr("Access reviews"),
              tr("Have project owners keep or revoke each permission, and keep the evidence for an auditor."),
              "permissions.md#reviews", [this, mail] { return new ReviewsPage(m_site, m_tables, m_policy, mail); }}}};
}

SectionSpec Workbench::peopleSection() {
    return {tr("People"),
            "people",
            {listOf({"people", tr("Users"), tr("Everyone on the site, with their site role and last sign-in."),
                     "people.md"},
                    {{Kind::User}, {"addUser", "importUsers", "pasteUsers", "role", "addMember", "offboard"}}),
             listOf({"groups", tr("Groups"), tr("Local and imported groups. Double-click one to see its members."),
                     "people.md"},
                    {{Kind::Group}, {"newGroup", "addMember", "minimumRole", "deleteGroup"}}),
             listOf({"group_sets", tr("Group sets"),
                     tr("A group set gives its permissions to the users who are in all of its groups."), "people.md"},
                    {{Kind::GroupSet}, {"createGroupSet", "addGroupSet", "removeGroupSet", "deleteGroupSet"}}),
             listOf({"memberships", tr("Memberships"), tr("One row for each user in each group."), "people.md"},
                    {{Kind::GroupUser}, {"removeMember"}}),
             {"licences", tr("Licences"),
              tr("How many licences are in use, and which ones you can reclaim from inactive users."), "licences.md",
              [this] { return new LicencesPage(m_site, m_tables, m_policy, m_settings); }},
             {"warned", tr("Warned users"),
              tr("Who was told to sign in or lose their licence. Give the licence back to any of them here."),
              "licences.md", [this] { return makeWarnedPage(m_site, m_tables); }}}};
}

SectionSpec Workbench::schedulesSection() {
    const auto withNotes = [this](QWidget* page) { return withJobNotes(page, m_site, m_selection, m_sync); };
    return {
        tr("Schedules"),
        "hourglass-split",
        {listOf({"jobs", tr("Jobs"),
                 tr("Extract refreshes, flow runs and other background jobs that have run or are waiting."),
                 "operations.md"},
                {.kinds = {Kind::Job},
                 .buttons = {"rerun", "cancelJob"},
                 .header = [=, this] { return withNotes(new Timeline(m_site, m_navigator)); }}),
         {"failures", tr("Failures"), tr("Failed refreshes and other jobs, grouped by their cause."), "refreshes.md",
          [=, this] { return withNotes(makeFailuresPage(m_tables)); }},
         listOf({"tasks", tr("Refresh tasks"), tr("When each extract is scheduled to refresh."), "refreshes.md"},
                {.kinds = {Kind::ExtractRefreshTask},
                 .buttons = {"run", "newTask", "reschedule", "restartTask", "deleteTask"},
                 .header = [this] { return makeLoadChart(m_site, m_navigator); }}),
         {"refresh_use", tr("Wasted refreshes"),
          tr("Extracts that are refreshed but not opened, and those that are opened but out of date."), "refreshes.md",
          [this] { return makeRefreshUsePage(m_site, m_tables, m_policy); }},
         listOf({"flow_tasks", tr("Flow tasks"), tr("When each flow is scheduled to run."), "operations.md"},
                {{Kind::FlowTask}, {"run"}}),
         listOf({"flow_runs", tr("Flow runs"), tr("Each run of each flow, and how it ended."), "operations.md"},
                {{Kind::FlowRun}}),
         listOf({"subscriptions", tr("Subscriptions"),
                 tr("The views and workbooks that Tableau emails to people on a schedule."),
                 "refreshes.md#subscriptions"},
                {{Kind::Subscription},
                 {"suspendSubscription", "resumeSubscription", "giveSubscription", "deleteSubscription"}}),
         listOf({"alerts", tr("Alerts"), tr("Data-driven alerts, with their owners and recipients."), "operations.md"},
                {{Kind::DataAlert}}),
         listOf({"schedules", tr("Server schedules"),
                 tr("The schedules that tasks and subscriptions share on Tableau Server."), "operations.md"},
                {{Kind::Schedule}})}};
}

SectionSpec Workbench::historySection() {
    return {
        tr("History"),
        "clock-history",
        {{"history", tr("My plans"), tr("Every change made with Tabwarden. Select a plan to undo or resume it."),
          "changing.md#undo", [this] { return new JournalPage(m_site, m_tables, m_actions, m_navigator); }},
         {"changes", tr("Site changes"),
          tr("What was added, changed or removed between one sync and the next. Select a change to put it back."),
          "today.md#put-it-back", [this] { return new ChangesPage(m_tables); }},
         listOf({"activity", tr("Activity log"), tr("Who did what, from the activity log of Tableau Cloud Manager."),
                 "connecting.md#activity-events"},
                {{Kind::ActivityEvent}}),
         listOf({"started_jobs", tr("Jobs started here"),
                 tr("The refreshes and flow runs that Tabwarden started, and how they ended."), "operations.md"},
                {{Kind::StartedJob},
                 {"rerun", "cancelJob"},
                 tr("No jobs yet. Select a data source or workbook, and choose Data > Refresh extracts.")}),
         listOf({"messages", tr("Messages sent"), tr("Who was emailed about which item, and when."),
                 "retiring.md#email-owners"},
                {.kinds = {Kind::Notice},
                 .nothingText = tr("No messages yet. Select items in any list, and choose File > Email owners.")})}};
}

SectionSpec Workbench::siteSection() {
    return {
        tr("Site"),
        "hdd-stack",
        {{"site", tr("Sync status"),
          tr("How complete and how recent each kind of cached data is, and the site's own settings."), "syncing.md",
          [this] { return new SitePage(m_site, m_tables, m_actions); }},
         listOf({"webhooks", tr("Webhooks"), tr("The addresses that Tableau calls when something happens on the site."),
                 "operations.md"},
                {{Kind::Webhook}, {"newWebhook", "testWebhook", "deleteWebhook"}}),
         listOf({"notifications", tr("Notifications"),
                 tr("What Tabwarden has reported while watching the site, and whether it arrived."), "operations.md"},
                {{Kind::Notification},
                 {"notifications"},
                 tr("No notifications yet. Choose “Notifications…” below to say where they should go.")})}};
}

QList<SectionSpec> Workbench::makeSections() {
    return {
        todaySection(),
        contentSection(),
        dataSection(),
        stewardshipSection(),
        permissionsSection(),
        peopleSection(),
        schedulesSection(),
        {tr("Audits"),
         "clipboard-check",
         {{.id = "audits",
           .title = tr("Audits"),
           .about = tr("Checks for stale, risky and wasteful content. Most findings can be fixed from here."),
           .manualPage = "audits.md",
           .make = [this] { return new AuditPage(m_site, m_tables, m_navigator, m_policy, m_settingsPages); },
           .parts = auditParts()}}},
        historySection(),
        {tr("Questions"),
         "question-circle",
         {{"questions", tr("Questions"), tr("Your saved filters and queries, some examples, and ready-made reports."),
           "questions.md", [this] { return new QuestionsPage(m_site, m_tables, m_navigator, m_policy); }}}},
        {tr("Query"),
         "terminal",
         {{"sql", tr("SQL"), tr("Query the cached copy of the site. Nothing is sent to Tableau."), "sql.md",
           [this] { return new SqlPage(m_site, m_tables, m_actions, m_policy, m_settings); }},
          {"graphql", tr("GraphQL"), tr("Query Tableau's Metadata API."), "lineage.md",
           [this] { return new GraphqlConsole(m_site, m_actions); }}}},
        siteSection(),
        {.title = tr("All sites"),
         .icon = "globe",
         .pages = {{.id = "sites",
                    .title = tr("All sites"),
                    .about = tr("Every site that you have connected, side by side."),
                    .manualPage = "sites.md",
                    .make =
                        [this] {
                            return new SitesPage(m_site, m_sites, m_actions, m_selection, m_navigator, m_policy,
                                                 openOffboardForm);
                        },
                    .parts = SitesPage::parts()}},
         .isTransient = true}};
}

PageSpec Workbench::makeItemPageSpec() {
    const auto accessOf = [this](const Record& item) -> QWidget* {
        if (item.kind() != Kind::User && item.kind() != Kind::Group) {
            return new ItemAccessPage(m_site, m_tables, m_navigator, item);
        }
        QuestionPage* page = m_tables.page(question(item.kind() == Kind::User ? "access user" : "access group"));
        page->fixItem(item);
        return page;
    };
    const auto make = [this, accessOf] {
        return new ItemPage(m_tables, m_actions, m_navigator, m_selection,
                            {{"access", tr("Who can see it"), securedKinds(), accessOf},
                             {"access", tr("Access"), {Kind::User, Kind::Group}, accessOf},
                             {"data",
                              tr("Data"),
                              {Kind::View, Kind::Workbook},
                              [this](const Record& item) { return new ViewDataTab(m_site, item); }},
                             {"inside", tr("Inside the file"), contentKinds,
                              [this](const Record& item) { return makeContentsTab(m_site, item); }},
                             {"revisions", tr("Revisions"), documentKinds,
                              [this](const Record& item) { return new RevisionsTab(m_site, item); }}});
    };
    return {.id = itemPageId, .manualPage = "window.md", .make = make};
}

} // namespace tw
