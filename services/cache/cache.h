#pragma once

#include "services/cache/store.h"

#include <QMutex>
#include <QObject>
#include <QThreadPool>
#include <QtConcurrentRun>

namespace tw {

/// A cache's files, made or migrated. That can take a while, so the window does it off the GUI thread.
struct CacheFiles {
    CacheFiles() = default;
    CacheFiles(const QString& mirrorPath);

    QString path;
    /// What the person should know about it, if anything.
    QString notice;
};

/// One site's two files and the threads that work on them: one writer, and a pool for slow reads.
class Cache : public QObject {
    Q_OBJECT
public:
    explicit Cache(const CacheFiles& files);
    ~Cache() override;

    const QString& path() const { return m_path; }
    /// What the person should know about opening it, if anything.
    const QString& openingNotice() const { return m_openingNotice; }

    /// A connection for the thread that owns the cache. Only the command line and tests may use it, since in the
    /// window that is the GUI thread.
    Database& database();

    /// Runs `work(Database&)` on the pool.
    template <typename Work>
    auto read(Work work, const std::stop_token& stop = {}) {
        return QtConcurrent::run(&m_readers, [this, stop, work = std::move(work)] { return work(*borrow(stop)); });
    }

    /// Runs `work(Store&)` in a transaction on the writer thread.
    template <typename Work>
    auto write(Work work) {
        return QtConcurrent::run(&m_writer, [this, work = std::move(work)] {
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

    /// A person's own read-only query over the documented views.
    QFuture<Table> runSql(const QString& sql, qsizetype maxRows, const std::stop_token& stop);

    /// See `repairMirror`.
    QFuture<QString> repair();

    /// From now on, `changed` also tells of what other processes write.
    void watchOtherProcesses();

signals:
    /// The names of the streams that changed; all of them if that is not known.
    void changed(const QStringList& streams);

private:
    std::shared_ptr<Database> borrow(const std::stop_token& stop);
    Database& writerDatabase();
    void commit(const std::function<void(Store&)>& work);
    void announceAll();

    QString m_path;
    QString m_openingNotice;
    std::unique_ptr<Database> m_own;
    /// A thread that waits for a queued write runs it itself, beside the writer thread.
    QMutex m_writingMutex;
    std::unique_ptr<Database> m_writing;
    qint64 m_dataVersion = 0;
    QMutex m_mutex;
    std::vector<std::unique_ptr<Database>> m_idle;
    QThreadPool m_writer;
    QThreadPool m_readers;
};

} // namespace tw
