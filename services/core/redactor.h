#pragma once

#include <QStringList>
#include <QUrl>

namespace tw {

/// Removes known secrets from text that a server wrote, including the encoded forms in which it may echo them.
class Redactor {
public:
    void add(const QString& secret);
    /// Adds a URL that is itself a secret. Each long part of its path and query is then treated as a secret too.
    void addAddress(const QUrl& address);

    QString operator()(QString text) const;

private:
    /// Sorted longest first, so that replacing a short form never leaves part of a longer one behind.
    QStringList m_forms;
};

} // namespace tw
