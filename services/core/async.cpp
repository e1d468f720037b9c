#include "services/core/async.h"

#include "services/core/text.h"

#include <QTimer>

#include <algorithm>

namespace tw {
namespace {

struct Sharing {
    qsizetype count;
    std::function<Task<>(qsizetype)> work;
    qsizetype next = 0;
    std::exception_ptr failure;
};

Task<> takeTurns(Sharing* sharing) {
    try {
        while (!sharing->failure && sharing->next < sharing->count) {
            co_await sharing->work(sharing->next++);
        }
    } catch (...) {
        if (!sharing->failure) {
            sharing->failure = std::current_exception();
        }
    }
}

} // namespace

void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Error(Fault::Cancelled, Tr::tr("Cancelled."));
    }
}

Latch::Latch() : m_promise(std::make_shared<QPromise<void>>()) {
    m_promise->start();
}

void Latch::open() const {
    m_promise->finish();
}

Task<> sleepFor(Milliseconds time, std::stop_token stop) {
    const Latch latch;
    const auto open = [latch] { latch.open(); };
    QTimer timer;
    timer.setTimerType(Qt::PreciseTimer);
    timer.setSingleShot(true);
    QObject::connect(&timer, &QTimer::timeout, &timer, open);
    timer.start(time);
    const std::stop_callback onStop(stop, open);
    co_await latch.opened();
    throwIfStopped(stop);
}

Task<Gate::Ticket> Gate::enter(Priority priority, std::stop_token stop) {
    throwIfStopped(stop);
    const auto waiter = std::make_shared<Waiter>();
    waiter->priority = priority;
    m_waiting.insert(std::ranges::upper_bound(m_waiting, priority, {}, &Waiter::priority), waiter);
    admit();
    const auto giveUp = [this, waiter] {
        std::erase(m_waiting, waiter);
        waiter->latch.open();
    };
    const std::stop_callback onStop(stop, giveUp);
    co_await waiter->latch.opened();
    Ticket ticket = std::move(waiter->ticket);
    throwIfStopped(stop);
    co_return ticket;
}

void Gate::setWidth(int width) {
    m_width = width;
    admit();
}

void Gate::admit() {
    while (m_inside < m_width && !m_waiting.empty()) {
        const auto waiter = m_waiting.front();
        m_waiting.pop_front();
        ++m_inside;
        waiter->ticket = Ticket(this, [](Gate* gate) {
            --gate->m_inside;
            gate->admit();
        });
        waiter->latch.open();
    }
}

Task<> forEachIndex(qsizetype count, int workers, std::function<Task<>(qsizetype)> work) {
    Sharing sharing{count, std::move(work)};
    std::vector<Task<>> running;
    for (qsizetype index = 0; index < std::min<qsizetype>(workers, count); ++index) {
        running.push_back(takeTurns(&sharing));
    }
    for (Task<>& worker : running) {
        co_await worker;
    }
    if (sharing.failure) {
        std::rethrow_exception(sharing.failure);
    }
}

Task<std::optional<Error>> attempt(Task<> task) {
    std::optional<Error> failure;
    try {
        co_await task;
    } catch (const std::exception& exception) {
        failure = errorFrom(exception);
    }
    co_return failure;
}

} // namespace tw
