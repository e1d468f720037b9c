#include "app/demo/http.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QUrl>

#include <httplib.h>

namespace tw::demo {
namespace {

/// Each kept-alive connection holds one.
constexpr int threads = 48;
constexpr size_t maxRequestBytes = 1 << 20;

Call callFrom(const httplib::Request& request) {
    Call call{.method = QString::fromStdString(request.method),
              .path = QUrl(QString::fromStdString(request.target)).path(QUrl::FullyEncoded),
              .body = QByteArray::fromStdString(request.body)};
    for (const auto& [key, value] : request.params) {
        call.query[QString::fromStdString(key)] = QString::fromStdString(value);
    }
    for (const auto& [key, value] : request.headers) {
        call.headers[QString::fromStdString(key).toLower()] = QString::fromStdString(value);
    }
    return call;
}

void respond(const Answer& answer, httplib::Response& response) {
    response.status = answer.status;
    for (const auto& [key, value] : answer.headers.asKeyValueRange()) {
        response.set_header(key.toStdString(), value.toStdString());
    }
    if (answer.cut || !answer.body.isEmpty()) {
        // Through a provider, which httplib does not compress: its Brotli would cost more than all else together.
        response.set_content_provider(answer.body.size() + (answer.cut ? 1 : 0), answer.type.toStdString(),
                                      [answer](size_t, size_t, httplib::DataSink& sink) {
                                          sink.write(answer.body.constData(),
                                                     answer.body.size() / (answer.cut ? 2 : 1));
                                          return !answer.cut;
                                      });
    }
}

} // namespace

struct HttpServer::Running {
    std::unique_ptr<httplib::Server> server;
    std::thread thread;
    int port = 0;
};

HttpServer::HttpServer(int port, const QString& certificateFile, const QString& keyFile,
                       std::function<Answer(const Call&)> handler)
    : m_running(std::make_unique<Running>()) {
    if (certificateFile.isEmpty()) {
        m_running->server = std::make_unique<httplib::Server>();
    } else {
        m_running->server = std::make_unique<httplib::SSLServer>(qPrintable(certificateFile), qPrintable(keyFile));
    }
    httplib::Server& server = *m_running->server;
    server.new_task_queue = [] { return new httplib::ThreadPool(threads); };
    server.set_tcp_nodelay(true).set_keep_alive_max_count(100000).set_keep_alive_timeout(1).set_payload_max_length(
        maxRequestBytes);
    // httplib would share a port that is in use.
    server.set_socket_options([](socket_t socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, reinterpret_cast<const char*>(&yes), sizeof yes);
    });
    const auto serve = [handler = std::move(handler)](const httplib::Request& request, httplib::Response& response) {
        respond(handler(callFrom(request)), response);
    };
    server.Get(".*", serve).Post(".*", serve).Put(".*", serve).Delete(".*", serve);

    m_running->port =
        port == 0 ? server.bind_to_any_port("127.0.0.1") : (server.bind_to_port("127.0.0.1", port) ? port : -1);
    if (m_running->port < 0) {
        throw Error(
            Fault::Unreachable,
            Tr::tr("The demo site cannot listen on port %1. Choose another, or none for a free one.").arg(port));
    }
    m_running->thread = std::thread([&server] { server.listen_after_bind(); });
    // Stopping a server that has not started yet would do nothing.
    while (!server.is_running()) {
        std::this_thread::yield();
    }
}

HttpServer::~HttpServer() {
    m_running->server->stop();
    m_running->thread.join();
}

int HttpServer::port() const {
    return m_running->port;
}

} // namespace tw::demo
