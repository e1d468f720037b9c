#pragma once

#include "services/core/error.h"

#include <QCoroFuture>
#include <QCoroTask>
#include <QFuture>
#include <QPromise>

#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

// Coroutines here run on the thread that started them, take their parameters by value, and end by throwing
// Fault::Cancelled when their stop token fires. See "Coroutines" in docs/architecture.md for the forms to avoid.
namespace tw {

using QCoro::Task;
using Milliseconds = std::chrono::milliseconds;

void throwIfStopped(const std::stop_token& stop);

/// A one-shot event. Copies share it, and waiters resume from the event loop.
class Latch {
public:
    Latch();
    void open() const;
    QFuture<void> opened() const { return m_promise->future(); }

private:
    std::shared_ptr<QPromise<void>> m_promise;
};

Task<> sleepFor(Milliseconds time, std::stop_token stop);

enum class Priority { Interactive, List, Background };

/// Lets a limited number of coroutines through at once, by priority and then in order of arrival.
class Gate {
public:
    /// A coroutine keeps its place inside the gate until the last copy of its ticket is destroyed.
    using Ticket = std::shared_ptr<void>;

    explicit Gate(int width) : m_width(width) {}
    Q_DISABLE_COPY_MOVE(Gate)

    Task<Ticket> enter(Priority priority, std::stop_token stop);
    bool isTaken() const { return m_inside > 0; }
    int width() const { return m_width; }
    void setWidth(int width);

private:
    struct Waiter {
        Priority priority;
        Latch latch;
        Ticket ticket;
    };
    void admit();

    int m_width;
    int m_inside = 0;
    std::deque<std::shared_ptr<Waiter>> m_waiting;
};

/// Runs `work(0)` to `work(count - 1)`, `workers` at a time. After a failure no more are started, and the first
/// failure is thrown once all have ended.
Task<> forEachIndex(qsizetype count, int workers, std::function<Task<>(qsizetype)> work);

/// The result of a task, or the error that it threw. For code that must go on awaiting after a failure.
template <typename T>
struct Outcome {
    T value{};
    std::optional<Error> error;
};

template <typename T>
Task<Outcome<T>> attempt(Task<T> task) {
    Outcome<T> outcome;
    try {
        outcome.value = co_await task;
    } catch (const std::exception& exception) {
        outcome.error = errorFrom(exception);
    }
    co_return outcome;
}

Task<std::optional<Error>> attempt(Task<> task);

} // namespace tw
