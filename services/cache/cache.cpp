#include "services/cache/cache.h"

#include "services/cache/schema.h"
#include "services/core/error.h"
#include "services/core/log.h"

#include <QFileInfo>
#include <QTimer>

namespace tw {

CacheFiles::CacheFiles(const QString& mirrorPath)
    : path(QFileInfo(mirrorPath).absoluteFilePath()), notice(prepareFiles(path)) {}

Cache::Cache(const CacheFiles& files) : m_path(files.path), m_openingNotice(files.notice) {
    m_writer.setMaxThreadCount(1);
    m_readers.setMaxThreadCount(3);
}

Cache::~Cache() {
    m_readers.waitForDone();
    m_writer.waitForDone();
}

Database& Cache::database() {
    if (!m_own) {
        m_own = openFiles(m_path);
    }
    return *m_own;
}

QFuture<Table> Cache::runSql(const QString& sql, qsizetype maxRows, const std::stop_token& stop) {
    return read(
        [sql, maxRows](Database& database) {
            createViews(database);
            return database.readOnlyQuery(sql, maxRows);
        },
        stop);
}

QFuture<QString> Cache::repair() {
    return QtConcurrent::run(&m_writer, [this] {
        const QMutexLocker alone(&m_writingMutex);
        QString notice = repairMirror(m_path);
        if (!notice.isEmpty()) {
            announceAll();
        }
        return notice;
    });
}

void Cache::watchOtherProcesses() {
    const auto look = [this] {
        // The version that a connection sees moves only with the commits of others, so the writer's must be asked.
        QFuture<void> looked = QtConcurrent::run(&m_writer, [this] {
            const QMutexLocker alone(&m_writingMutex);
            const qint64 version = writerDatabase().value("PRAGMA mirror.data_version").toLongLong() +
                                   writerDatabase().value("PRAGMA main.data_version").toLongLong();
            const qint64 before = std::exchange(m_dataVersion, version);
            if (before != 0 && before != version) {
                announceAll();
            }
        });
        looked.onFailed(
            [](const Error& error) { qCDebug(logCache).noquote() << "Cannot look for changes:" << error.message(); });
    };
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, look);
    timer->start(1000);
    look();
}

std::shared_ptr<Database> Cache::borrow(const std::stop_token& stop) {
    const QMutexLocker locker(&m_mutex);
    if (m_idle.empty()) {
        m_idle.push_back(openFiles(m_path));
    }
    Database* database = m_idle.back().release();
    m_idle.pop_back();
    database->stopWith(stop);
    return {database, [this](Database* returned) {
                const QMutexLocker again(&m_mutex);
                m_idle.emplace_back(returned);
            }};
}

Database& Cache::writerDatabase() {
    if (!m_writing) {
        m_writing = openFiles(m_path);
        m_writing->script("PRAGMA mirror.cache_size = -16000");
    }
    return *m_writing;
}

void Cache::commit(const std::function<void(Store&)>& work) {
    const QMutexLocker alone(&m_writingMutex);
    Store store(writerDatabase());
    QStringList touched;
    writerDatabase().transaction([&] {
        work(store);
        touched = store.finish();
    });
    if (!touched.isEmpty()) {
        emit changed(touched);
    }
}

void Cache::announceAll() {
    QStringList names;
    for (const Stream& each : allStreams()) {
        names << each.name;
    }
    emit changed(names);
}

} // namespace tw
