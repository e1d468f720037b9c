#pragma once

#include "services/core/async.h"

#include <QObject>
#include <QPointer>

#include <list>

namespace tw {

/// Starts coroutines on behalf of objects that may not outlive them, such as widgets. Declare it after whatever its
/// work uses: its destructor cancels that work and waits for it to end.
class Launcher {
public:
    using OnError = std::function<void(const Error&)>;

    Launcher() = default;
    ~Launcher();
    Q_DISABLE_COPY_MOVE(Launcher)

    bool isIdle() const { return m_running.empty(); }

    /// Runs `work(stop_token)`, then `onDone` with its result or `onError`. If `context` is deleted first, the work is
    /// cancelled and neither is called. The result cancels the work, which `onError` then hears of.
    template <typename Work, typename OnDone>
    std::stop_source start(QObject* context, Work work, OnDone onDone, OnError onError) {
        const auto entry = m_running.emplace(m_running.end());
        std::stop_source source = *entry;
        run(entry, context, std::move(work), std::move(onDone), std::move(onError));
        return source;
    }

private:
    using Entry = std::list<std::stop_source>::iterator;

    template <typename Work, typename OnDone>
    Task<> run(Entry entry, QPointer<QObject> context, Work work, OnDone onDone, OnError onError) {
        const auto watching = QObject::connect(context, &QObject::destroyed, context,
                                               [source = *entry]() mutable { source.request_stop(); });
        // Callers may rely on no callback coming before `start` has returned.
        co_await sleepFor(Milliseconds(0), std::stop_token());
        std::function<void()> report;
        try {
            auto task = work(entry->get_token());
            if constexpr (std::is_invocable_v<OnDone>) {
                co_await task;
                report = onDone;
            } else {
                const auto result = co_await task;
                report = [onDone, result] { onDone(result); };
            }
        } catch (const std::exception& exception) {
            report = [onError, error = errorFrom(exception)] { onError(error); };
        }
        QObject::disconnect(watching);
        m_running.erase(entry);
        if (context && !m_closing) {
            QMetaObject::invokeMethod(context, report, Qt::QueuedConnection);
        }
    }

    std::list<std::stop_source> m_running;
    bool m_closing = false;
};

/// A future as work for a Launcher.
template <typename T>
Task<T> awaited(QFuture<T> future) {
    co_return co_await future;
}

/// Runs an event loop until the task ends. For the command line and tests, never for the window.
template <typename T>
T runToEnd(Task<T> task) {
    // QCoro 0.8's own waitFor hangs on a task that throws.
    auto outcome = QCoro::waitFor(attempt(std::move(task)));
    if constexpr (std::is_void_v<T>) {
        if (outcome) {
            throw Error(*outcome);
        }
    } else {
        if (outcome.error) {
            throw Error(*outcome.error);
        }
        return outcome.value;
    }
}

} // namespace tw
