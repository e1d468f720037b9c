#include "services/domain/descriptions.h"
#include "services/domain/timing.h"

// clang-format off
namespace tw {
namespace {

const char* const byAge = "createdAt:asc,name:asc";

QString projectPath() {
    return lookup(Kind::Project, "t.project_id", "o.path");
}

/// Adds what all published content has: its project, owner, tags and times.
Columns published(Columns columns, const QString& ownPath = "t.name", const QString& description = "t.description") {
    return columns
        .text(field::projectId, Tr::tr("Project"), "project/id").internal()
        .computed(field::projectPath, Tr::tr("Project"), projectPath()).as(Look::Place).links("project_id", {Kind::Project}).shown()
        .computed(field::path, Tr::tr("Path"), QString("coalesce(%1 || '/', iif(t.project_id IS NULL, 'Personal space/', '')) || %2")
                                              .arg(projectPath(), ownPath)).internal()
        .owner()
        .createdAndUpdated()
        .texts(field::tags, Tr::tr("Tags"), "tags/tag/label").shown().searched()
        .computed(field::version, "version", "fingerprint(t.tags, t.name, " + description + ", t.project_id, t.owner_id)")
            .internal();
}

QString lastUsed() {
    return lookup(Kind::Usage, "t.id", "o.last_accessed_at");
}

/// SQL for how often the tasks of the item `t` refresh it. `column` is the one by which a task names such an item.
QString runsAWeek(const QString& column) {
    return QString("SELECT coalesce(sum(runs_a_week(o.%1)), 0) FROM mirror.extract_refresh_tasks_rows o WHERE o.%2 = t.id "
                   "HAVING (SELECT has_baseline FROM mirror.stream_states WHERE stream = 'extract_refresh_tasks')")
        .arg(timingKeys().join(", o."), column);
}

/// SQL for whether the project `t` is inside one whose lock covers nested projects.
const char* const isUnderLock = R"(EXISTS (
    WITH RECURSIVE above(id) AS (
        SELECT t.parent_project_id UNION SELECT o.parent_project_id FROM above JOIN mirror.projects_rows o USING (id))
    SELECT 1 FROM above JOIN mirror.projects_rows o USING (id) WHERE o.content_permissions = 'LockedToProject'))";

Stream projects() {
    return {
        .kind = Kind::Project, .singular = Tr::tr("Project"), .plural = Tr::tr("Projects"),
        .icon = "folder", .path = "/projects", .element = {"projects", "project"}, .sort = byAge,
        .sinceFilter = "updatedAt", .sinceColumn = "updated_at", .searchSlot = 4,
        .columns = Columns().idAndName().description()
            .text(field::parentProjectId, Tr::tr("Parent project"), "parentProjectId").internal()
            .computed(field::projectPath, Tr::tr("Parent project"), lookup(Kind::Project, "t.parent_project_id", "o.path"))
                .links("parent_project_id", {Kind::Project}).shown()
            .computed(field::path, Tr::tr("Path"), "t.path").internal()
            .text(field::contentPermissions, Tr::tr("Permissions"), "contentPermissions").as(Look::Lock).shown()
            .text("controlling_project_id", "controlling_project_id", "controllingPermissionsProjectId").internal().quiet()
            .text(field::ownerId, Tr::tr("Owner"), "owner/id").internal().sticky()
            .computed(field::ownerName, Tr::tr("Owner"), nameOf({Kind::User}, "t.owner_id")).links("owner_id", {Kind::User}).shown()
            .createdAndUpdated()
            .computed(field::version, "version", "fingerprint(NULL, t.name, t.description, t.parent_project_id, t.owner_id)")
                .internal()
            .computed(field::isUnderLock, "is_under_lock", isUnderLock, Type::Boolean).internal()};
}

