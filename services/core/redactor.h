#pragma once

#include <QStringList>
#include <QUrl>

namespace tw {

/// Takes known secrets out of text that a server wrote, in the forms in which a server may echo them.
class Redactor {
public:
    void add(const QString& secret);
    /// For an address that is secret as a whole, and so in each long part of its path and query.
    void addAddress(const QUrl& address);

    QString operator()(QString text) const;

private:
    /// The longest first, so that no short one leaves the rest of a longer one behind.
    QStringList m_forms;
};

} // namespace tw
