#include "services/core/processlock.h"

#include "services/core/text.h"

#include <QDeadlineTimer>

namespace tw {

Task<ProcessLock> lockAcrossProcesses(QString path, Milliseconds patience, QString busyMessage, std::stop_token stop) {
    const auto lock = std::make_shared<QLockFile>(path);
    lock->setStaleLockTime(0);
    const QDeadlineTimer deadline(patience);
    while (!lock->tryLock(0)) {
        if (lock->error() != QLockFile::LockFailedError) {
            throw Error(Fault::Storage,
                        Tr::tr("Cannot write %1. Check that the disk has room and the folder is writable.").arg(path));
        }
        if (deadline.hasExpired()) {
            throw Error(Fault::Busy, busyMessage);
        }
        co_await sleepFor(Milliseconds(100), stop);
    }
    co_return lock;
}

} // namespace tw
