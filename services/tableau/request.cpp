#include "services/tableau/request.h"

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

} // namespace tw
