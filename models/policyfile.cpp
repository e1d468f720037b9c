#include "models/policyfile.h"

#include "services/core/error.h"
#include "services/transfer/filesink.h"

#include <QFile>

namespace tw {

PolicyFile::PolicyFile(QSettings& settings, const QString& profileId, QString folderForNew)
    : m_settings(settings), m_key(profileId.isEmpty() ? QString() : "policy/" + profileId),
      m_folderForNew(std::move(folderForNew)), m_path(settings.value("policy/" + profileId + "/path").toString()),
      m_days(settings.value("policy/" + profileId + "/days").toInt()) {
    watch();
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] {
        watch();
        emit changed();
    });
}

QString PolicyFile::freshPath() const {
    return FreshPaths().in(m_folderForNew, "policy", "json");
}

void PolicyFile::set(const QString& path, int days) {
    m_path = path;
    m_days = days;
    if (!m_key.isEmpty()) {
        m_settings.setValue(m_key + "/path", path);
        m_settings.setValue(m_key + "/days", days);
    }
    watch();
    emit changed();
}

std::function<Policy()> PolicyFile::reader() const {
    return [path = m_path, days = m_days] {
        Policy policy = readPolicy(path);
        if (days > 0) {
            policy.setDays(days);
        }
        return policy;
    };
}

std::optional<Policy> PolicyFile::current() const {
    try {
        return reader()();
    } catch (const Error&) {
        return std::nullopt;
    }
}

QList<SavedQuestion> PolicyFile::questions() const {
    return current().value_or(Policy()).questions.values();
}

void PolicyFile::save(const SavedQuestion& question, const QString& path) {
    saveQuestion(path, question);
    set(path, m_days);
}

void PolicyFile::remove(const QString& name) {
    removeQuestion(m_path, name);
    set(m_path, m_days);
}

void PolicyFile::watch() {
    // Editors save by replacing the file, which ends the watch on it.
    if (QFile::exists(m_path) && !m_watcher.files().contains(m_path)) {
        m_watcher.addPath(m_path);
    }
}

} // namespace tw
