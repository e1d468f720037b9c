#include "services/cache/schema.h"

#include "services/core/error.h"
#include "services/core/log.h"
#include "services/core/text.h"
#include "services/domain/journalkeys.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QLocale>
#include <QStorageInfo>

namespace tw {
namespace {

struct Format {
    const char* name;
    int applicationId;

    QFileInfoList migrations() const {
        return QDir(QString(":/migrations/") + name).entryInfoList(QDir::Files, QDir::Name);
    }
};

constexpr Format mirrorFormat{"mirror", 0x54574D31};
constexpr Format recordFormat{"record", 0x54575231};

Error notACache(const QString& path) {
    return {Fault::BadInput,
            Tr::tr("%1 is not a Tabwarden cache, and was left as it is. Choose another file.").arg(path)};
}

int versionOf(Database& database) {
    return database.value("PRAGMA user_version").toInt();
}

void refuseForeign(const QString& path, const Format& format) {
    if (!QFile::exists(path)) {
        return;
    }
    Database database(path);
    // One statement, so that another process creating the file is seen before or after, never half-way.
    database.each("SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
                  "FROM pragma_application_id, pragma_user_version",
                  {}, [&](qint64 applicationId, qint64 version, qint64 tables) {
                      if (tables > 0 && applicationId != format.applicationId) {
                          throw notACache(path);
                      }
                      if (version > format.migrations().size()) {
                          throw Error(Fault::Storage,
                                      Tr::tr("%1 was written by a newer version of Tabwarden, and was left as it is. "
                                             "Upgrade Tabwarden, or use another cache.")
                                          .arg(path));
                      }
                  });
}

/// The record file is created before the cache file, so it is legitimately empty only while it is being created.
void refuseEmptiedRecord(const QString& recordPath, const QString& mirrorPath) {
    const bool hasMirror = QFileInfo(mirrorPath).size() > 0;
    if (const QFileInfo record(recordPath);
        record.exists() && record.size() == 0 &&
        (hasMirror || record.lastModified().secsTo(QDateTime::currentDateTime()) > 60)) {
        throw Error(Fault::Storage,
                    Tr::tr("The record file %1 is damaged: it is empty. It held the plan history, the history of site "
                           "changes and the access reviews. Restore a copy of it, or delete it to start a new one.")
                        .arg(QDir::toNativeSeparators(recordPath)));
    }
}

/// At worst, an upgrade writes every page to the log before the file takes them.
void requireRoomToUpgrade(const QString& path) {
    const qint64 needed = QFileInfo(path).size();
    if (const qint64 available = QStorageInfo(path).bytesAvailable(); available >= 0 && available < needed) {
        throw Error(Fault::Storage,
                    Tr::tr("Upgrading %1 for this version needs %2 of free disk space, but only %3 is free. Make room "
                           "and try again; nothing is lost.")
                        .arg(path, QLocale().formattedDataSize(needed), QLocale().formattedDataSize(available)));
    }
}

/// In one transaction, so that a kill or a full disk leaves the old format whole.
void migrate(const QString& path, const Format& format, const UpgradeProgress& onProgress = {}) {
    Database database(path);
    const QFileInfoList migrations = format.migrations();
    const int version = versionOf(database);
    if (version == migrations.size()) {
        return;
    }
    if (version > 0) {
        requireRoomToUpgrade(path);
    }
    qCDebug(logCache) << "Migrating the" << format.name << "from format" << version;
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner);
    database.run("PRAGMA journal_mode = WAL");
    database.transaction([&] {
        QStringList steps;
        // Another process may have done it meanwhile.
        for (const QFileInfo& migration : migrations.mid(versionOf(database))) {
            steps << statementsIn(resourceText(migration.filePath()));
        }
        steps << QString("PRAGMA user_version = %1").arg(migrations.size())
              << QString("PRAGMA application_id = %1").arg(format.applicationId);
        for (qsizetype done = 0; done < steps.size(); ++done) {
            if (version > 0 && onProgress) {
                onProgress(done, steps.size());
            }
            database.run(steps[done]);
        }
    });
}

bool isDamaged(const std::function<void()>& probe) {
    try {
        probe();
    } catch (const Error& error) {
        if (error.fault() != Fault::Damaged) {
            throw;
        }
        return true;
    }
    return false;
}

QString setAside(const QString& path) {
    const QString copy = path + ".damaged-" + QDateTime::currentDateTimeUtc().toString("yyyyMMdd-hhmmsszzz");
    if (!QFile::copy(path, copy)) {
        throw Error(Fault::Storage,
                    Tr::tr("The cache at %1 is damaged, and cannot be set aside. Check that the disk is "
                           "not full and the folder is writable.")
                        .arg(path));
    }
    Database(path).erase();
    migrate(path, mirrorFormat);
    return Tr::tr("The cache was damaged and has been set aside as %1. A sync rebuilds it; the plan history and the "
                  "history of site changes are kept.")
        .arg(copy);
}

} // namespace

