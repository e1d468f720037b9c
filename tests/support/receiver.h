#pragma once

#include "services/core/httpserver.h"

#include <QMutex>
#include <QUrl>

namespace tw::test {

/// Stands in, on loopback, for whatever Tabwarden posts to.
class Receiver {
public:
    QUrl address(const QString& path) const {
        return {QString("http://127.0.0.1:%1%2").arg(m_server.port()).arg(path)};
    }
    /// The calls since the last time.
    QList<Call> take() {
        const QMutexLocker locker(&m_mutex);
        return std::exchange(m_calls, {});
    }

    std::atomic<int> status = 200;
    /// In seconds, if not 0.
    std::atomic<int> retryAfter = 0;

private:
    QMutex m_mutex;
    QList<Call> m_calls;
    HttpServer m_server{{.maxBodyBytes = 1 << 24}, [this](const Call& call) {
                            const QMutexLocker locker(&m_mutex);
                            m_calls << call;
                            Response response{.status = status};
                            if (retryAfter != 0) {
                                response.headers["Retry-After"] = QByteArray::number(retryAfter);
                            }
                            return response;
                        }};
};

} // namespace tw::test
