#pragma once

#include "services/core/async.h"

#include <QObject>
#include <QPointer>

#include <list>

namespace tw {

/// Starts coroutines on behalf of objects that may not outlive them, such as widgets. Its destructor cancels the work
/// but does not wait for it, so whoever owns what the work uses must `close` it first.
class Launcher {
public:
    using OnError = std::function<void(const Error&)>;

    Launcher() = default;
    ~Launcher() { cancelAll(); }
    Q_DISABLE_COPY_MOVE(Launcher)

    bool isIdle() const { return m_state->running.empty(); }
    /// Cancels all work, and calls `onIdle` from the event loop once it has ended. The work's own `onDone` and
    /// `onError` are not called.
    void close(QObject* context, const std::function<void()>& onIdle);

    /// Runs `work(stop_token)`, then `onDone` with its result or `onError`. If `context` is deleted first, the work is
    /// cancelled and neither is called. The returned stop source cancels the work, in which case `onError` is called.
    template <typename Work, typename OnDone>
    std::stop_source start(QObject* context, Work work, OnDone onDone, OnError onError) {
        const auto entry = m_state->running.emplace(m_state->running.end());
        std::stop_source source = *entry;
        run(m_state, entry, context, std::move(work), std::move(onDone), std::move(onError));
        return source;
    }

private:
    struct State {
        std::list<std::stop_source> running;
        bool isClosing = false;
        std::function<void()> onIdle;
    };
    using Entry = std::list<std::stop_source>::iterator;

    void cancelAll();
    static void tellIfClosed(State& state);

    template <typename Work, typename OnDone>
    static Task<> run(std::shared_ptr<State> state, Entry entry, QPointer<QObject> context, Work work, OnDone onDone,
                      OnError onError) {
        const auto watching = QObject::connect(context, &QObject::destroyed, context,
                                               [source = *entry]() mutable { source.request_stop(); });
        // Callers may rely on no callback coming before `start` has returned.
        co_await sleepFor(Milliseconds(0), std::stop_token());
        std::function<void()> report;
        try {
            // If the context has been deleted, objects that the work needs may be gone too.
            throwIfStopped(entry->get_token());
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
        state->running.erase(entry);
        if (context && !state->isClosing) {
            QMetaObject::invokeMethod(context, report, Qt::QueuedConnection);
        }
        tellIfClosed(*state);
    }

    std::shared_ptr<State> m_state = std::make_shared<State>();
};

/// Wraps a future in a Task, so that a Launcher can run it.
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
