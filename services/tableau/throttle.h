#pragma once

#include "services/core/async.h"

#include <QDeadlineTimer>

namespace tw {

/// Decides when the next request may be sent. It slows down when the server or its gateway is overloaded, and speeds up
/// again as requests succeed.
class Throttle {
public:
    static constexpr Milliseconds longestPause = std::chrono::hours(1);

    explicit Throttle(int parallel) : m_parallel(parallel), m_gate(parallel) {}

    Task<Gate::Ticket> enter(Priority priority, std::stop_token stop);

    // `noteQuota` and `noteOverload` take the wait that the server asked for. They return the pause that began, if the
    // user should be told about it.
    /// Call it after a 429, which means that a quota is used up.
    std::optional<Milliseconds> noteQuota(std::optional<Milliseconds> asked);
    /// Call it after a 503, which means that the request rate is too high. Later requests are also spaced out.
    std::optional<Milliseconds> noteOverload(std::optional<Milliseconds> asked);
    void noteSuccess();

    qint64 successes() const { return m_successes; }
    /// True after many pauses in a row without a successful request.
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
