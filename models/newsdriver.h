#pragma once

#include "models/syncdriver.h"
#include "services/jobs/job.h"
#include "services/watch/watch.h"

namespace tw {

/// The window's background work other than syncing: it follows the jobs that Tabwarden started, and sends notifications
/// of events.
class NewsDriver : public QObject {
    Q_OBJECT

public:
    using ChannelSource = std::function<Task<Channels>(const std::stop_token&)>;

    NewsDriver(Site& site, SyncDriver& sync, const PolicyFile& policy, ChannelSource channels, QObject* parent);

signals:
    void jobEnded(const QString& name, const tw::JobState& job, int stillRunning);
    void happened(const QList<tw::Event>& events);
    void problem(const QString& text);

private:
    void spread();
    void followOpenJobs();
    void follow(const Record& started);

    Site& m_site;
    const PolicyFile& m_policy;
    ChannelSource m_channels;
    QSet<QString> m_followed;
    QSet<QString> m_ended;
    /// Set once a sync has finished. Before that, there may be no secret to sign in with.
    bool m_signedIn = false;
};

} // namespace tw
