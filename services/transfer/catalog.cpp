#include "services/transfer/catalog.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/domain/projecttree.h"
#include "services/lineage/lookup.h"
#include "services/lineage/node.h"
#include "services/tableau/transport.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace tw {
namespace {

QJsonValue textOrNull(const QString& text) {
    return text.isEmpty() ? QJsonValue() : text;
}

/// All of the lineage, in memory.
class Assets {
public:
    struct Node {
        QString id, kind, type, name, luid, schema, connectionType, dataType, description, text;
        qint64 parent = 0;
        QList<qint64> down;
        QList<qint64> up;
        mutable qint64 visit = 0;
    };

    explicit Assets(Database& database) {
        m_nodes.resize(database.value("SELECT max(n) FROM lineage_rows").toLongLong() + 1);
        database.each("SELECT n, id, kind, type, name, luid, schema, connection_type, data_type, description, text, "
                      "parent FROM lineage_rows",
                      {}, [this](const Row& row) {
                          m_nodes[row.number("n")] = {row.text("id"),
                                                      row.text("kind"),
                                                      row.text("type"),
                                                      row.text("name"),
                                                      row.text("luid"),
                                                      row.text("schema"),
                                                      row.text("connection_type"),
                                                      row.text("data_type"),
                                                      row.text("description"),
                                                      row.text("text"),
                                                      row.number("parent")};
                      });
        database.each("SELECT source, target FROM lineage_links WHERE kind != ? AND max(source, target) < ?",
                      {int(EdgeKind::Mention), qint64(m_nodes.size())}, [this](qint64 source, qint64 target) {
                          m_nodes[source].down << target;
                          m_nodes[target].up << source;
                      });
    }

    const std::vector<Node>& all() const { return m_nodes; }
    const Node& parentOf(const Node& node) const { return m_nodes.at(node.parent); }

    /// All that the edges lead to. Downstream, the workbook of a sheet counts.
    QList<const Node*> reach(const Node& start, QList<qint64> Node::* edges) const {
        QList<const Node*> found{&start};
        start.visit = ++m_visit;
        const auto add = [&](const Node& node) {
            if (std::exchange(node.visit, m_visit) != m_visit) {
                found << &node;
            }
        };
        for (qsizetype index = 0; index < found.size(); ++index) {
            for (const qint64 next : found[index]->*edges) {
                add(m_nodes[next]);
            }
            if (edges == &Node::down && found[index]->kind == "sheet") {
                add(parentOf(*found[index]));
            }
        }
        return found.mid(1);
    }

    QList<const Node*> next(const Node& start, QList<qint64> Node::* edges) const {
        QList<const Node*> found;
        for (const qint64 number : start.*edges) {
            found << &m_nodes[number];
        }
        return found;
    }

private:
    std::vector<Node> m_nodes;
    mutable qint64 m_visit = 0;
};

using Asset = Assets::Node;

QJsonObject idOf(const Asset& node) {
    return {{"id", textOrNull(node.id)}};
}

QJsonArray listOf(const QList<const Asset*>& nodes, const QString& kind,
                  const std::function<QJsonObject(const Asset&)>& shape = idOf) {
    QJsonArray list;
    for (const Asset* node : nodes) {
        if (node->kind == kind || (kind == "datasource" && node->kind == "embedded_datasource")) {
            list << shape(*node);
        }
    }
    return list;
}

class CatalogWriter {
public:
    CatalogWriter(Database& database, const QString& folder)
        : m_database(database), m_assets(database), m_folder(folder), m_site(siteSettings(database)) {}

