#pragma once

#include <QTimer>

#include <stop_token>

namespace tw::cli {

/// While this object exists, Ctrl+C or a request to terminate asks the work to stop cleanly. A second signal ends the
/// program.
class Interruption {
public:
    /// `notice` is printed when the first signal arrives.
    explicit Interruption(const QString& notice);
    ~Interruption();
    Q_DISABLE_COPY_MOVE(Interruption)

    std::stop_token asked() const { return m_asked.get_token(); }
    /// Fires a few seconds after `asked`, to cancel work that has not stopped by itself.
    std::stop_token overdue() const { return m_overdue.get_token(); }

private:
    std::stop_source m_asked;
    std::stop_source m_overdue;
    QTimer m_poll;
};

} // namespace tw::cli
