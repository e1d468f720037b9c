#pragma once

#include "services/cache/kept.h"
#include "services/cache/schema.h"
#include "services/cache/store.h"

#include <QObject>
#include <QPromise>
#include <QThreadPool>
#include <QThreadStorage>
#include <QtConcurrentRun>

namespace tw {

/// Creates or migrates a cache's files. That can take a while, so the window does it off the GUI thread.
struct CacheFiles {
    CacheFiles() = default;
    CacheFiles(const QString& mirrorPath, const UpgradeProgress& onProgress = {});

    QString path;
    /// A message for the user, for example that a damaged cache was set aside. Usually empty.
    QString notice;
};

/// One site's cache file and record file, and the threads that work on them: one writer, and a pool for slow reads.
class Cache : public QObject {
    Q_OBJECT
public:
    explicit Cache(const CacheFiles& files);
    ~Cache() override;

    const QString& path() const { return m_path; }
    /// See `CacheFiles::notice`.
    const QString& openingNotice() const { return m_openingNotice; }

    /// A connection for the thread that owns the cache. Only the command line and tests may use it, since in the
    /// window that is the GUI thread.
    Database& database();

    /// Runs `work(Database&)` on the pool, on one snapshot of the cache.
    template <typename Work>
    auto read(Work work, const std::stop_token& stop = {}) {
        return start(m_readers, [this, stop, work = std::move(work)] { return readerDatabase(stop).snapshot(work); });
    }

    /// Runs `work(Store&)` in a transaction on the writer thread.
    template <typename Work>
    auto write(Work work) {
        return start(m_writer, [this, work = std::move(work)] {
            using Result = std::invoke_result_t<Work, Store&>;
            if constexpr (std::is_void_v<Result>) {
                commit(work);
            } else {
                Result result{};
                commit([&](Store& store) { result = work(store); });
                return result;
            }
        });
    }

    /// See `isMirrorSound`.
    QFuture<bool> checkMirror(const std::stop_token& stop);
    /// See `repairMirror`.
    QFuture<QString> repair();

    /// From now on, `changed` is also emitted when another process writes to the cache.
    void watchOtherProcesses();

signals:
    /// `tables` names the tables that changed. If it is empty, any table may have changed.
    void changed(const QSet<QString>& tables);

private:
    /// Unlike with QtConcurrent::run, a thread that waits for the result never runs the work itself.
    template <typename Work>
    static QFuture<std::invoke_result_t<Work>> start(QThreadPool& pool, Work work) {
        using Result = std::invoke_result_t<Work>;
        auto promise = std::make_shared<QPromise<Result>>();
        promise->start();
        pool.start([promise, work = std::move(work)] {
            try {
                if constexpr (std::is_void_v<Result>) {
                    work();
                } else {
                    promise->addResult(work());
                }
            } catch (...) {
                promise->setException(std::current_exception());
            }
            promise->finish();
        });
        return promise->future();
    }
    Database& readerDatabase(const std::stop_token& stop);
    Database& writerDatabase();
    void commit(const std::function<void(Store&)>& work);

    QString m_path;
    QString m_openingNotice;
    std::unique_ptr<Database> m_own;
    qint64 m_dataVersion = 0;
    Keeper m_keeper;
    /// Each connection is closed when its thread ends, so the pools must be destroyed first.
    QThreadStorage<Database*> m_connections;
    QThreadPool m_writer;
    QThreadPool m_readers;
};

} // namespace tw
