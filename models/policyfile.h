#pragma once

#include "services/audit/policy.h"

#include <QFileSystemWatcher>
#include <QSettings>

#include <functional>

namespace tw {

/// The policy file that the window uses for a site. It emits `changed` whenever the file changes, even through another
/// program.
class PolicyFile : public QObject {
    Q_OBJECT

public:
    PolicyFile(QSettings& settings, const QString& profileId, QString folderForNew);

    /// The file's path. Empty if the default policy is used.
    const QString& path() const { return m_path; }
    /// An unused path for a new policy file.
    QString freshPath() const;
    /// The policy's file or, if it has none yet, a path for one.
    QString pathToSave() const { return m_path.isEmpty() ? freshPath() : m_path; }
    /// A number of days that overrides the file's, or 0 for no override.
    int days() const { return m_days; }
    void set(const QString& path, int days);
    /// Returns a function that reads the policy with the current path and days. It can be called on any thread.
    std::function<Policy()> reader() const;
    /// The policy as it is now. Unset if the file cannot be read; the pages that use the policy report that error.
    std::optional<Policy> current() const;

    /// The saved questions. Empty if the file cannot be read.
    QList<SavedQuestion> questions() const;
    /// Saves the question in the file at `path`, which becomes the site's policy file.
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
