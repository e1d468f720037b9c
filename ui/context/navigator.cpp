#include "ui/context/navigator.h"

namespace tw {

void Navigator::go(const Location& location) {
    if (location != current()) {
        m_trail.resize(++m_position);
        m_trail << location;
    }
    emit moved(location);
}

void Navigator::amend(const Location& location) {
    if (location.page == current().page) {
        m_trail[m_position] = location;
    }
}

void Navigator::step(int by) {
    if (by < 0 ? canGoBack() : canGoForward()) {
        m_position += by;
        emit moved(current());
    }
}

} // namespace tw