Stream workbooks() {
    return {
        .kind = Kind::Workbook, .singular = Tr::tr("Workbook"), .plural = Tr::tr("Workbooks"),
        .icon = "journal-richtext", .path = "/workbooks", .element = {"workbooks", "workbook"},
        .fields = "_all_", .sort = byAge, .sinceFilter = "updatedAt", .sinceColumn = "updated_at",
        .readableById = true, .searchSlot = 5,
        .columns = published(Columns().idAndName().description())
            .computed(field::totalViewCount, Tr::tr("Total views"),
                      "SELECT sum(o.total_view_count) FROM mirror.views_rows o WHERE o.workbook_id = t.id", Type::Integer).shown()
            .computed(field::lastAccessedAt, Tr::tr("Last used"), lastUsed(), Type::Time)
            .number(field::size, Tr::tr("Size (MB)"), "size").quiet()
            .flag(field::showTabs, Tr::tr("Shows tabs"), "showTabs")
            .flag(field::hasExtracts, Tr::tr("Has extracts"), "hasExtracts").sticky()
            .flag(field::encryptExtracts, Tr::tr("Encrypts extracts"), "encryptExtracts").sticky()
            .number("sheet_count", Tr::tr("Sheets"), "sheetCount").sticky()
            .time(field::lastPublishedAt, Tr::tr("Last published"), "lastPublishedAt").sticky()
            .text("location_type", Tr::tr("Location type"), "location/type").internal().sticky().quiet()
            .text(field::contentUrl, Tr::tr("Content URL"), "contentUrl")
            .hidden(field::webpageUrl, "webpageUrl").sticky().quiet()
            .hidden(field::defaultViewId, "defaultViewId").sticky().quiet()
            .computed(field::runsAWeek, Tr::tr("Refreshes per week"), runsAWeek("workbook_id"), Type::Integer)};
}

Stream views() {
    return {
        .kind = Kind::View, .singular = Tr::tr("View"), .plural = Tr::tr("Views"), .icon = "bar-chart",
        .path = "/views", .element = {"views", "view"},
        // _all_ would repeat the whole workbook in every view.
        .fields = "_default_,sheetType,favoritesTotal", .sort = "createdAt:asc,contentUrl:asc", .flag = "includeUsageStatistics",
        .sinceFilter = "updatedAt", .sinceColumn = "updated_at", .readableById = true, .searchSlot = 6,
        .columns = published(Columns().idAndName().reference("workbook", Tr::tr("Workbook"), "workbook/id", {Kind::Workbook}).shown(),
                             "coalesce(" + lookup(Kind::Workbook, "t.workbook_id") + " || '/', '') || t.name", "NULL")
            .number(field::totalViewCount, Tr::tr("Total views"), "usage/totalViewCount").shown().sticky().quiet()
            .number("favorites_total", Tr::tr("Favourites"), "favoritesTotal").sticky().quiet()
            .text(field::sheetType, Tr::tr("Sheet type"), "sheetType").as(Look::Word).sticky()
            .text(field::contentUrl, Tr::tr("Content URL"), "contentUrl")
            .hidden("view_url_name", "viewUrlName").sticky().quiet()};
}

Stream workbookViews() {
    Stream alias = views();
    alias.name = "workbook_views";
    alias.plural = Tr::tr("Views by workbook");
    alias.table = "mirror.views_rows";
    alias.fetcher = Fetcher::Alias;
    alias.needs = {Kind::View};
    alias.searchSlot = 0;
    return alias;
}

Stream customViews() {
    return {
        .kind = Kind::CustomView, .singular = Tr::tr("Custom view"),
        .plural = Tr::tr("Custom views"), .icon = "bookmark", .path = "/customviews",
        .element = {"customViews", "customView"}, .sort = byAge, .sinceFilter = "updatedAt", .sinceColumn = "updated_at",
        .readableById = true, .minorApiVersion = 18, .searchSlot = 7,
        .columns = Columns().idAndName()
            .reference("view", Tr::tr("View"), "view/id", {Kind::View}).shown()
            .reference("workbook", Tr::tr("Workbook"), "workbook/id", {Kind::Workbook}).shown()
            .owner()
            .flag("shared", Tr::tr("Shared"), "shared").shown()
            .time(field::lastAccessedAt, Tr::tr("Last used"), "lastAccessedAt").shown().quiet()
            .createdAndUpdated()};
}

