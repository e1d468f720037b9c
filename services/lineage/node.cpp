#include "services/lineage/node.h"

#include "services/lineage/sqlnames.h"

#include <QHash>
#include <QJsonArray>

namespace tw {
namespace {

QString kindOf(const QString& type) {
    static const QHash<QString, QString> kinds{{"DatabaseServer", "database"},
                                               {"File", "database"},
                                               {"CloudFile", "database"},
                                               {"WebDataConnector", "database"},
                                               {"DataCloud", "database"},
                                               {"DatabaseTable", "table"},
                                               {"CustomSQLTable", "custom_sql"},
                                               {"Column", "column"},
                                               {"PublishedDatasource", "datasource"},
                                               {"EmbeddedDatasource", "embedded_datasource"},
                                               {"Workbook", "workbook"},
                                               {"Sheet", "sheet"},
                                               {"Dashboard", "dashboard"},
                                               {"Flow", "flow"},
                                               {"VirtualConnection", "virtual_connection"},
                                               {"VirtualConnectionTable", "virtual_table"}};
    if (type.endsWith("Field")) {
        return type.startsWith("Flow") ? "flow_step" : "field";
    }
    return kinds.value(type);
}

QStringList idsAt(const QJsonObject& json, const QStringList& path) {
    QStringList ids;
    for (const QJsonObject& object : objectsIn(json[path.first()])) {
        ids << (path.size() == 1 ? QStringList{object["id"].toString()} : idsAt(object, path.mid(1)));
    }
    ids.removeAll(QString());
    ids.removeDuplicates();
    return ids;
}

void addEdges(LineageNode& node, const QJsonObject& json) {
    const auto from = [&](const QStringList& path, EdgeKind kind) {
        for (const QString& id : idsAt(json, path)) {
            node.edges.append({id, node.id, kind});
        }
    };
    const auto to = [&](const QStringList& path, EdgeKind kind) {
        for (const QString& id : idsAt(json, path)) {
            node.edges.append({node.id, id, kind});
        }
    };
    if (node.kind == "field") {
        for (const char* key : {"columns", "remoteField", "fields"}) {
            from({key}, EdgeKind::Data);
        }
        to({"sheet"}, EdgeKind::Data);
    } else if (node.kind == "column") {
        from({"remoteColumn"}, EdgeKind::Data);
    } else if (node.kind == "sheet") {
        from({json.contains("sheetFieldInstances") ? "sheetFieldInstances" : "datasourceFields"}, EdgeKind::Data);
        from({"parentEmbeddedDatasources"}, EdgeKind::Feeds);
    } else if (node.kind == "dashboard") {
        from({"sheets"}, EdgeKind::Data);
    } else if (node.kind == "table") {
        from({"database"}, EdgeKind::Feeds);
    } else if (node.kind == "custom_sql") {
        from({"tables"}, EdgeKind::Feeds);
        to({"columns", "referencedByFields", "datasource"}, EdgeKind::Feeds);
        if (node.unparsed) {
            from({"database"}, EdgeKind::Mention);
        }
    } else if (node.kind == "flow") {
        to({"nextDownstreamFlows"}, EdgeKind::Shortcut);
    } else if (node.kind == "flow_step") {
        const bool isInput = node.type.endsWith("InputField");
        const QStringList end =
            node.type.contains("Column") ? QStringList{"column", "table"} : QStringList{"field", "datasource"};
        isInput ? from(end.first(1), EdgeKind::Data) : to(end.first(1), EdgeKind::Data);
        from({"parentFields"}, EdgeKind::Data);
        for (const QString& holder : idsAt(json, end)) {
            for (const QString& flow : idsAt(json, {"flow"})) {
                node.edges.append({isInput ? holder : flow, isInput ? flow : holder, EdgeKind::Feeds});
            }
        }
    } else {
        from({"parentPublishedDatasources"}, EdgeKind::Feeds);
        from({"upstreamTables"}, EdgeKind::Shortcut);
        to({"workbook"}, EdgeKind::Feeds);
        to({"virtualConnection"}, EdgeKind::Feeds);
    }
}

} // namespace

LineageNode nodeFrom(const QJsonObject& json) {
    const auto text = [&json](const char* key) { return json[QLatin1String(key)].toString(); };
    LineageNode node{.id = text("id"),
                     .kind = kindOf(text("__typename")),
                     .type = text("__typename"),
                     .name = text("name"),
                     .luid = text("luid"),
                     .schema = text("schema"),
                     .connectionType = text("connectionType"),
                     .host = text("hostName") + text("filePath"),
                     .dataType = text("dataType") + text("remoteType"),
                     .description = text("description"),
                     .text = text("formula")};
    for (const char* key : {"table", "datasource", "workbook", "database", "flow", "virtualConnection"}) {
        if (node.parentId.isEmpty()) {
            node.parentId = idsAt(json, {key}).value(0);
        }
    }
    // `schema` is whichever was last picked in the editor.
    if (const QStringList parts = splitName(text("fullName")); parts.size() > 1 && parts.last() == node.name) {
        node.schema = parts[parts.size() - 2];
        node.catalog = parts.value(parts.size() - 3);
    }
    if (node.kind == "custom_sql") {
        node.text = text("query").replace("<<", "<").replace(">>", ">");
        node.unparsed = json["isUnsupportedCustomSql"].toBool() || json["tables"].toArray().isEmpty();
    }
    addEdges(node, json);
    return node;
}

QList<QJsonObject> objectsIn(const QJsonValue& member) {
    if (member.isObject()) {
        return {member.toObject()};
    }
    QList<QJsonObject> objects;
    for (const QJsonValue each : member.toArray()) {
        if (each.isObject()) {
            objects << each.toObject();
        }
    }
    return objects;
}

} // namespace tw
