#pragma once

#include "services/core/async.h"

#include <QDeadlineTimer>

namespace tw {

/// Decides when the next request may go. It slows down when the server or its gateway has too much to do, and gathers
/// speed again as requests succeed.
class Throttle {
public:
    static constexpr Milliseconds longestPause = std::chrono::hours(1);

    explicit Throttle(int parallel) : m_parallel(parallel), m_gate(parallel) {}

    Task<Gate::Ticket> enter(Priority priority, std::stop_token stop);

    // Each takes the wait that was asked for, and returns the pause that began, if that is news to the person.
    /// After a 429, which tells of a quota.
    std::optional<Milliseconds> noteQuota(std::optional<Milliseconds> asked);
    /// After a 503, which tells of a rate, so that requests are also spaced out.
    std::optional<Milliseconds> noteOverload(std::optional<Milliseconds> asked);
    void noteSuccess();

    qint64 successes() const { return m_successes; }
    /// Pause after pause has not helped.
    bool hasGivenUp() const;

private:
    void narrow();
    std::optional<Milliseconds> pauseFor(Milliseconds wait);

    int m_parallel;
    Gate m_gate;
    QDeadlineTimer m_pause{0};
    /// The least time from one request to the next.
    std::chrono::duration<double, std::milli> m_gap{0};
    QDeadlineTimer m_nextStart{0};
    int m_pausesInARow = 0;
    qint64 m_successes = 0;
    qint64 m_successesAtPause = 0;
};

} // namespace tw
