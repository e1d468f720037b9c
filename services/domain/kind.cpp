#include "services/domain/kind.h"

#include <QHash>
#include <QStringList>

namespace tw {
namespace {

struct KindNames {
    QString kind;
    QString stream;
};

const KindNames& namesFor(Kind kind) {
    static const QHash<Kind, KindNames> names{
        {Kind::User, {"user", "users"}},
        {Kind::Group, {"group", "groups"}},
        {Kind::GroupUser, {"group_user", "group_users"}},
        {Kind::GroupSet, {"group_set", "group_sets"}},
        {Kind::Project, {"project", "projects"}},
        {Kind::Workbook, {"workbook", "workbooks"}},
        {Kind::View, {"view", "views"}},
        {Kind::CustomView, {"custom_view", "custom_views"}},
        {Kind::Datasource, {"datasource", "datasources"}},
        {Kind::Flow, {"flow", "flows"}},
        {Kind::DatasourceConnection, {"datasource_connection", "datasource_connections"}},
        {Kind::WorkbookConnection, {"workbook_connection", "workbook_connections"}},
        {Kind::VirtualConnection, {"virtual_connection", "virtual_connections"}},
        {Kind::VirtualConnectionLink, {"virtual_connection_link", "virtual_connection_links"}},
        {Kind::DataAlert, {"data_alert", "data_alerts"}},
        {Kind::AlertRecipient, {"alert_recipient", "alert_recipients"}},
        {Kind::Visit, {"visit", "visits"}},
        {Kind::Collection, {"collection", "collections"}},
        {Kind::BinnedItem, {"binned_item", "recycle_bin"}},
        {Kind::PulseMetric, {"pulse_metric", "pulse_metrics"}},
        {Kind::Label, {"label", "labels"}},
        {Kind::DatabaseTable, {"table", "database_tables"}},
        {Kind::DatabaseColumn, {"column", "database_columns"}},
        {Kind::File, {"file", "files"}},
        {Kind::Usage, {"usage", "usage"}},
        {Kind::Job, {"job", "jobs"}},
        {Kind::ExtractRefreshTask, {"extract_refresh_task", "extract_refresh_tasks"}},
        {Kind::FlowTask, {"flow_task", "flow_tasks"}},
        {Kind::FlowRun, {"flow_run", "flow_runs"}},
        {Kind::Subscription, {"subscription", "subscriptions"}},
        {Kind::Schedule, {"schedule", "schedules"}},
        {Kind::Webhook, {"webhook", "webhooks"}},
        {Kind::LineageNode, {"lineage_node", "lineage"}},
        {Kind::Formula, {"formula", "formulas"}},
        {Kind::Permission, {"permission", "permissions"}},
        {Kind::ActivityEvent, {"activity_event", "activity_events"}},
        {Kind::Change, {"change", "changes"}},
        {Kind::Step, {"step", "journal"}},
        {Kind::StartedJob, {"started_job", "started_jobs"}},
        {Kind::Notification, {"notification", "outbox"}},
        {Kind::Notice, {"notice", "notices"}}};
    return *names.constFind(kind);
}

} // namespace

QString kindName(Kind kind) {
    return namesFor(kind).kind;
}

QString streamName(Kind kind) {
    return namesFor(kind).stream;
}

QString kindNames(const Kinds& kinds) {
    QStringList names;
    std::ranges::transform(kinds, std::back_inserter(names), kindName);
    return names.join(", ");
}

} // namespace tw
