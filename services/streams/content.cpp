#include "services/streams/descriptions.h"

// clang-format off
namespace tw {
namespace {

const char* const byAge = "createdAt:asc,name:asc";

QString projectPath() {
    return lookup("projects", "t.project_id", "o.path");
}

/// Adds what all published content has: its project, owner, tags and times.
Columns published(Columns columns, const QString& ownPath = "t.name", const QString& description = "t.description") {
    return columns
        .text("project_id", Tr::tr("Project"), "project/id").internal()
        .computed("project_path", Tr::tr("Project"), projectPath()).links("project_id", {"projects"}).shown()
        .computed("path", Tr::tr("Path"), QString("coalesce(%1 || '/', iif(t.project_id IS NULL, 'Personal space/', '')) || %2")
                                              .arg(projectPath(), ownPath)).internal()
        .owner()
        .createdAndUpdated()
        .texts("tags", Tr::tr("Tags"), "tags/tag/label").shown().searched()
        .computed("version", "version", "fingerprint(t.tags, t.name, " + description + ", t.project_id, t.owner_id)")
            .internal();
}

QString lastUsed() {
    return lookup("usage", "t.id", "o.last_accessed_at");
}

Stream projects() {
    return {
        .name = "projects", .kind = "project", .singular = Tr::tr("Project"), .plural = Tr::tr("Projects"),
        .icon = "folder", .path = "/projects", .element = {"projects", "project"}, .sort = byAge,
        .sinceFilter = "updatedAt", .sinceColumn = "updated_at", .searchSlot = 4,
        .columns = Columns().idAndName().description()
            .text("parent_project_id", Tr::tr("Parent project"), "parentProjectId").internal()
            .computed("project_path", Tr::tr("Parent project"), lookup("projects", "t.parent_project_id", "o.path"))
                .links("parent_project_id", {"projects"}).shown()
            .computed("path", Tr::tr("Path"), "t.path").internal()
            .text("content_permissions", Tr::tr("Permissions"), "contentPermissions").shown()
            .text("controlling_project_id", "controlling_project_id", "controllingPermissionsProjectId").internal().quiet()
            .text("owner_id", Tr::tr("Owner"), "owner/id").internal().sticky()
            .computed("owner_name", Tr::tr("Owner"), nameOf({"users"}, "t.owner_id")).links("owner_id", {"users"}).shown()
            .createdAndUpdated()
            .computed("version", "version", "fingerprint(NULL, t.name, t.description, t.parent_project_id, t.owner_id)")
                .internal()
            .list()};
}

Stream workbooks() {
    return {
        .name = "workbooks", .kind = "workbook", .singular = Tr::tr("Workbook"), .plural = Tr::tr("Workbooks"),
        .icon = "journal-richtext", .path = "/workbooks", .element = {"workbooks", "workbook"},
        .fields = "_all_", .sort = byAge, .sinceFilter = "updatedAt", .sinceColumn = "updated_at",
        .readableById = true, .searchSlot = 5,
        .columns = published(Columns().idAndName().description())
            .computed("total_view_count", Tr::tr("Total views"),
                      "SELECT sum(o.total_view_count) FROM mirror.views_rows o WHERE o.workbook_id = t.id", Type::Integer).shown()
            .computed("last_accessed_at", Tr::tr("Last used"), lastUsed(), Type::Time)
            .number("size", Tr::tr("Size (MB)"), "size").quiet()
            .flag("show_tabs", Tr::tr("Shows tabs"), "showTabs")
            .flag("has_extracts", Tr::tr("Has extracts"), "hasExtracts").sticky()
            .flag("encrypt_extracts", Tr::tr("Encrypts extracts"), "encryptExtracts").sticky()
            .number("sheet_count", Tr::tr("Sheets"), "sheetCount").sticky()
            .time("last_published_at", Tr::tr("Last published"), "lastPublishedAt").sticky()
            .text("location_type", Tr::tr("Location type"), "location/type").internal().sticky().quiet()
            .text("content_url", Tr::tr("Content URL"), "contentUrl")
            .hidden("webpage_url", "webpageUrl").sticky().quiet()
            .hidden("default_view_id", "defaultViewId").sticky().quiet()
            .list()};
}

Stream views() {
    return {
        .name = "views", .kind = "view", .singular = Tr::tr("View"), .plural = Tr::tr("Views"), .icon = "bar-chart",
        .path = "/views", .element = {"views", "view"},
        // _all_ would repeat the whole workbook in every view.
        .fields = "_default_,sheetType,favoritesTotal", .sort = "createdAt:asc,contentUrl:asc", .flag = "includeUsageStatistics",
        .sinceFilter = "updatedAt", .sinceColumn = "updated_at", .readableById = true, .searchSlot = 6,
        .columns = published(Columns().idAndName().reference("workbook", Tr::tr("Workbook"), "workbook/id", {"workbooks"}).shown(),
                             "coalesce(" + lookup("workbooks", "t.workbook_id") + " || '/', '') || t.name", "NULL")
            .number("total_view_count", Tr::tr("Total views"), "usage/totalViewCount").shown().sticky().quiet()
            .number("favorites_total", Tr::tr("Favourites"), "favoritesTotal").sticky().quiet()
            .text("sheet_type", Tr::tr("Sheet type"), "sheetType").sticky()
            .text("content_url", Tr::tr("Content URL"), "contentUrl")
            .hidden("view_url_name", "viewUrlName").sticky().quiet()
            .list()};
}

Stream workbookViews() {
    Stream alias = views();
    alias.name = "workbook_views";
    alias.plural = Tr::tr("Views by workbook");
    alias.table = "mirror.views_rows";
    alias.fetcher = Fetcher::Alias;
    alias.needs = {"views"};
    alias.searchSlot = 0;
    return alias;
}

Stream customViews() {
    return {
        .name = "custom_views", .kind = "custom_view", .singular = Tr::tr("Custom view"),
        .plural = Tr::tr("Custom views"), .icon = "bookmark", .path = "/customviews",
        .element = {"customViews", "customView"}, .sort = byAge, .sinceFilter = "updatedAt", .sinceColumn = "updated_at",
        .readableById = true, .minorApiVersion = 18, .searchSlot = 7,
        .columns = Columns().idAndName()
            .reference("view", Tr::tr("View"), "view/id", {"views"}).shown()
            .reference("workbook", Tr::tr("Workbook"), "workbook/id", {"workbooks"}).shown()
            .owner()
            .flag("shared", Tr::tr("Shared"), "shared").shown()
            .time("last_accessed_at", Tr::tr("Last used"), "lastAccessedAt").shown().quiet()
            .createdAndUpdated()
            .list()};
}

Stream datasources() {
    return {
        .name = "datasources", .kind = "datasource", .singular = Tr::tr("Data source"),
        .plural = Tr::tr("Data sources"), .icon = "database", .path = "/datasources",
        .element = {"datasources", "datasource"}, .fields = "_all_", .sort = byAge,
        .sinceFilter = "updatedAt", .sinceColumn = "updated_at", .readableById = true, .searchSlot = 8,
        .columns = published(Columns().idAndName().description())
            .text("type", Tr::tr("Type"), "type").shown()
            .flag("is_certified", Tr::tr("Certified"), "isCertified").shown()
            .text("certification_note", Tr::tr("Certification note"), "certificationNote")
            .computed("last_accessed_at", Tr::tr("Last used"), lastUsed(), Type::Time)
            .number("size", Tr::tr("Size (MB)"), "size").sticky().quiet()
            .flag("has_extracts", Tr::tr("Has extracts"), "hasExtracts").sticky()
            .flag("encrypt_extracts", Tr::tr("Encrypts extracts"), "encryptExtracts").sticky()
            .flag("use_remote_query_agent", Tr::tr("Uses Bridge"), "useRemoteQueryAgent").sticky()
            .flag("has_alert", Tr::tr("Has an alert"), "hasAlert").sticky()
            .text("server_name", Tr::tr("Server"), "serverName").sticky()
            .number("connected_workbooks_count", Tr::tr("Connected workbooks"), "connectedWorkbooksCount").sticky().quiet()
            .number("favorites_total", Tr::tr("Favourites"), "favoritesTotal").sticky().quiet()
            .text("content_url", Tr::tr("Content URL"), "contentUrl")
            .hidden("webpage_url", "webpageUrl").sticky().quiet()
            .list()};
}

Stream flows() {
    return {
        .name = "flows", .kind = "flow", .singular = Tr::tr("Flow"), .plural = Tr::tr("Flows"), .icon = "shuffle",
        .path = "/flows", .element = {"flows", "flow"}, .sort = byAge,
        .sinceFilter = "updatedAt", .sinceColumn = "updated_at", .readableById = true, .minorApiVersion = 3, .searchSlot = 9,
        .columns = published(Columns().idAndName().description())
            .computed("last_accessed_at", Tr::tr("Last used"), lastUsed(), Type::Time)
            .text("file_type", Tr::tr("File type"), "fileType")
            .hidden("webpage_url", "webpageUrl").sticky().quiet()
            .list()};
}

Columns connection(const QString& parentLabel, const QStringList& parents) {
    return Columns().hidden("id", "id")
        .computed("name", Tr::tr("Host"), "coalesce(nullif(t.server_address, ''), t.type)").shown()
        .reference("parent", parentLabel, {}, parents).shown()
        .text("type", Tr::tr("Type"), "type").shown()
        .text("server_address", Tr::tr("Server"), "serverAddress")
        .text("server_port", Tr::tr("Port"), "serverPort").shown()
        .text("user_name", Tr::tr("Account"), "userName").shown()
        .flag("embed_password", Tr::tr("Embeds password"), "embedPassword").shown()
        .text("authentication_type", Tr::tr("Authentication"), "authenticationType")
        .flag("query_tagging_enabled", Tr::tr("Query tagging"), "queryTaggingEnabled");
}

Stream datasourceConnections() {
    return {
        .name = "datasource_connections", .kind = "datasource_connection", .singular = Tr::tr("Data source connection"),
        .plural = Tr::tr("Data source connections"), .icon = "plug",
        .fetcher = Fetcher::PerItem, .needs = {"datasources"}, .path = "/connections",
        .element = {"connections", "connection"}, .paging = Paging::None, .parentStamp = "updated_at",
        .columns = connection(Tr::tr("Data source"), {"datasources"})
            .computed("datasource_id", "datasource_id", "t.parent_id").internal()
            .list()};
}

Stream workbookConnections() {
    return {
        .name = "workbook_connections", .kind = "workbook_connection", .singular = Tr::tr("Workbook or flow connection"),
        .plural = Tr::tr("Workbook and flow connections"), .icon = "plug",
        .fetcher = Fetcher::PerItem, .needs = {"workbooks", "flows"}, .path = "/connections",
        .element = {"connections", "connection"}, .paging = Paging::None, .parentStamp = "updated_at", .runsLast = true,
        .columns = connection(Tr::tr("Workbook or flow"), {"workbooks", "flows"})
            .computed("workbook_id", "workbook_id", lookup("workbooks", "t.parent_id", "o.id")).internal()
            .computed("flow_id", "flow_id", lookup("flows", "t.parent_id", "o.id")).internal()
            // Not the LUID of a published data source, even when the connection is to one.
            .hidden("datasource_id", "datasource/id")
            .text("datasource_name", Tr::tr("Data source name"), "datasource/name").shown()
            .list()};
}

Stream usage() {
    const QStringList measured{"workbooks", "datasources", "flows"};
    return {
        .name = "usage", .kind = "usage", .singular = Tr::tr("Usage"), .plural = Tr::tr("Usage"), .icon = "activity",
        .fetcher = Fetcher::Usage, .needs = measured, .keepsHistory = false,
        .columns = Columns().hidden("id")
            .computed("name", Tr::tr("Name"), nameOf(measured, "t.id")).links("id", measured).shown()
            .text("item_kind", Tr::tr("Item kind")).shown()
            .text("source", Tr::tr("Source")).shown()
            .time("last_accessed_at", Tr::tr("Last used")).shown()
            .flag("never_used", Tr::tr("Never used")).shown()
            .number("hits_14_days", Tr::tr("14 days")).shown()
            .number("hits_30_days", Tr::tr("30 days")).shown()
            .number("hits_90_days", Tr::tr("90 days")).shown()
            .number("hits_365_days", Tr::tr("365 days")).shown()
            .number("hits_total", Tr::tr("All time")).shown()
            .list()};
}

} // namespace

QList<Stream> contentStreams() {
    return {projects(), workbooks(), views(), workbookViews(), customViews(), datasources(), flows(),
            datasourceConnections(), workbookConnections(), usage()};
}

} // namespace tw
