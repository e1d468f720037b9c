#include "services/warehouse/dbt.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace tw {
namespace {

QByteArray dbtFileIn(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(Fault::BadInput,
                    Tr::tr("Cannot read %1. Give dbt's target folder, after `dbt docs generate` has written "
                           "manifest.json and catalog.json there.")
                        .arg(QDir::toNativeSeparators(path)));
    }
    if (file.size() > maxDbtFileBytes) {
        throw Error(Fault::BadInput, Tr::tr("%1 is larger than the limit of %2 MB.")
                                         .arg(QDir::toNativeSeparators(path))
                                         .arg(maxDbtFileBytes >> 20));
    }
    return file.readAll();
}

class DbtFile {
public:
    /// `sort` is "manifest" or "catalog".
    DbtFile(const QByteArray& json, QString name, QString sort, QDateTime* writtenAt)
        : m_name(std::move(name)), m_sort(std::move(sort)) {
        QJsonParseError error;
        m_root = QJsonDocument::fromJson(json, &error).object();
        if (error.error != QJsonParseError::NoError) {
            throw Error(Fault::BadInput, Tr::tr("%1 is cut short, or is not JSON (%2). Have dbt write it again.")
                                             .arg(QDir::toNativeSeparators(m_name), error.errorString()));
        }
        require(root()["nodes"].isObject() && (version().isEmpty() || version().contains(m_sort)));
        if (writtenAt != nullptr) {
            *writtenAt = parseTime(root()["metadata"]["generated_at"].toString());
        }
    }

    const QJsonObject& root() const { return m_root; }

    void forEachNode(const std::function<void(const QString& id, const QJsonObject& node)>& visit) const {
        for (const char* part : {"nodes", "sources"}) {
            const QJsonObject nodes = m_root[QLatin1String(part)].toObject();
            for (auto each = nodes.begin(); each != nodes.end(); ++each) {
                visit(each.key(), each->toObject());
            }
        }
    }

    /// A file of any version is read if it has what is needed.
    void require(bool hasWhatIsNeeded) const {
        if (!hasWhatIsNeeded) {
            throw Error(Fault::BadInput,
                        Tr::tr("%1 is not a dbt %2 that Tabwarden can read. Its schema version is %3. Give the files "
                               "that `dbt docs generate` of dbt 1 writes.")
                            .arg(QDir::toNativeSeparators(m_name), m_sort,
                                 version().isEmpty() ? Tr::tr("missing") : inQuotes(version().right(100))));
        }
    }

private:
    QString version() const { return m_root["metadata"]["dbt_schema_version"].toString(); }

    QString m_name;
    QString m_sort;
    QJsonObject m_root;
};

QString jinjaString(const QJsonValue& text) {
    return '\'' + text.toString().replace('\\', "\\\\").replace('\'', "\\'") + '\'';
}

QString referenceTo(const QJsonObject& node, const QString& project) {
    if (node["resource_type"].toString() == u"source") {
        return QString("source(%1, %2)").arg(jinjaString(node["source_name"]), jinjaString(node["name"]));
    }
    QStringList arguments{jinjaString(node["name"])};
    if (!project.isEmpty() && node["package_name"].toString(project) != project) {
        arguments.prepend(jinjaString(node["package_name"]));
    }
    if (const QJsonValue version = node["version"]; version.isDouble() || version.isString()) {
        arguments << "v=" + (version.isString() ? jinjaString(version) : QString::number(version.toDouble()));
    }
    return "ref(" + arguments.join(", ") + ')';
}

void addColumnChanges(const TableName& table, const QMap<QString, QString>& before, const QMap<QString, QString>& after,
                      QList<WarehouseChange>& changes) {
    for (const auto& [column, type] : before.asKeyValueRange()) {
        if (!after.contains(column)) {
            changes.append({"drop", table, column});
        } else if (folded(after[column]) != folded(type)) {
            changes.append({"retype", table, column});
        }
    }
}

} // namespace

DatabaseNames parseDatabaseNames(const QStringList& pairs) {
    DatabaseNames names;
    for (const QString& pair : pairs) {
        const QString inDbt = pair.section('=', 0, 0).trimmed();
        const QString inTableau = pair.section('=', 1).trimmed();
        if (inDbt.isEmpty() || inTableau.isEmpty()) {
            throw Error(
                Fault::BadInput,
                Tr::tr("%1 does not map a database. Give dbt's name and Tableau's, as in jaffle_shop=analytics.")
                    .arg(inQuotes(pair)));
        }
        names[folded(inDbt)] = inTableau;
    }
    return names;
}

