#pragma once

#include "services/cache/query.h"

namespace tw {

/// Splits a list of people as it is pasted from a spreadsheet, a chat or the To line of an email: at line breaks, tabs,
/// semicolons and commas, keeping only the address of "Name <address>".
QStringList splitPastedList(const QString& text);

struct PastedUsers {
    QList<Record> found;
    /// The entries that match no user, or several.
    QStringList unmatched;

    /// A sentence that names the unmatched entries. Empty if there are none.
    QString problem() const;
    /// Throws Fault::BadInput unless every entry was matched.
    QList<Record> all() const;
};

/// Finds each entry by id, user name, email address or full name. A line that names one user as it is, such as "Doe,
/// Jane", is not split.
PastedUsers usersInPastedList(Database& database, const QString& text);

} // namespace tw
