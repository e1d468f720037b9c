#include "services/lineage/filenodes.h"

#include "services/core/text.h"
#include "services/documents/captions.h"
#include "services/lineage/lineagestore.h"
#include "services/lineage/sqlnames.h"

#include <QCryptographicHash>

namespace tw {
namespace {

/// The id of a part of a node. Ids are short, in lower case, and start with that of the item whose file has them.
QString partId(const QString& holderId, const QString& name) {
    const QByteArray hash = QCryptographicHash::hash((holderId + '\n' + name).toUtf8(), QCryptographicHash::Md5);
    const QString top = holderId.startsWith(fileNodePrefix) ? holderId.section('/', 0, 0) : fileNodePrefix;
    return top + '/' + QString::fromLatin1(hash.left(10).toHex());
}

/// BigQuery has a project in place of a database.
QString databaseOf(const Document::Link& link) {
    return link.database.isEmpty() ? link.settings.value("catalog") : link.database;
}

class FileNodes {
public:
    FileNodes(Database& database, const ItemRef& item, const Document& document)
        : m_database(database), m_item(item), m_document(document), m_captions(document),
          m_ownId(fileNodePrefix + item.id) {}

    QList<LineageNode> make(const QString& name) {
        m_holderId = apiNodeOf(m_item.id);
        if (m_holderId.isEmpty()) {
            m_holderId = m_ownId;
            add({.id = m_ownId,
                 .kind = kindName(m_item.kind()),
                 .type = m_document.isWorkbook ? "Workbook" : (m_document.isFlow ? "Flow" : "PublishedDatasource"),
                 .name = name,
                 .luid = m_item.id});
        }
        if (m_document.isFlow) {
            addFlow(name);
            return m_nodes.values();
        }
        std::ranges::for_each(m_document.sources, [this](const Document::Source& each) { addSource(each); });
        m_database.each("SELECT name, id FROM views_rows WHERE workbook_id = ?", {m_item.id},
                        [this](const QString& view, const QString& id) { m_viewIds[view] = id; });
        std::ranges::for_each(m_document.sheets, [this](const Document::Sheet& each) { addSheet(each); });
        return m_nodes.values();
    }

private:
    QString add(const LineageNode& node) { return m_nodes.insert(node.id, node).key(); }

    QString apiNodeOf(const QString& luid) const {
        return m_database.value("SELECT id FROM lineage_rows WHERE luid = ? AND id NOT GLOB 'file:*'", {luid})
            .toString();
    }

    QString apiPartOf(const QString& holderId, const QString& name) const {
        return holderId.startsWith(fileNodePrefix)
                   ? QString()
                   : m_database
                         .value("SELECT id FROM lineage_rows WHERE parent = (SELECT n FROM lineage_rows WHERE id = ?) "
                                "AND +folded_name = ? AND id NOT GLOB 'file:*'",
                                {holderId, folded(name)})
                         .toString();
    }

    QString sourceId(const QString& source) const { return m_document.isWorkbook ? partId(m_ownId, source) : m_ownId; }
    QString fieldId(const QString& source, const QString& name) const { return partId(sourceId(source), name); }
    QString sheetId(const QString& name) const { return partId(m_ownId, "sheet " + name); }

    QString addDatabase(const QString& given, const Document::Link& link) {
        QString name;
        for (const QString& candidate :
             {given, databaseOf(link), link.file, link.settings.value("directory"), link.server, link.type}) {
            name = name.isEmpty() ? candidate : name;
        }
        // The host of a database that only a table's name gives is a guess.
        const bool isItsOwn = given.isEmpty() || folded(given) == folded(databaseOf(link));
        const QString id = partId({}, folded(name));
        if (!m_nodes.contains(id)) {
            add({.id = id, .kind = "database", .type = link.file.isEmpty() ? "DatabaseServer" : "File", .name = name});
        }
        if (LineageNode& database = m_nodes[id]; isItsOwn && database.connectionType.isEmpty()) {
            database.connectionType = link.type;
            database.host = link.server;
        } else if (isItsOwn && folded(database.host) != folded(link.server)) {
            database.host.clear();
        }
        return id;
    }

    QString addTable(const QStringList& parts, const Document::Link& link) {
        const QString schema = parts.value(parts.size() - 2);
        const QString catalog = parts.value(parts.size() - 3);
        const QString known =
            m_database
                .value(
                    "SELECT t.id FROM lineage_rows t JOIN lineage_rows p ON p.n = t.parent WHERE t.folded_name = ? AND "
                    "t.kind = 'table' AND t.id NOT GLOB 'file:*' AND fold(coalesce(t.schema, '')) = ? AND "
                    "fold(coalesce(t.catalog, p.name)) = ?",
                    {folded(parts.last()), folded(schema), folded(catalog.isEmpty() ? databaseOf(link) : catalog)})
                .toString();
        if (!known.isEmpty()) {
            return known;
        }
        const QString parent = addDatabase(catalog, link);
        const QString id = partId(parent, folded(schema + '\n' + parts.last()));
        return add({.id = id,
                    .kind = "table",
                    .type = "DatabaseTable",
                    .name = parts.last(),
                    .parentId = parent,
                    .schema = schema,
                    .edges = {{parent, id, EdgeKind::Feeds}}});
    }

