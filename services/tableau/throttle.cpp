#include "services/tableau/throttle.h"

#include <array>

using namespace std::chrono_literals;

namespace tw {
namespace {

/// For a 429 that does not say how long to wait.
constexpr std::array<Milliseconds, 8> usualPauses{1s, 3s, 10s, 30s, 60s, 60s, 60s, 60s};
constexpr Milliseconds shortestPause = 100ms;
constexpr Milliseconds overloadPause = 300ms;
constexpr Milliseconds longestOverloadPause = 1min;
constexpr Milliseconds firstGap = 40ms;
constexpr Milliseconds widestGap = 1s;
constexpr Milliseconds narrowestGap = 5ms;
/// What is left of the gap after each success.
constexpr double gapDecay = 0.98;
constexpr int successesPerExtraRequest = 40;

} // namespace

Task<Gate::Ticket> Throttle::enter(Priority priority, std::stop_token stop) {
    for (;;) {
        if (!m_pause.hasExpired()) {
            co_await sleepFor(Milliseconds(m_pause.remainingTime()), stop);
        }
        const Gate::Ticket ticket = co_await m_gate.enter(priority, stop);
        if (m_gap > 0ms) {
            const Milliseconds turn(m_nextStart.remainingTime());
            m_nextStart.setRemainingTime(turn + std::chrono::ceil<Milliseconds>(m_gap), Qt::PreciseTimer);
            co_await sleepFor(turn, stop);
        }
        // Otherwise the place is given up, so that after the pause the queue's narrower width holds.
        if (m_pause.hasExpired()) {
            co_return ticket;
        }
    }
}

std::optional<Milliseconds> Throttle::noteQuota(std::optional<Milliseconds> asked) {
    if (m_pause.hasExpired()) {
        ++m_pausesInARow;
        narrow();
    }
    return pauseFor(asked.value_or(usualPauses[std::clamp<size_t>(m_pausesInARow, 1, usualPauses.size()) - 1]));
}

std::optional<Milliseconds> Throttle::noteOverload(std::optional<Milliseconds> asked) {
    if (m_pause.hasExpired()) {
        m_gap = std::clamp<decltype(m_gap)>(2 * m_gap, firstGap, widestGap);
        narrow();
    }
    const std::optional<Milliseconds> began = pauseFor(std::min(asked.value_or(overloadPause), longestOverloadPause));
    return asked ? began : std::nullopt;
}

void Throttle::noteSuccess() {
    m_pausesInARow = 0;
    m_gap *= m_gap < narrowestGap ? 0 : gapDecay;
    if ((++m_successes - m_successesAtPause) % successesPerExtraRequest == 0 && m_gate.width() < m_parallel) {
        m_gate.setWidth(m_gate.width() + 1);
    }
}

bool Throttle::hasGivenUp() const {
    return m_pausesInARow > int(usualPauses.size());
}

void Throttle::narrow() {
    m_successesAtPause = m_successes;
    m_gate.setWidth(std::max(1, m_gate.width() / 2));
}

std::optional<Milliseconds> Throttle::pauseFor(Milliseconds wait) {
    wait = std::max(wait, shortestPause);
    const Milliseconds left(m_pause.remainingTime());
    if (wait > longestPause || wait <= left) {
        return std::nullopt;
    }
    m_pause.setRemainingTime(wait, Qt::PreciseTimer);
    return left == 0ms || wait > left + 1s ? std::optional(wait) : std::nullopt;
}

} // namespace tw
