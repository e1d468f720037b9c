#include "services/cache/schema.h"

#include "services/core/error.h"
#include "services/core/log.h"
#include "services/core/text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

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
            Tr::tr("%1 is not a Tabwarden cache, and was left as it is. Name another file.").arg(path)};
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

void migrate(const QString& path, const Format& format) {
    Database database(path);
    const QFileInfoList migrations = format.migrations();
    if (versionOf(database) == migrations.size()) {
        return;
    }
    qCDebug(logCache) << "Migrating the" << format.name << "from format" << versionOf(database);
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner);
    database.run("PRAGMA journal_mode = WAL");
    database.transaction([&] {
        for (const QFileInfo& migration : migrations.mid(versionOf(database))) {
            database.script(resourceText(migration.filePath()));
        }
        database.script(QString("PRAGMA user_version = %1; PRAGMA application_id = %2")
                            .arg(migrations.size())
                            .arg(format.applicationId));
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
    return Tr::tr("The cache was damaged and has been set aside as %1. A sync rebuilds it; the journal and the history "
                  "are kept.")
        .arg(copy);
}

} // namespace

QString recordPathOf(const QString& mirrorPath) {
    return mirrorPath + ".record";
}

QString prepareFiles(const QString& mirrorPath) {
    const QString recordPath = recordPathOf(mirrorPath);
    if (QFileInfo(mirrorPath).isDir()) {
        throw notACache(mirrorPath);
    }
    refuseForeign(recordPath, recordFormat);
    const bool damaged = isDamaged([&] { refuseForeign(mirrorPath, mirrorFormat); });
    if (damaged && !QFile::exists(recordPath)) {
        throw notACache(mirrorPath);
    }
    QDir().mkpath(QFileInfo(mirrorPath).absolutePath());
    migrate(recordPath, recordFormat);
    if (damaged) {
        return setAside(mirrorPath);
    }
    migrate(mirrorPath, mirrorFormat);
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
}

} // namespace tw