    QString addRelation(const Document::Source& source, const Document::Relation& relation) {
        const auto named = std::ranges::find(source.links, relation.link, &Document::Link::name);
        const Document::Link link = named == source.links.end() ? source.links.value(0) : *named;
        if (relation.type != Document::Relation::Type::CustomSql) {
            QStringList parts = splitName(relation.table);
            // BigQuery's are written as [project.dataset].[table].
            if (link.type == u"bigquery" && parts.size() == 2 && parts.first().contains('.')) {
                parts = QStringList{parts.first().section('.', 0, -2), parts.first().section('.', -1), parts.last()};
            }
            return addTable(parts, link);
        }
        return addQuery(source, relation.table, relation.sql, link);
    }

    QString addQuery(const Document::Source& source, const QString& name, const QString& sql,
                     const Document::Link& link) {
        LineageNode query{.id = partId(sourceId(source.name),
                                       "sql " + name + link.name + (m_document.isFlow ? source.name : QString())),
                          .kind = "custom_sql",
                          .type = "CustomSQLTable",
                          .name = name,
                          .parentId = addDatabase({}, link),
                          .connectionType = link.type,
                          .text = sql,
                          .unparsed = true};
        query.edges.append({query.parentId, query.id, EdgeKind::Mention});
        for (const QStringList& parts : tablesIn(sql)) {
            query.edges.append({addTable(parts, link), query.id, EdgeKind::Mention});
        }
        return add(query);
    }

    /// The flow's own node may be the Metadata API's, so a node of ours carries the links. What its steps do with a
    /// column is not worked out, so a column's link is only a possible one.
    void addFlow(const QString& name) {
        LineageNode carrier{.id = partId(m_ownId, "steps"), .kind = "flow_step", .name = name, .parentId = m_holderId};
        for (const Document::Source& step : m_document.sources) {
            const Document::Link link = step.links.value(0);
            Document::Relation input = step.relations.value(0, {Document::Relation::Type::Other});
            if (input.type == Document::Relation::Type::Table && input.table.contains("Parameters.")) {
                input = {Document::Relation::Type::CustomSql, step.name, "SELECT * FROM " + input.table};
            } else if (input.type == Document::Relation::Type::Table && splitName(input.table).size() == 1 &&
                       link.settings.contains("schema")) {
                input.table.prepend('[' + link.settings["schema"] + "].");
            }
            if (input.type == Document::Relation::Type::CustomSql) {
                // Steps can share a name, and a query's id is made from it.
                const QString query = addQuery({.name = QString::number(m_nodes.size())}, input.table, input.sql, link);
                carrier.edges.append({query, m_holderId, EdgeKind::Feeds});
            } else if (input.type == Document::Relation::Type::Table) {
                const QString table = addRelation(step, input);
                carrier.edges.append({table, m_holderId, EdgeKind::Feeds});
                for (const Document::Field& field : step.fields) {
                    carrier.edges.append({addColumn(table, {.column = field.name}), m_holderId, EdgeKind::Mention});
                }
                if (step.fields.isEmpty()) {
                    const QString id = partId(m_ownId, "any columns of " + table);
                    add({.id = id,
                         .kind = "flow_step",
                         .type = "AnyColumns",
                         .name = step.name,
                         .parentId = m_holderId,
                         .edges = {{table, id, EdgeKind::Mention}, {id, m_holderId, EdgeKind::Mention}}});
                }
            }
        }
        for (const Document::Output& output : m_document.outputs) {
            for (const QString& written : nodesWrittenBy(output)) {
                carrier.edges.append({m_holderId, written, EdgeKind::Feeds});
            }
        }
        add(carrier);
    }

    QStringList nodesWrittenBy(const Document::Output& output) {
        if (output.kind == u"table") {
            return {addTable(output.table, {})};
        }
        return m_database.texts(
            "SELECT coalesce(r.id, 'file:' || d.id) FROM datasources_rows d JOIN projects_rows p ON p.id = "
            "d.project_id LEFT JOIN lineage_rows r ON r.luid = d.id WHERE d.name = ? AND p.name = ?",
            {output.name, orNull(output.project)});
    }

    QString addColumn(const QString& tableId, const Document::Field& field) {
        const QString known = apiPartOf(tableId, field.column);
        return !known.isEmpty() ? known
                                : add({.id = partId(tableId, folded(field.column)),
                                       .kind = "column",
                                       .type = "Column",
                                       .name = field.column,
                                       .parentId = tableId});
    }

