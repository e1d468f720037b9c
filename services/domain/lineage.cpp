#include "services/core/text.h"
#include "services/domain/descriptions.h"

namespace tw {
namespace {

QString ofParent(const QString& value) {
    return "SELECT " + value + " FROM mirror.lineage_rows p WHERE p.n = t.parent";
}

QString ofGrandparent(const QString& value) {
    return ofParent("(SELECT " + value + " FROM mirror.lineage_rows g WHERE g.n = p.parent)");
}

/// database.schema.table.column, or workbook/source/field.
QString path() {
    return QString("coalesce((%1) || iif(t.kind = 'column', '.', '/'), '') || "
                   "coalesce((%2) || iif(t.kind IN ('table', 'column'), '.', '/'), '') || "
                   "coalesce(t.schema || '.', '') || t.name")
        .arg(ofParent("coalesce(p.catalog, (" + ofGrandparent("g.name") + "))"),
             ofParent("coalesce(t.catalog, coalesce(p.schema || '.', '') || p.name)"));
}

// clang-format off
Stream lineage() {
    return {
        .kind = Kind::LineageNode, .singular = Tr::tr("Lineage node"), .plural = Tr::tr("Lineage"),
        .icon = "diagram-3", .table = "(SELECT * FROM mirror.lineage_rows WHERE kind NOT NULL)",
        .fetcher = Fetcher::Lineage, .needs = {Kind::Workbook, Kind::Datasource, Kind::Flow}, .parentStamp = "updated_at",
        .keepsHistory = false, .searchSlot = 10,
        .columns = Columns().text(field::kind, Tr::tr("Kind")).as(Look::Kind).shown().idAndName()
            .computed(field::path, Tr::tr("Path"), path()).shown()
            .hidden(field::luid)
            .computed(field::parentId, "parent_id", ofParent("p.id")).internal()
            .text(field::type, Tr::tr("Type"))
            .text("schema", Tr::tr("Schema"))
            .text(field::connectionType, Tr::tr("Connection"))
            .text(field::host, Tr::tr("Host or file"))
            .text("data_type", Tr::tr("Data type"))
            .description()
            .text(field::text, Tr::tr("Formula or query"))
            .computed("origin", Tr::tr("Found in"), "iif(t.id GLOB 'file:*', 'files', 'metadata_api')").as(Look::Word)
            .computed(field::labels, Tr::tr("Labels"), labelsOfRow().replace("t.id", "t.luid"), Type::List)};
}

Stream formulas() {
    return {
        .kind = Kind::Formula, .singular = Tr::tr("Calculation"), .plural = Tr::tr("Calculations"),
        .icon = "calculator", .table = "(SELECT * FROM mirror.lineage_rows WHERE type = 'CalculatedField')",
        .fetcher = Fetcher::Part, .needs = {Kind::LineageNode}, .keepsHistory = false,
        .columns = Columns().idAndName()
            .computed(field::datasource, Tr::tr("Data source"), ofParent("p.name")).links("datasource_id", {Kind::Datasource}).shown()
            .computed(field::formula, Tr::tr("Formula"), "t.text").shown()
            .computed(field::workbook, Tr::tr("Workbook"), ofGrandparent("g.name")).links("workbook_id", {Kind::Workbook}).searched()
            .computed(field::datasourceId, "datasource_id", ofParent("p.luid")).internal()
            .computed(field::workbookId, "workbook_id", ofGrandparent("g.luid")).internal()
            .text("data_type", Tr::tr("Data type"))
            .description()
            .computed(field::flag, Tr::tr("Inconsistency"), "CASE WHEN t.other_formulas AND t.other_names THEN 'both' "
                      "WHEN t.other_formulas THEN 'name_has_other_formulas' "
                      "WHEN t.other_names THEN 'formula_has_other_names' END").as(Look::Word).shown()
            .number(field::otherNames, Tr::tr("Other names"))
            .number(field::otherFormulas, Tr::tr("Other formulas"))
            .hidden("gist")};
}

/// The name is a computed column, since Tableau's REST API is not asked whether it has changed.
Columns catalogColumns() {
    return Columns().hidden(field::id)
        .computed(field::name, Tr::tr("Name"), "t.name").shown()
        .computed(field::path, Tr::tr("Path"), path()).shown()
        .computed(field::labels, Tr::tr("Labels"), labelsOfRow(), Type::List).shown()
        .description()
        .computed(field::version, "version", "fingerprint(NULL, t.name, t.description, NULL, NULL)").internal();
}

/// Database tables, with the LUID from the REST API as their id.
Stream databaseTables() {
    return {
        .kind = Kind::DatabaseTable, .singular = Tr::tr("Table"), .plural = Tr::tr("Tables"), .icon = "table",
        .table = "(SELECT n, luid AS id, kind, name, parent, schema, catalog, description FROM mirror.lineage_rows "
                 "WHERE kind = 'table' AND luid NOT NULL)",
        .fetcher = Fetcher::Part, .needs = {Kind::LineageNode}, .keepsHistory = false, .columns = catalogColumns()};
}

/// The columns of those tables, likewise.
Stream databaseColumns() {
    return {
        .kind = Kind::DatabaseColumn, .singular = Tr::tr("Column"), .plural = Tr::tr("Columns"),
        .icon = "layout-three-columns",
        .table = "(SELECT n, luid AS id, kind, name, parent, schema, catalog, description, data_type "
                 "FROM mirror.lineage_rows c WHERE kind = 'column' AND luid NOT NULL AND EXISTS ("
                 "SELECT 1 FROM mirror.lineage_rows WHERE n = c.parent AND kind = 'table' AND luid NOT NULL))",
        .fetcher = Fetcher::Part, .needs = {Kind::LineageNode}, .keepsHistory = false,
        .columns = catalogColumns().text("data_type", Tr::tr("Data type"))
            .computed(field::tableId, Tr::tr("Table ID"), ofParent("p.luid")).internal()};
}

Stream files() {
    const Kinds& holders = contentKinds;
    return {
        .kind = Kind::File, .singular = Tr::tr("File"), .plural = Tr::tr("Files"), .icon = "file-earmark-code",
        .fetcher = Fetcher::Files, .needs = holders, .parentStamp = "updated_at",
        .runsLast = true, .isOptIn = true, .keepsHistory = false, .searchSlot = 11,
        .columns = Columns().hidden(field::id).hidden(field::parentId)
            .computed(field::name, Tr::tr("Name"), nameOf(holders, "t.id")).links("id", holders).shown()
            .text(field::itemKind, Tr::tr("Item kind")).as(Look::Kind).shown()
            .number(field::fieldCount, Tr::tr("Fields")).shown()
            .number(field::unusedFieldCount, Tr::tr("Unused fields")).shown()
            .number(field::sheetCount, Tr::tr("Sheets")).shown()
            .texts(field::publishedSources, Tr::tr("Published data sources")).shown()
            .texts(field::localFiles, Tr::tr("Local files"))
            .texts(field::idleUserFilters, Tr::tr("Unapplied user filters"))
            .text(field::text, Tr::tr("SQL and formulas")).searched()
            .hidden(field::facts)};
}
// clang-format on

} // namespace

QList<Stream> lineageStreams() {
    return {lineage(), formulas(), databaseTables(), databaseColumns(), files()};
}

const QHash<QString, KindLook>& lineageKinds() {
    static const QHash<QString, KindLook> kinds{
        {"database", {Tr::tr("Database"), Tr::tr("Databases"), "hdd-stack"}},

        {"custom_sql", {Tr::tr("Custom SQL"), Tr::tr("SQL queries"), "code-slash"}},
        {"virtual_table", {Tr::tr("Virtual table"), Tr::tr("Virtual tables"), "table"}},
        {"embedded_datasource", {Tr::tr("Embedded data source"), Tr::tr("Embedded data sources"), "database-down"}},
        {"field", {Tr::tr("Field"), Tr::tr("Fields"), "hash"}},
        {"sheet", {Tr::tr("Sheet"), Tr::tr("Sheets"), "bar-chart"}},
        {"dashboard", {Tr::tr("Dashboard"), Tr::tr("Dashboards"), "grid-1x2"}},
        {"flow_step", {Tr::tr("Flow field"), Tr::tr("Flow fields"), "shuffle"}}};
    return kinds;
}

} // namespace tw