    Table run(LineageScope scope) {
        writeAssets("columns", scope.skipColumns ? QStringList() : QStringList{"column"}, &CatalogWriter::column);
        writeAssets("dashboards", {"dashboard"}, &CatalogWriter::dashboard);
        writeAssets("datasources", {"datasource", "embedded_datasource"}, &CatalogWriter::datasource);
        writeAssets("fields", scope.skipFields ? QStringList() : QStringList{"field"}, &CatalogWriter::field);
        writeAssets("sheets", {"sheet"}, &CatalogWriter::sheet);
        writeAssets("tables", {"table", "custom_sql", "virtual_table"}, &CatalogWriter::table);
        writeAssets("workbooks", {"workbook"}, &CatalogWriter::workbook);
        writeRows("projects", Kind::Project,
                  {{"id", "id"}, {"name", "name"}, {"description", "description"}, {"parent_id", "parent_project_id"}});
        writeRows("users", Kind::User,
                  {{"id", "id"},
                   {"name", "name"},
                   {"fullname", "full_name"},
                   {"email", "email"},
                   {"site_role", "site_role"}});
        writeRows("usage", Kind::View,
                  {{"name", "name"}, {"total_views", "total_view_count"}, {"workbook_id", "workbook_id"}});
        for (const char* pulse : {"metrics", "metrics_definitions", "subscriptions"}) {
            writeAssets(pulse, {}, nullptr);
        }
        const QJsonObject summary{
            {"python_version", QJsonValue()},
            {"version", TABWARDEN_VERSION},
            {"executed_at", m_time.toString("yyyy-MM-ddTHH:mm:ss")},
            {"base_url", m_database.value("SELECT server FROM site ORDER BY rowid DESC").toString()},
            {"client_name", "Tableau/API"},
            {"synced_at", coverageOf(m_database, streams({Kind::LineageNode})).syncedAt}};
        WholeFile file(pathFor("summary"));
        file.write(QJsonDocument(summary).toJson(QJsonDocument::Compact));
        file.commit();
        m_files.rows.append({pathFor("summary"), "summary", 1});
        return m_files;
    }

private:
    using Shape = QJsonObject (CatalogWriter::*)(const Asset&) const;

    QString pathFor(const QString& asset) const {
        return m_folder.filePath(QString("%1-%2.json").arg(m_time.toSecsSinceEpoch()).arg(asset));
    }

    void write(const QString& asset, qsizetype count, const std::function<QJsonObject(qsizetype)>& rowAt) {
        WholeFile file(pathFor(asset));
        qint64 written = 0;
        file.write("[");
        for (qsizetype index = 0; index < count; ++index) {
            if (const QJsonObject row = rowAt(index); !row.isEmpty()) {
                file.write((written++ == 0 ? "" : ",") + QJsonDocument(row).toJson(QJsonDocument::Compact));
            }
        }
        file.write("]");
        file.commit();
        m_files.rows.append({pathFor(asset), asset, written});
    }

    void writeAssets(const QString& asset, const QStringList& kinds, Shape shape) {
        write(asset, qsizetype(m_assets.all().size()), [&](qsizetype index) {
            const Asset& node = m_assets.all()[index];
            QJsonObject row = kinds.contains(node.kind) ? (this->*shape)(node) : QJsonObject();
            if (!row.isEmpty()) {
                row["id"] = node.id;
                row["name"] = textOrNull(node.name);
            }
            return row;
        });
    }

    void writeRows(const QString& asset, Kind kind, const QMap<QString, QString>& columns) {
        const QList<Record> records = selectRecords(m_database, queryOf(kind));
        write(asset, records.size(), [&](qsizetype index) {
            const Record& record = records[index];
            QJsonObject row;
            for (const auto& [key, column] : columns.asKeyValueRange()) {
                row[key] = QJsonValue::fromVariant(record.value(column));
            }
            return row;
        });
    }

