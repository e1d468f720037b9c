#include "services/cache/cache.h"

#include "services/core/error.h"
#include "services/core/log.h"

#include <QFileInfo>
#include <QTimer>

namespace tw {

CacheFiles::CacheFiles(const QString& mirrorPath, const UpgradeProgress& onProgress)
    : path(QFileInfo(mirrorPath).absoluteFilePath()), notice(prepareFiles(path, onProgress)) {}

Cache::Cache(const CacheFiles& files) : m_path(files.path), m_openingNotice(files.notice) {
    m_writer.setMaxThreadCount(1);
    m_readers.setMaxThreadCount(3);
    // A new thread would have to open the files again, and a new writer would miss what others wrote meanwhile.
    m_writer.setExpiryTimeout(-1);
    m_readers.setExpiryTimeout(-1);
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

QFuture<bool> Cache::checkMirror(const std::stop_token& stop) {
    return start(m_readers, [this, stop] { return isMirrorSound(m_path, stop); });
}

QFuture<QString> Cache::repair() {
    return start(m_writer, [this] {
        QString notice = repairMirror(m_path);
        if (!notice.isEmpty()) {
            emit changed({});
        }
        return notice;
    });
}

void Cache::watchOtherProcesses() {
    const auto look = [this] {
        // The version that a connection sees moves only with the commits of others, so the writer's must be asked.
        QFuture<void> looked = start(m_writer, [this] {
            const qint64 version = writerDatabase().value("PRAGMA mirror.data_version").toLongLong() +
                                   writerDatabase().value("PRAGMA main.data_version").toLongLong();
            const qint64 before = std::exchange(m_dataVersion, version);
            if (before != 0 && before != version) {
                emit changed({});
            }
        });
        looked.onFailed(
            [](const Error& error) { qCDebug(logCache).noquote() << "Cannot look for changes:" << codesOf(error); });
    };
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, look);
    timer->start(1000);
    look();
}

Database& Cache::readerDatabase(const std::stop_token& stop) {
    if (!m_connections.hasLocalData()) {
        m_connections.setLocalData(openFiles(m_path).release());
        m_connections.localData()->setKeeper(&m_keeper);
    }
    m_connections.localData()->stopWith(stop);
    return *m_connections.localData();
}

Database& Cache::writerDatabase() {
    if (!m_connections.hasLocalData()) {
        m_connections.setLocalData(openFiles(m_path).release());
        m_connections.localData()->run("PRAGMA mirror.cache_size = -16000");
    }
    return *m_connections.localData();
}

void Cache::commit(const std::function<void(Store&)>& work) {
    Store store(writerDatabase());
    QSet<QString> touched;
    // What a failed transaction changed has been rolled back.
    writerDatabase().takeTablesChanged();
    writerDatabase().transaction([&] {
        work(store);
        touched = store.finish();
    });
    if (!touched.isEmpty()) {
        emit changed(touched);
    }
}

} // namespace tw
