#pragma once

#include <QTimer>

#include <stop_token>

namespace tw::cli {

/// While it lives, Ctrl+C and a request to terminate ask the work to stop in good order. A second one ends the program.
class Interruption {
public:
    /// `notice` is said when the first one comes.
    explicit Interruption(const QString& notice);
    ~Interruption();
    Q_DISABLE_COPY_MOVE(Interruption)

    std::stop_token asked() const { return m_asked.get_token(); }
    /// Fires a few seconds after `asked`, for work that has not ended by itself.
    std::stop_token overdue() const { return m_overdue.get_token(); }

private:
    std::stop_source m_asked;
    std::stop_source m_overdue;
    QTimer m_poll;
};

} // namespace tw::cli
