#include "services/core/launcher.h"

namespace tw {

void Launcher::close(QObject* context, const std::function<void()>& onIdle) {
    m_state->onIdle = [guarded = QPointer(context), onIdle] {
        if (guarded) {
            QMetaObject::invokeMethod(guarded, onIdle, Qt::QueuedConnection);
        }
    };
    cancelAll();
    tellIfClosed(*m_state);
}

void Launcher::cancelAll() {
    m_state->isClosing = true;
    for (std::stop_source& source : std::list(m_state->running)) {
        source.request_stop();
    }
}

void Launcher::tellIfClosed(State& state) {
    if (state.running.empty() && state.onIdle) {
        std::exchange(state.onIdle, {})();
    }
}

} // namespace tw
