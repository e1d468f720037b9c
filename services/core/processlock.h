#pragma once

#include "services/core/async.h"

#include <QLockFile>

namespace tw {

using ProcessLock = std::shared_ptr<QLockFile>;

/// Takes a lock that other processes respect. Waits up to `patience`, then throws Fault::Busy with `busyMessage`. A
/// lock whose process has died is taken over.
Task<ProcessLock> lockAcrossProcesses(QString path, Milliseconds patience, QString busyMessage, std::stop_token stop);

} // namespace tw