    QJsonObject withDownstream(const Asset& node, QJsonObject row) const {
        const QList<const Asset*> below = m_assets.reach(node, &Asset::down);
        row["downstreamDashboards"] = listOf(below, "dashboard");
        row["downstreamWorkbooks"] = listOf(below, "workbook");
        if (node.kind == "column") {
            row["downstreamFields"] = listOf(below, "field", [this](const Asset& each) {
                return QJsonObject{
                    {"id", each.id}, {"__typename", each.type}, {"datasource", idOf(m_assets.parentOf(each))}};
            });
            return row;
        }
        if (row.contains("database")) {
            row["downstreamDatasources"] = listOf(below, "datasource");
        }
        row["__typename"] = node.type;
        return row;
    }

    /// With those of these keys that the REST API has a value for; the others are null.
    QJsonObject withListed(const Asset& node, Kind kind, const QStringList& keys, QJsonObject row) const {
        const Record item = findRecord(m_database, {kind, node.luid});
        QJsonArray tags;
        for (const QString& tag : item.tags()) {
            tags << QJsonObject{{"name", tag}};
        }
        const QJsonObject known{{"luid", textOrNull(node.luid)},
                                {"description", textOrNull(item[field::description])},
                                {"createdAt", textOrNull(item[field::createdAt])},
                                {"updatedAt", textOrNull(item[field::updatedAt])},
                                {"tags", tags},
                                {"owner", QJsonObject{{"luid", textOrNull(item[field::ownerId])}}},
                                {"site", QJsonObject{{"name", textOrNull(m_site.value(field::name).toString())}}},
                                {"siteId", m_siteId},
                                {"projectLuid", textOrNull(item[field::projectId])},
                                {"webpageUrl", textOrNull(item[field::webpageUrl])},
                                {"path", textOrNull(item[field::contentUrl].replace("/sheets/", "/"))}};
        for (const QString& key : keys) {
            row[key] = known.contains(key) ? known[key] : QJsonValue();
        }
        return row;
    }

    QJsonObject column(const Asset& node) const {
        return withDownstream(node, {{"table", idOf(m_assets.parentOf(node))}});
    }

    QJsonObject dashboard(const Asset& node) const {
        return withListed(node, Kind::View, {"path", "createdAt", "updatedAt", "tags"},
                          {{"workbook", idOf(m_assets.parentOf(node))}});
    }

    QJsonObject datasource(const Asset& node) const {
        const QStringList published{"description", "luid", "uri", "owner", "site", "tags", "projectLuid", "webpageUrl"};
        return withListed(node, Kind::Datasource, node.kind == "datasource" ? published : QStringList(),
                          withDownstream(node, {}));
    }

    QJsonObject field(const Asset& node) const {
        if (!QStringList{"BinField", "CalculatedField", "ColumnField", "GroupField"}.contains(node.type)) {
            return {};
        }
        QJsonObject row{{"description", textOrNull(node.description)},
                        {"folderName", QJsonValue()},
                        {"dataType", textOrNull(node.dataType)},
                        {"role", QJsonValue()},
                        {"datasource", idOf(m_assets.parentOf(node))}};
        if (node.type == "ColumnField") {
            row["columns"] = listOf(m_assets.next(node, &Asset::up), "column", [this](const Asset& each) {
                return QJsonObject{{"name", textOrNull(each.name)},
                                   {"table", QJsonObject{{"name", textOrNull(m_assets.parentOf(each).name)}}}};
            });
        }
        return withDownstream(node, row);
    }

    QJsonObject sheet(const Asset& node) const {
        return withListed(node, Kind::View, {"index", "createdAt", "updatedAt"},
                          {{"workbook", idOf(m_assets.parentOf(node))},
                           {"containedInDashboards", listOf(m_assets.next(node, &Asset::down), "dashboard")},
                           {"upstreamFields", listOf(m_assets.reach(node, &Asset::up), "field", [](const Asset& each) {
                                return QJsonObject{{"name", textOrNull(each.name)}};
                            })}});
    }

