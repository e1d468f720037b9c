#include "models/policyfile.h"

#include <QFile>

namespace tw {

PolicyFile::PolicyFile(QSettings& settings, const QString& profileId)
    : m_settings(settings), m_key(profileId.isEmpty() ? QString() : "policy/" + profileId),
      m_path(m_key.isEmpty() ? QString() : settings.value(m_key).toString()) {
    watch();
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] {
        watch();
        emit changed();
    });
}

void PolicyFile::setPath(const QString& path) {
    m_path = path;
    if (!m_key.isEmpty()) {
        m_settings.setValue(m_key, path);
    }
    watch();
    emit changed();
}

void PolicyFile::watch() {
    // Editors save by replacing the file, which ends the watch on it.
    if (QFile::exists(m_path) && !m_watcher.files().contains(m_path)) {
        m_watcher.addPath(m_path);
    }
}

} // namespace tw
