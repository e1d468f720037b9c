#pragma once

#include "services/warehouse/changes.h"

#include <QDateTime>
#include <QMap>

// Reads what dbt leaves in its target folder. Each function throws Fault::BadInput for a file that it cannot use.
namespace tw {

constexpr qint64 maxDbtFileBytes = 500 << 20;

/// A model, seed, snapshot or source that has a table.
struct DbtTable {
    TableName name;
    /// How dbt refers to it: ref('orders'), source('shop', 'orders').
    QString reference;
    /// Of its SQL file.
    QString checksum;
};

/// By dbt's unique id.
using DbtManifest = QMap<QString, DbtTable>;
/// The type of each column, by dbt's unique id and then the column's name.
using DbtCatalog = QMap<QString, QMap<QString, QString>>;
/// The name that Tableau has for each of dbt's databases, by dbt's name with its case folded.
using DatabaseNames = QMap<QString, QString>;

/// Each text is DBT=TABLEAU.
DatabaseNames parseDatabaseNames(const QStringList& pairs);

/// `fileName` is for messages.
DbtManifest parseManifest(const QByteArray& json, const QString& fileName, const DatabaseNames& databases = {},
                          QDateTime* writtenAt = nullptr);
DbtCatalog parseCatalog(const QByteArray& json, const QString& fileName, QDateTime* writtenAt = nullptr);
/// Reads manifest.json in that folder.
DbtManifest readManifest(const QString& folder, const DatabaseNames& databases);

struct DbtBuild {
    DbtManifest manifest;
    DbtCatalog catalog;
    /// The catalog was written well before the manifest, so it may show a model as it was before an edit.
    bool hasOldCatalog = false;
};

DbtBuild readBuild(const QString& folder, const DatabaseNames& databases);
/// What changes from the first build to the second. Tables have the names of the first, since a pull request is usually
/// built in another schema.
WarehouseChanges changesBetween(const DbtBuild& before, const DbtBuild& after);

} // namespace tw