DbtManifest parseManifest(const QByteArray& json, const QString& fileName, const DatabaseNames& databases,
                          QDateTime* writtenAt) {
    static const QStringList withTables{"model", "seed", "snapshot", "source"};
    const DbtFile file(json, fileName, "manifest", writtenAt);
    const QJsonValue metadata = file.root()["metadata"];
    const bool isSnowflake = metadata["adapter_type"].toString() == u"snowflake";
    DbtManifest manifest;
    file.forEachNode([&](const QString& id, const QJsonObject& node) {
        file.require(node["resource_type"].isString());
        const QJsonValue config = node["config"];
        if (!withTables.contains(node["resource_type"].toString()) ||
            config["materialized"].toString() == u"ephemeral" || !config["enabled"].toBool(true)) {
            return;
        }
        TableName name{node["database"].toString(), node["schema"].toString(),
                       node["identifier"].toString(node["alias"].toString())};
        file.require(!name.last().isEmpty());
        name.removeAll(QString());
        for (QString& part : name) {
            // Snowflake keeps in upper case what is not quoted.
            part = isSnowflake && !node["relation_name"].toString().contains('"' + part + '"') ? part.toUpper() : part;
        }
        if (name.size() > 1) {
            name.first() = databases.value(folded(name.first()), name.first());
        }
        manifest[id] = {name, referenceTo(node, metadata["project_name"].toString()),
                        node["checksum"]["checksum"].toString()};
    });
    return manifest;
}

DbtCatalog parseCatalog(const QByteArray& json, const QString& fileName, QDateTime* writtenAt) {
    const DbtFile file(json, fileName, "catalog", writtenAt);
    DbtCatalog catalog;
    file.forEachNode([&](const QString& id, const QJsonObject& node) {
        const QJsonObject columns = node["columns"].toObject();
        file.require(node["columns"].isObject());
        QMap<QString, QString>& types = catalog[id];
        for (auto each = columns.begin(); each != columns.end(); ++each) {
            const QJsonValue column = *each;
            file.require(column["type"].isString());
            types[column["name"].toString(each.key())] = column["type"].toString();
        }
    });
    return catalog;
}

DbtManifest readManifest(const QString& folder, const DatabaseNames& databases) {
    const QString path = QDir(folder).filePath("manifest.json");
    return parseManifest(dbtFileIn(path), path, databases);
}

DbtBuild readBuild(const QString& folder, const DatabaseNames& databases) {
    const QString manifest = QDir(folder).filePath("manifest.json");
    const QString catalog = QDir(folder).filePath("catalog.json");
    QDateTime manifestTime;
    QDateTime catalogTime;
    DbtBuild build{parseManifest(dbtFileIn(manifest), manifest, databases, &manifestTime),
                   parseCatalog(dbtFileIn(catalog), catalog, &catalogTime)};
    // `dbt docs generate` writes both, but every other command of dbt writes only the manifest.
    build.hasOldCatalog = catalogTime.secsTo(manifestTime) > 3600;
    return build;
}

WarehouseChanges changesBetween(const DbtBuild& before, const DbtBuild& after) {
    // A model that is renamed, or gets versions, is a new node that fills the old table. No source fills a model's.
    const auto placeOf = [](const QString& id, const DbtTable& table) {
        return std::pair(id.startsWith("source."), table.name.last());
    };
    QHash<std::pair<bool, QString>, QString> newByAlias;
    for (const auto& [id, table] : after.manifest.asKeyValueRange()) {
        if (!before.manifest.contains(id)) {
            newByAlias[placeOf(id, table)] = id;
        }
    }
    WarehouseChanges found{.isFromDbt = true};
    for (const auto& [id, table] : before.manifest.asKeyValueRange()) {
        found.projectTables << table.name;
        const QString successor = after.manifest.contains(id) ? id : newByAlias.value(placeOf(id, table));
        if (successor.isEmpty()) {
            found.changes.append({"drop", table.name});
        } else if (after.manifest[successor].name.last() != table.name.last()) {
            found.changes.append({"rename", table.name});
        } else if (before.catalog.value(id).isEmpty() || !after.catalog.contains(successor)) {
            found.unbuilt << id;
        } else {
            if (after.hasOldCatalog && after.manifest[successor].checksum != table.checksum) {
                found.unbuilt << id;
            }
            addColumnChanges(table.name, before.catalog[id], after.catalog[successor], found.changes);
        }
    }
    return found;
}

} // namespace tw