    void addSource(const Document::Source& source) {
        const QString id = m_document.isWorkbook ? sourceId(source.name) : m_holderId;
        if (m_document.isWorkbook) {
            add({.id = id,
                 .kind = "embedded_datasource",
                 .type = "EmbeddedDatasource",
                 .name = source.label(),
                 .parentId = m_holderId,
                 .edges = {{id, m_holderId, EdgeKind::Feeds}}});
        }
        const auto feed = [&](const QString& from) {
            // A node of the Metadata API is not ours to change. Its fields then tell what feeds it.
            if (m_nodes.contains(id)) {
                m_nodes[id].edges.append({from, id, EdgeKind::Feeds});
            }
        };
        const QString luid =
            m_database.value("SELECT id FROM datasources_rows WHERE content_url = ?", {orNull(source.contentUrl)})
                .toString();
        const QString known = apiNodeOf(luid);
        if (!luid.isEmpty()) {
            feed(known.isEmpty() ? fileNodePrefix + luid : known);
        }
        QHash<QString, QString> tableIds;
        for (const Document::Relation& relation : source.relations) {
            feed(tableIds[relation.table] = addRelation(source, relation));
        }
        // Initial SQL can fill a temporary table, which is then all that the data source reads.
        for (const Document::Link& link : source.links) {
            if (!tablesIn(link.initialSql).isEmpty()) {
                feed(addQuery(source, "Initial SQL", link.initialSql, link));
            }
        }
        for (const Document::Field& each : source.fields) {
            LineageNode node = fieldNode(source, each, id);
            if (tableIds.contains(each.table)) {
                node.edges.append({addColumn(tableIds[each.table], each), node.id, EdgeKind::Data});
            } else if (!luid.isEmpty() && (!each.isDerived || !each.column.isEmpty())) {
                const QString remote = known.isEmpty() ? QString() : apiPartOf(known, each.label());
                node.type = "DatasourceField";
                node.text.clear();
                node.edges.append(
                    {remote.isEmpty() ? partId(fileNodePrefix + luid, each.name) : remote, node.id, EdgeKind::Data});
            }
            add(node);
        }
    }

    LineageNode fieldNode(const Document::Source& source, const Document::Field& field, const QString& parentId) const {
        LineageNode node{.id = fieldId(source.name, field.name),
                         .kind = "field",
                         .type = field.isDerived ? "GroupField" : "ColumnField",
                         .name = field.label(),
                         .parentId = parentId,
                         .dataType = field.datatype.toUpper(),
                         .description = field.description,
                         .text = m_captions.inFormula(field.formula, source.name)};
        if (field.isSet || !field.formula.isEmpty()) {
            node.type = field.isSet ? "SetField" : "CalculatedField";
        }
        for (const auto& [other, name] : field.needs) {
            node.edges.append({fieldId(other.isEmpty() ? source.name : other, name), node.id, EdgeKind::Data});
        }
        return node;
    }

    /// What the keys and filters of a source name, and of the published one behind it, is used by each sheet on it.
    QStringList alwaysNeededBy(const Document::Source& source) const {
        QStringList ids;
        for (const QString& name : source.alwaysNeeds) {
            ids << fieldId(source.name, name);
        }
        m_database.each("SELECT d.id, j.value FROM datasources_rows d JOIN files_rows f ON f.parent_id = d.id, "
                        "json_each(f.facts, '$.sources[0].always_needs') j WHERE d.content_url = ?",
                        {orNull(source.contentUrl)}, [&ids](const QString& luid, const QString& name) {
                            ids << partId(fileNodePrefix + luid, name);
                        });
        return ids;
    }

    void addSheet(const Document::Sheet& sheet) {
        const bool isWorksheet = sheet.type == Document::Sheet::Type::Worksheet;
        LineageNode node{.id = sheetId(sheet.name),
                         .kind = isWorksheet ? "sheet" : "dashboard",
                         .type = isWorksheet ? "Sheet" : "Dashboard",
                         .name = sheet.name,
                         .luid = m_viewIds.value(sheet.name),
                         .parentId = m_holderId};
        QStringList inputs;
        for (const auto& [source, name] : sheet.fields) {
            inputs << fieldId(source, name);
        }
        std::ranges::transform(sheet.shows, std::back_inserter(inputs),
                               [this](const QString& each) { return sheetId(each); });
        for (const Document::Source& source : m_document.sources) {
            if (sheet.sources.contains(source.name)) {
                node.edges.append({sourceId(source.name), node.id, EdgeKind::Feeds});
                if (!m_alwaysNeeded.contains(source.name)) {
                    m_alwaysNeeded[source.name] = alwaysNeededBy(source);
                }
                inputs << m_alwaysNeeded[source.name];
            }
        }
        for (const QString& input : std::as_const(inputs)) {
            node.edges.append({input, node.id, EdgeKind::Data});
        }
        add(node);
    }

    Database& m_database;
    ItemRef m_item;
    const Document& m_document;
    Captions m_captions;
    QString m_ownId;
    /// The item's node, which is the Metadata API's if that has one.
    QString m_holderId;
    QHash<QString, QString> m_viewIds;
    QHash<QString, QStringList> m_alwaysNeeded;
    QMap<QString, LineageNode> m_nodes;
};

} // namespace

QList<LineageNode> nodesOfFile(Database& database, const ItemRef& item, const QString& name, const Document& document) {
    return FileNodes(database, item, document).make(name);
}

} // namespace tw
