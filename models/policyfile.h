#pragma once

#include "services/audit/policy.h"

#include <QFileSystemWatcher>
#include <QSettings>

namespace tw {

/// Which policy file the window uses for a site. It tells when the file is changed, by anyone.
class PolicyFile : public QObject {
    Q_OBJECT

public:
    PolicyFile(QSettings& settings, const QString& profileId);

    /// Empty for the usual thresholds.
    const QString& path() const { return m_path; }
    void setPath(const QString& path);

signals:
    void changed();

private:
    void watch();

    QSettings& m_settings;
    QString m_key;
    QString m_path;
    QFileSystemWatcher m_watcher;
};

} // namespace tw
