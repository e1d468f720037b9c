#pragma once

#include "services/domain/record.h"
#include "services/tableau/session.h"

namespace tw {

/// A client for Tableau Cloud Manager, a separate host with its own token that keeps the activity log as files.
class CloudManager {
public:
    struct Events {
        QList<Record> records;
        int unreadableLines = 0;
    };

    CloudManager(Session& session, QString siteId, std::stop_token stop);

    Task<> signIn();
    /// The log files that became available between the two times, which may be at most seven days apart.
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

/// Parses a log file that has one JSON event on each line. An event's id is a hash of its content, so reading a file
/// twice adds nothing.
CloudManager::Events eventsFrom(const QByteArray& file, const QString& path = {});

} // namespace tw