Stream datasources() {
    return {
        .kind = Kind::Datasource, .singular = Tr::tr("Data source"),
        .plural = Tr::tr("Data sources"), .icon = "database", .path = "/datasources",
        .element = {"datasources", "datasource"}, .fields = "_all_", .sort = byAge,
        .sinceFilter = "updatedAt", .sinceColumn = "updated_at", .readableById = true, .searchSlot = 8,
        .columns = published(Columns().idAndName().description())
            .text(field::type, Tr::tr("Type"), "type").shown()
            .flag(field::isCertified, Tr::tr("Certified"), "isCertified").shown()
            .text(field::certificationNote, Tr::tr("Certification note"), "certificationNote")
            .computed(field::lastAccessedAt, Tr::tr("Last used"), lastUsed(), Type::Time)
            .number("size", Tr::tr("Size (MB)"), "size").sticky().quiet()
            .flag(field::hasExtracts, Tr::tr("Has extracts"), "hasExtracts").sticky()
            .flag(field::encryptExtracts, Tr::tr("Encrypts extracts"), "encryptExtracts").sticky()
            .flag(field::useRemoteQueryAgent, Tr::tr("Uses Bridge"), "useRemoteQueryAgent").sticky()
            .flag("has_alert", Tr::tr("Has an alert"), "hasAlert").sticky()
            .text("server_name", Tr::tr("Server"), "serverName").sticky()
            .number("connected_workbooks_count", Tr::tr("Connected workbooks"), "connectedWorkbooksCount").sticky().quiet()
            .number("favorites_total", Tr::tr("Favourites"), "favoritesTotal").sticky().quiet()
            .text(field::contentUrl, Tr::tr("Content URL"), "contentUrl")
            .hidden(field::webpageUrl, "webpageUrl").sticky().quiet()
            .computed(field::labels, Tr::tr("Labels"), labelsOfRow(), Type::List)
            .computed(field::runsAWeek, Tr::tr("Refreshes per week"), runsAWeek("datasource_id"), Type::Integer)};
}

Stream flows() {
    return {
        .kind = Kind::Flow, .singular = Tr::tr("Flow"), .plural = Tr::tr("Flows"), .icon = "shuffle",
        .path = "/flows", .element = {"flows", "flow"}, .sort = byAge,
        .sinceFilter = "updatedAt", .sinceColumn = "updated_at", .readableById = true, .minorApiVersion = 3, .searchSlot = 9,
        .columns = published(Columns().idAndName().description())
            .computed(field::lastAccessedAt, Tr::tr("Last used"), lastUsed(), Type::Time)
            .text("file_type", Tr::tr("File type"), "fileType")
            .hidden(field::webpageUrl, "webpageUrl").sticky().quiet()
            .computed(field::labels, Tr::tr("Labels"), labelsOfRow(), Type::List)};
}

Stream virtualConnections() {
    return {
        .kind = Kind::VirtualConnection, .singular = Tr::tr("Virtual connection"),
        .plural = Tr::tr("Virtual connections"), .icon = "plug",
        .path = "/virtualConnections", .element = {"virtualConnections", "virtualConnection"},
        .readableById = true, .isListedInPart = true, .mayBeAbsent = true, .minorApiVersion = 18,
        .columns = Columns().idAndName()
            .text(field::projectId, Tr::tr("Project"), "project/id").internal().sticky()
            .computed(field::projectPath, Tr::tr("Project"), projectPath()).as(Look::Place).links("project_id", {Kind::Project}).shown()
            .text(field::ownerId, Tr::tr("Owner"), "owner/id").internal().sticky()
            .computed(field::ownerName, Tr::tr("Owner"), nameOf({Kind::User}, "t.owner_id")).links("owner_id", {Kind::User}).shown()
            .createdAndUpdated()
            .flag(field::isCertified, Tr::tr("Certified"), "isCertified").shown().sticky()
            .flag(field::hasExtracts, Tr::tr("Has extracts"), "hasExtracts").sticky()
            .hidden(field::webpageUrl, "webpageUrl").sticky().quiet()
            .computed(field::labels, Tr::tr("Labels"), labelsOfRow(), Type::List)};
}

Columns connection(const QString& parentLabel, const Kinds& parents) {
    return Columns().hidden(field::id, "id")
        .computed(field::name, Tr::tr("Host"), "coalesce(nullif(t.server_address, ''), t.type)").shown()
        .reference("parent", parentLabel, {}, parents).shown()
        .text(field::type, Tr::tr("Type"), "type").shown()
        .text(field::serverAddress, Tr::tr("Server"), "serverAddress")
        .text(field::serverPort, Tr::tr("Port"), "serverPort").shown()
        .text(field::userName, Tr::tr("Account"), "userName").shown()
        .flag(field::embedPassword, Tr::tr("Embeds password"), "embedPassword").shown()
        .text(field::authenticationType, Tr::tr("Authentication"), "authenticationType")
        .flag("query_tagging_enabled", Tr::tr("Query tagging"), "queryTaggingEnabled");
}

