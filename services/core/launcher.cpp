#include "services/core/launcher.h"

#include <QCoreApplication>

namespace tw {

Launcher::~Launcher() {
    m_closing = true;
    while (!m_running.empty()) {
        for (std::stop_source& source : m_running) {
            source.request_stop();
        }
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
    }
}

} // namespace tw
