#include "services/core/httpserver.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QUrl>

#include <httplib.h>

namespace tw {
namespace {

#ifdef Q_OS_WIN
// On Windows, SO_REUSEADDR would let another process take the port.
constexpr int ownAddressOption = SO_EXCLUSIVEADDRUSE;
#else
constexpr int ownAddressOption = SO_REUSEADDR;
#endif

Call callFrom(const httplib::Request& request) {
    Call call{.method = QString::fromStdString(request.method),
              .path = QUrl(QString::fromStdString(request.target)).path(QUrl::FullyEncoded)};
    for (const auto& [key, value] : request.params) {
        call.query[QString::fromStdString(key)] = QString::fromStdString(value);
    }
    for (const auto& [key, value] : request.headers) {
        call.headers[QString::fromStdString(key).toLower()] = QString::fromStdString(value);
    }
    return call;
}

void respond(const Response& answer, httplib::Response& response) {
    response.status = answer.status;
    for (const auto& [key, value] : answer.headers.asKeyValueRange()) {
        response.set_header(key.toStdString(), value.toStdString());
    }
    if (const qsizetype length = std::max(answer.wholeLength, answer.body.size()); length > 0) {
        // Through a provider, which httplib does not compress: its Brotli would cost more than all else together.
        response.set_content_provider(length, answer.type.toStdString(),
                                      [body = answer.body, length](size_t, size_t, httplib::DataSink& sink) {
                                          sink.write(body.constData(), body.size());
                                          return body.size() == length;
                                      });
    }
}

/// Reads the request's body; for a multipart form, the files' names and contents. Returns false if the body is too long
/// or broken.
bool readBody(const httplib::Request& request, const httplib::ContentReader& reader, qsizetype limit,
              QByteArray& body) {
    const auto take = [&](const char* data, size_t size) { return body.append(data, qsizetype(size)).size() <= limit; };
    if (request.is_multipart_form_data()) {
        return reader([&](const auto& part) { return take(part.filename.data(), part.filename.size()); }, take);
    }
    return (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) || reader(take);
}

} // namespace

struct HttpServer::Running {
    std::unique_ptr<httplib::Server> server;
    std::thread thread;
    int port = 0;
};

HttpServer::HttpServer(const Options& options, std::function<Response(const Call&)> handler)
    : m_running(std::make_unique<Running>()) {
    if (options.certificateFile.isEmpty()) {
        m_running->server = std::make_unique<httplib::Server>();
    } else {
#ifdef CPPHTTPLIB_OPENSSL_SUPPORT
        m_running->server =
            std::make_unique<httplib::SSLServer>(qPrintable(options.certificateFile), qPrintable(options.keyFile));
#else
        throw Error(Fault::Unavailable, Tr::tr("This build of Tabwarden cannot accept TLS connections."));
#endif
    }
    httplib::Server& server = *m_running->server;
    server.new_task_queue = [threads = options.threads] { return new httplib::ThreadPool(threads); };
    server.set_tcp_nodelay(true).set_keep_alive_max_count(100000).set_keep_alive_timeout(options.keepAliveSeconds);
    // httplib would share a port that is in use.
    server.set_socket_options([](socket_t socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, ownAddressOption, reinterpret_cast<const char*>(&yes), sizeof yes);
    });
    const auto serve = [handler = std::move(handler),
                        limit = options.maxBodyBytes](const httplib::Request& request, httplib::Response& response,
                                                      const httplib::ContentReader& reader) {
        Call call = callFrom(request);
        const bool whole = readBody(request, reader, limit, call.body);
        respond(whole ? handler(call)
                      : Response{.status = call.body.size() > limit ? 413 : 400, .headers = {{"Connection", "close"}}},
                response);
    };
    server.Post(".*", serve).Put(".*", serve).Delete(".*", serve).Patch(".*", serve);
    server.Get(".*", [serve](const httplib::Request& request, httplib::Response& response) {
        serve(request, response, {[](auto) { return true; }, [](auto, auto) { return true; }});
    });
    const std::string host = options.host.toStdString();
    m_running->port = options.port == 0 ? server.bind_to_any_port(host)
                                        : (server.bind_to_port(host, options.port) ? options.port : -1);
    if (m_running->port < 0) {
        throw Error(Fault::Unreachable,
                    Tr::tr("Cannot listen on %1, port %2. Choose another port.").arg(options.host).arg(options.port));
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

} // namespace tw
