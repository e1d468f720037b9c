#include "services/tableau/scopes.h"

#include <QRegularExpression>

namespace tw {
namespace {

struct ScopedCall {
    /// Its method and its path below the site or the API, as a regular expression in which * is an id.
    const char* call;
    /// Without "tableau:". Where Tableau's own clients differ, both.
    const char* scopes;
};

/// The first that fits counts. A new call needs its row here, or the whole-site test fails.
constexpr ScopedCall scopedCalls[]{
    {R"(GET serverinfo|POST auth/sign(in|out)|GET site-auth-configurations)", ""},
    {"GET (sites)?", "sites:read"},
    {"GET .*permissions.*", "permissions:read"},
    {"PUT .*permissions.*", "permissions:update"},
    {"DELETE .*permissions.*", "permissions:delete"},

    {"GET users(/*(/groups)?)?", "users:read"},
    {"POST users", "users:create"},
    {"PUT users/*", "users:update"},
    {"DELETE users/*", "users:delete"},
    {"GET groups.*", "groups:read"},
    {"POST groups", "groups:create"},
    {"PUT groups/*|(POST|DELETE) groups/*/users.*", "groups:update"},
    {"DELETE groups/*", "groups:delete"},
    {R"(\w+ groupsets.*)", "groupsets:*"},

    {"GET projects", "content:read"},
    {R"(\w+ projects.*)", "projects:*"},
    {"GET workbooks/.*(content|previewImage)", "workbooks:download views:download"},
    {"GET datasources/.*content", "datasources:download"},
    {"GET views/*/.+", "views:download"},
    {"GET (workbooks|datasources|views|customviews).*", "content:read"},
    {"POST (metadata/graphql|-/content/usage-stats)", "content:read"},
    {"POST v1/vizql-data-service/.*", "viz_data_service:read"},
    {"(POST|PUT) fileUploads.*", "file_uploads:create"},
    {"PUT workbooks/*/tags", "workbook_tags:update"},
    {"DELETE workbooks/*/tags/.*", "workbook_tags:delete"},
    {"PUT datasources/*/tags", "datasource_tags:update"},
    {"DELETE datasources/*/tags/.*", "datasource_tags:delete"},
    {"PUT views/*/tags", "view_tags:update views:update"},
    {"DELETE views/*/tags/.*", "view_tags:delete views:update"},
    {"(PUT|DELETE) flows/*/tags.*", "flows:update"},
    {"(PUT|DELETE) tags:.*", "tags:batch_delete"},
    {"POST workbooks", "workbooks:create"},
    {"PUT (workbooks|customviews)/.*", "workbooks:update"},
    {"DELETE workbooks/*", "workbooks:delete"},
    {"POST datasources", "datasources:create"},
    {"PUT datasources/.*", "datasources:update"},
    {"DELETE datasources/*", "datasources:delete"},

    {"GET flows/runs.*", "flow_runs:read"},
    {"GET flows/*/connections", "flow_connections:read"},
    {"PUT flows/*/connections/*", "flow_connections:update"},
    {"GET flows/*/content", "flows:download"},
    {"GET flows.*", "flows:read"},
    {"POST flows", "flows:create"},
    {"PUT flows/*", "flows:update"},
    {"DELETE flows/*", "flows:delete"},
    {"POST flows/*/run", "flows:run"},
    {"GET tasks/runFlow.*", "flow_tasks:read"},
    {"POST tasks/runFlow/*/runNow", "flow_tasks:run"},

    {"POST ((workbooks|datasources)/*/refresh|tasks/extractRefreshes/*/runNow)", "tasks:run"},
    {"GET (tasks/extractRefreshes|subscriptions).*", "tasks:read"},
    {"POST (tasks/extractRefreshes|subscriptions)", "tasks:create"},
    {"POST tasks/extractRefreshes/*|PUT subscriptions/*", "tasks:update tasks:write"},
    {"DELETE (tasks/extractRefreshes|subscriptions)/*", "tasks:delete"},
    {"GET schedules.*", "schedules:read"},
    {"PUT schedules/.*", "schedules:update"},
    {"GET jobs.*", "jobs:read"},
    {"PUT jobs/*", "jobs:update"},

    {"GET dataAlerts.*", "data_driven_alerts:read"},
    {"(PUT|POST|DELETE) dataAlerts/.*", "data_driven_alerts:update"},
    {"GET virtualConnections.*", "virtual_connections:read"},
    {"PUT virtualConnections/*", "virtual_connections:update"},
    {"PUT virtualConnections/*/connections/.*", "virtualconnectionconnections:update"},
    {"GET -/collections", "collections:read"},
    {"GET recyclebin/.*", "recyclebin_content:read"},
    {"GET tables/*/columns/*", "columns:read"},
    {"PUT tables/*/columns/*", "columns:update"},
    {"GET tables/*", "tables:read"},
    {"PUT tables/*", "tables:update"},
    {"GET labelValues", "label_values:read"},
    {R"(\w+ labels.*)", "labels:*"},
    {"GET -/pulse/definitions", "insight_definitions_metrics:read"},
    {"GET webhooks/*/test", "webhooks:test"},
    {"GET webhooks.*", "webhooks:read"},
    {"POST webhooks", "webhooks:create"},
    {"DELETE webhooks/*", "webhooks:delete"},
};

QStringList scopesIn(const ScopedCall& each) {
    return QString(each.scopes).split(' ', Qt::SkipEmptyParts).replaceInStrings(QRegularExpression("^"), "tableau:");
}

} // namespace

std::optional<QStringList> scopesOfCall(const QString& method, const QString& path) {
    static const QRegularExpression prefix(R"(\A/api/(\d+\.\d+/(sites/[^/]+/?)?)?)");
    const QString call = method + ' ' + QString(path).remove(prefix);
    for (const ScopedCall& each : scopedCalls) {
        const QString pattern = QString(each.call).replace("/*", "/[^/]+");
        if (call.contains(QRegularExpression(QRegularExpression::anchoredPattern(pattern)))) {
            return scopesIn(each);
        }
    }
    return std::nullopt;
}

QStringList defaultScopes() {
    QStringList scopes;
    for (const ScopedCall& each : scopedCalls) {
        scopes << scopesIn(each);
    }
    scopes.removeDuplicates();
    scopes.sort();
    return scopes;
}

} // namespace tw
