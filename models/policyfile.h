#pragma once

#include "services/audit/policy.h"

#include <QFileSystemWatcher>
#include <QSettings>

#include <functional>

namespace tw {

/// Which policy file the window uses for a site. It tells when the file is changed, by anyone.
class PolicyFile : public QObject {
    Q_OBJECT

public:
    PolicyFile(QSettings& settings, const QString& profileId, QString folderForNew);

    /// Empty for the usual thresholds.
    const QString& path() const { return m_path; }
    /// Where a new one is made.
    QString freshPath() const;
    /// In place of the file's; 0 for none.
    int days() const { return m_days; }
    void set(const QString& path, int days);
    /// Reads the policy as it is set now, on any thread.
    std::function<Policy()> reader() const;

    /// None if the file cannot be read, which the pages that use the policy then say.
    QList<SavedQuestion> questions() const;
    /// Into the file at that path, which becomes the policy file.
    void save(const SavedQuestion& question, const QString& path);
    void remove(const QString& name);

signals:
    void changed();

private:
    void watch();

    QSettings& m_settings;
    QString m_key;
    QString m_folderForNew;
    QString m_path;
    int m_days;
    QFileSystemWatcher m_watcher;
};

} // namespace tw