Stream datasourceConnections() {
    return {
        .kind = Kind::DatasourceConnection, .singular = Tr::tr("Data source connection"),
        .plural = Tr::tr("Data source connections"), .icon = "plug",
        .fetcher = Fetcher::PerItem, .needs = {Kind::Datasource}, .path = "/connections",
        .element = {"connections", "connection"}, .paging = Paging::None, .parentStamp = "updated_at",
        .columns = connection(Tr::tr("Data source"), {Kind::Datasource})
            .computed(field::datasourceId, "datasource_id", "t.parent_id").internal()
            .flag(field::oauthManagedKeychain, Tr::tr("Saved OAuth credentials"), "useOAuthManagedKeychain").quiet()};
}

Stream workbookConnections() {
    return {
        .kind = Kind::WorkbookConnection, .singular = Tr::tr("Workbook or flow connection"),
        .plural = Tr::tr("Workbook and flow connections"), .icon = "plug",
        .fetcher = Fetcher::PerItem, .needs = {Kind::Workbook, Kind::Flow}, .path = "/connections",
        .element = {"connections", "connection"}, .paging = Paging::None, .parentStamp = "updated_at", .runsLast = true,
        .columns = connection(Tr::tr("Workbook or flow"), {Kind::Workbook, Kind::Flow})
            .computed(field::workbookId, "workbook_id", lookup(Kind::Workbook, "t.parent_id", "o.id")).internal()
            .computed(field::flowId, "flow_id", lookup(Kind::Flow, "t.parent_id", "o.id")).internal()
            // Not the LUID of a published data source, even when the connection is to one.
            .hidden(field::datasourceId, "datasource/id")
            .text("datasource_name", Tr::tr("Data source name"), "datasource/name").shown()
            .flag(field::oauthManagedKeychain, Tr::tr("Saved OAuth credentials"), "useOAuthManagedKeychain").quiet()};
}

/// Tableau's schema and its own client spell the attributes differently.
Stream virtualConnectionLinks() {
    return {
        .kind = Kind::VirtualConnectionLink, .singular = Tr::tr("Connection of a virtual connection"),
        .plural = Tr::tr("Connections of virtual connections"), .icon = "plug",
        .fetcher = Fetcher::PerItem, .needs = {Kind::VirtualConnection}, .path = "/connections",
        .element = {"virtualConnectionConnections", "connection"}, .paging = Paging::None, .parentStamp = "updated_at",
        .minorApiVersion = 18,
        .columns = Columns().hidden(field::id, "connectionId|id")
            .computed(field::name, Tr::tr("Host"), "coalesce(nullif(t.server_address, ''), t.type)").shown()
            .reference("parent", Tr::tr("Virtual connection"), {}, {Kind::VirtualConnection}).shown()
            .text(field::type, Tr::tr("Type"), "dbClass|type").shown()
            .text(field::serverAddress, Tr::tr("Server"), "serverAddress|server")
            .text(field::serverPort, Tr::tr("Port"), "serverPort|port").shown()
            .text(field::userName, Tr::tr("Account"), "userName|username").shown()};
}

Stream usage() {
    const Kinds measured{Kind::Workbook, Kind::Datasource, Kind::Flow};
    return {
        .kind = Kind::Usage, .singular = Tr::tr("Usage"), .plural = Tr::tr("Usage"), .icon = "activity",
        .fetcher = Fetcher::Usage, .needs = measured, .keepsHistory = false,
        .columns = Columns().hidden(field::id)
            .computed(field::name, Tr::tr("Name"), nameOf(measured, "t.id")).links("id", measured).shown()
            .text(field::itemKind, Tr::tr("Item kind")).as(Look::Kind).shown()
            .text(field::source, Tr::tr("Source")).as(Look::Word).shown()
            .time(field::lastAccessedAt, Tr::tr("Last used")).shown()
            .flag(field::neverUsed, Tr::tr("Never used")).shown()
            .number("hits_14_days", Tr::tr("Uses (14 days)")).shown()
            .number("hits_30_days", Tr::tr("Uses (30 days)")).shown()
            .number("hits_90_days", Tr::tr("Uses (90 days)")).shown()
            .number("hits_365_days", Tr::tr("Uses (365 days)")).shown()
            .number(field::hitsTotal, Tr::tr("Uses (all time)")).shown()};
}

} // namespace

QList<Stream> contentStreams() {
    return {projects(), workbooks(), views(), workbookViews(), customViews(), datasources(), flows(),
            virtualConnections(), datasourceConnections(), workbookConnections(), virtualConnectionLinks(), usage()};
}

} // namespace tw