QString recordPathOf(const QString& mirrorPath) {
    return mirrorPath + ".record";
}

QString prepareFiles(const QString& mirrorPath, const UpgradeProgress& onProgress) {
    const QString recordPath = recordPathOf(mirrorPath);
    if (QFileInfo(mirrorPath).isDir()) {
        throw notACache(mirrorPath);
    }
    refuseEmptiedRecord(recordPath, mirrorPath);
    refuseForeign(recordPath, recordFormat);
    const bool damaged = isDamaged([&] { refuseForeign(mirrorPath, mirrorFormat); });
    if (damaged && !QFile::exists(recordPath)) {
        throw notACache(mirrorPath);
    }
    QDir().mkpath(QFileInfo(mirrorPath).absolutePath());
    migrate(recordPath, recordFormat, onProgress);
    if (damaged) {
        return setAside(mirrorPath);
    }
    migrate(mirrorPath, mirrorFormat, onProgress);
    return {};
}

bool isMirrorSound(const QString& mirrorPath, const std::stop_token& stop) {
    bool sound = false;
    const bool damaged = isDamaged([&] {
        Database database(mirrorPath);
        database.stopWith(stop);
        sound = database.value("PRAGMA quick_check(1)") == "ok";
    });
    return sound && !damaged;
}

QString repairMirror(const QString& mirrorPath) {
    return isMirrorSound(mirrorPath, {}) ? QString() : setAside(mirrorPath);
}

std::unique_ptr<Database> openFiles(const QString& mirrorPath) {
    auto database = std::make_unique<Database>(recordPathOf(mirrorPath));
    database->run("ATTACH ? AS mirror", {mirrorPath});
    // Ids are random, so each commit touches pages all over the indexes. A long log writes them back far less often.
    database->script("PRAGMA main.synchronous = FULL; PRAGMA mirror.synchronous = NORMAL; PRAGMA foreign_keys = ON;"
                     "PRAGMA mirror.cache_size = -4000; PRAGMA mirror.wal_autocheckpoint = 25000;"
                     "PRAGMA mirror.journal_size_limit = 120000000");
    database->run(journalkey::viewOfFacts());
    return database;
}

void createViews(Database& database) {
    for (const Stream& each : allStreams()) {
        QStringList columns;
        for (const Column& column : each.columns) {
            columns << column.expression() + " AS \"" + column.key + '"';
        }
        database.script(QString("CREATE TEMP VIEW IF NOT EXISTS \"%1\" AS SELECT %2 FROM %3 t")
                            .arg(each.name, columns.join(", "), each.table));
    }
    // A workbook depends on its embedded sources, sheets and dashboards, which the cache only has as its parts.
    database.run(R"(
        CREATE TEMP VIEW IF NOT EXISTS lineage_edges AS
        SELECT s.id AS from_id, t.id AS to_id FROM mirror.lineage_rows s, mirror.lineage_rows t, (
            SELECT source, target FROM mirror.lineage_links
            UNION SELECT n, parent FROM mirror.lineage_rows WHERE kind IN ('embedded_datasource', 'sheet', 'dashboard')) e
        WHERE s.n = e.source AND t.n = e.target AND s.kind NOT NULL AND t.kind NOT NULL)");
}

} // namespace tw
