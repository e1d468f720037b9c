#pragma once

#include "services/domain/record.h"
#include "services/tableau/session.h"

namespace tw {

/// Tableau Cloud Manager: another host, with its own token, that keeps the activity log as files.
class CloudManager {
public:
    struct Events {
        QList<Record> records;
        int unreadableLines = 0;
    };

    CloudManager(Session& session, QString siteId, std::stop_token stop);

    Task<> signIn();
    /// The files that became available in a span of at most seven days.
    Task<QStringList> listFiles(QDateTime from, QDateTime to);
    Task<Events> readFile(QString path);

private:
    Task<QJsonObject> call(Request request);
    QString logPath() const;

    Session& m_session;
    QString m_siteId;
    std::stop_token m_stop;
    QString m_token;
    QString m_tenantId;
};

/// Reads one JSON event a line. An event's id is a hash of it, so reading a file twice adds nothing.
CloudManager::Events eventsFrom(const QByteArray& file, const QString& path = {});

} // namespace tw
