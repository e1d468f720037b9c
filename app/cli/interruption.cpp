#include "app/cli/interruption.h"

#include "app/cli/output.h"

#include <csignal>

namespace tw::cli {
namespace {

constexpr std::chrono::milliseconds pollInterval{20};
constexpr std::chrono::seconds gracePeriod{3};

// A signal handler may do no more than set such a flag.
volatile std::sig_atomic_t wasSignalled = 0;

void noteSignal(int number) {
    wasSignalled = 1;
    std::signal(number, SIG_DFL);
}

} // namespace

Interruption::Interruption(const QString& notice) {
    wasSignalled = 0;
    std::signal(SIGINT, noteSignal);
    std::signal(SIGTERM, noteSignal);
    QObject::connect(&m_poll, &QTimer::timeout, &m_poll, [this, notice] {
        if (wasSignalled != 0) {
            m_poll.stop();
            say(notice);
            m_asked.request_stop();
            QTimer::singleShot(gracePeriod, &m_poll, [this] { m_overdue.request_stop(); });
        }
    });
    m_poll.start(pollInterval);
}

Interruption::~Interruption() {
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
}

} // namespace tw::cli
