#include "services/tableau/request.h"

#include <QUuid>

namespace tw {

QString pathSegment(const QString& text) {
    return '/' + QString::fromLatin1(QUrl::toPercentEncoding(text));
}

QUrl urlOf(const QUrl& server, const QString& path, const QList<std::pair<QString, QString>>& query) {
    QUrl url = server;
    url.setPath(path, QUrl::StrictMode);
    QByteArrayList pairs;
    for (const auto& [key, value] : query) {
        // QUrlQuery would leave "+" and "%41" as they are. Tableau's own separators stay readable.
        pairs << QUrl::toPercentEncoding(key) + '=' + QUrl::toPercentEncoding(value, ",:");
    }
    if (!pairs.isEmpty()) {
        url.setQuery(QString::fromLatin1(pairs.join('&')), QUrl::StrictMode);
    }
    return url;
}

Part Part::of(const QByteArray& name, const QByteArray& type, const QByteArray& content, const QString& fileName) {
    return {name, fileName, type, content.size(), [content](QByteArray& body) { body += content; }};
}

void setParts(Request& request, const QByteArray& subtype, const QList<Part>& parts) {
    const QByteArray boundary = QUuid::createUuid().toByteArray(QUuid::Id128);
    qsizetype size = 0;
    for (const Part& part : parts) {
        size += part.size + 4096;
    }
    request.contentType = "multipart/" + subtype + "; boundary=" + boundary;
    request.body.reserve(size);
    for (const Part& part : parts) {
        const QByteArray fileName =
            part.fileName.isEmpty() ? QByteArray() : "; filename=\"" + QUrl::toPercentEncoding(part.fileName) + '"';
        request.body += "--" + boundary + "\r\nContent-Disposition: form-data; name=\"" + part.name + '"' + fileName +
                        "\r\nContent-Type: " + part.type + "\r\n\r\n";
        part.append(request.body);
        request.body += "\r\n";
    }
    request.body += "--" + boundary + "--\r\n";
}

} // namespace tw