    QJsonObject table(const Asset& node) const {
        if (node.schema == "Extract") {
            return {};
        }
        const Asset& database = m_assets.parentOf(node);
        QJsonObject row{{"database", QJsonObject{{"id", textOrNull(database.id)},
                                                 {"name", textOrNull(database.name)},
                                                 {"connectionType", textOrNull(database.connectionType)}}}};
        if (node.kind == "custom_sql") {
            row["query"] = node.text;
        } else {
            row["fullName"] = (node.schema.isEmpty() ? QString() : '[' + node.schema + "].") + '[' + node.name + ']';
            row["schema"] = textOrNull(node.schema);
        }
        return withDownstream(node, row);
    }

    QJsonObject workbook(const Asset& node) const {
        return withListed(
            node, Kind::Workbook,
            {"luid", "description", "uri", "createdAt", "updatedAt", "owner", "site", "tags", "projectLuid", "siteId"},
            {{"embeddedDatasources", listOf(m_assets.next(node, &Asset::up), "embedded_datasource")}});
    }

    Database& m_database;
    Assets m_assets;
    QDir m_folder;
    SiteSettings m_site;
    QString m_siteId = m_database.value("SELECT id FROM site").toString();
    QDateTime m_time = QDateTime::currentDateTime();
    Table m_files{
        Columns().text("file", Tr::tr("File")).text("asset", Tr::tr("Asset")).number("row_count", Tr::tr("Rows"))};
};

} // namespace

Report exportCatalog(Database& database, const QString& folder, LineageScope scope) {
    QDir().mkpath(folder);
    const LineageScope crawled = CompleteScan::of(statusOf(database, stream(Kind::LineageNode))).scope;
    const QString listCaveat =
        coverageOf(database, streams({Kind::User, Kind::Project, Kind::Workbook, Kind::View, Kind::Datasource})).caveat;
    Report report = lineageReport(database, !crawled.covers(scope));
    report.table = CatalogWriter(database, folder).run(scope);
    report.summary =
        Tr::tr("Saved %L1 files to %2.").arg(report.table.rows.size()).arg(QDir::toNativeSeparators(folder));
    report.caveat = joinSentences({report.caveat, listCaveat});
    report.incomplete = report.incomplete || !listCaveat.isEmpty();
    return report;
}

Task<> uploadCatalog(Report files, QUrl address, QString token, Route route, std::stop_token stop) {
    if (files.incomplete) {
        throw Error(Fault::Refused, Tr::tr("The files are saved but were not uploaded, because they are incomplete and "
                                           "the catalog would drop whatever they lack. %1")
                                        .arg(files.caveat));
    }
    Transport transport(route);
    transport.redactor().add(token);
    for (const QVariantList& row : files.table.rows) {
        QFile file(row.first().toString());
        const QString name = QFileInfo(file).fileName();
        if (!file.open(QIODevice::ReadOnly)) {
            throw Error(Fault::Storage, Tr::tr("Cannot read %1: %2.").arg(file.fileName(), file.errorString()));
        }
        Request request{
            .method = "POST",
            .headers = {{"Authorization", "Token " + token.toUtf8()}, {"Accept", "text/csv, application/json"}},
            .tries = 3,
            .timeout = std::chrono::seconds(60),
            .stop = stop};
        setParts(request, "form-data", {Part::of("file", "application/json", file.readAll(), name)});
        QUrl url = address.adjusted(QUrl::StripTrailingSlash);
        url.setPath(url.path() + '/' + name);
        if (const auto [reply, error] = co_await attempt(transport.send(url, request)); error) {
            throw Error(error->fault(),
                        Tr::tr("The files are saved, but uploading %1 failed; check the address and the token. %2")
                            .arg(name, error->status() == 0
                                           ? error->message()
                                           : Tr::tr("The server answered HTTP %1.").arg(error->status())));
        }
    }
}

QString uploadToken() {
    const QString token = qEnvironmentVariable("TABWARDEN_UPLOAD_TOKEN").simplified();
    if (token.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("Uploading needs a token. Set TABWARDEN_UPLOAD_TOKEN."));
    }
    return token;
}

} // namespace tw
