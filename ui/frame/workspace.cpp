#include "ui/frame/workspace.h"

#include "services/core/text.h"
#include "ui/access/accessworkspace.h"
#include "ui/audit/auditworkspace.h"
#include "ui/audit/overviewworkspace.h"
#include "ui/content/contentworkspace.h"
#include "ui/jobs/jobpages.h"
#include "ui/lineage/lineageworkspace.h"
#include "ui/site/siteworkspace.h"
#include "ui/sql/sqlworkspace.h"
#include "ui/streams/streamsworkspace.h"

namespace tw {

QList<WorkspaceSpec> workspaces() {
    return {
        {"overview", Tr::tr("Overview"), "speedometer2", [](Shell& shell) { return new OverviewWorkspace(shell); }},
        {"content", Tr::tr("Content"), "collection", [](Shell& shell) { return new ContentWorkspace(shell); },
         ContentWorkspace::locate},
        {"lineage", Tr::tr("Lineage"), "diagram-3", [](Shell& shell) { return new LineageWorkspace(shell); },
         LineageWorkspace::locate},
        {"access", Tr::tr("Access"), "shield-lock", [](Shell& shell) { return new AccessWorkspace(shell); }},
        StreamsWorkspace::spec("people", Tr::tr("People"), "people",
                               {Kind::User, Kind::Group, Kind::GroupSet, Kind::GroupUser}),
        StreamsWorkspace::spec("jobs", Tr::tr("Jobs"), "hourglass-split",
                               {Kind::Job, Kind::StartedJob, Kind::ExtractRefreshTask, Kind::FlowTask, Kind::FlowRun,
                                Kind::Subscription, Kind::Schedule, Kind::Webhook, Kind::Notification},
                               addJobPages),
        {"audits", Tr::tr("Audits"), "clipboard-check", [](Shell& shell) { return new AuditWorkspace(shell); }},
        StreamsWorkspace::spec(
            "inventory", Tr::tr("Inventory"), "boxes",
            {Kind::DatasourceConnection, Kind::WorkbookConnection, Kind::CustomView, Kind::Usage, Kind::Permission}),
        StreamsWorkspace::spec("history", Tr::tr("History"), "clock-history",
                               {Kind::Change, Kind::Step, Kind::ActivityEvent}),
        {"sql", Tr::tr("SQL"), "terminal", [](Shell& shell) { return new SqlWorkspace(shell); }},
        {"site", Tr::tr("Site"), "gear", [](Shell& shell) { return new SiteWorkspace(shell); }},
    };
}

} // namespace tw
