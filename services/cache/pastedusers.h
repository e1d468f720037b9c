#pragma once

#include "services/cache/query.h"

namespace tw {

struct PastedUsers {
    /// The entries, matched or not.
    QStringList names;
    QList<Record> found;
    /// The entries that match no user, or several.
    QStringList unmatched;

    /// A sentence that names the unmatched entries. Empty if there are none.
    QString problem() const;
    /// Throws Fault::BadInput unless every entry was matched.
    QList<Record> all() const;
};

/// Reads a list of people as it is pasted from a spreadsheet, a chat or the To line of an email. It is split at line
/// breaks, tabs and semicolons, and at commas unless they are part of a user's name, as in "Doe, Jane". Of "Name
/// <address>", the address counts. Each entry is an id, a user name, an email address or a full name.
PastedUsers usersInPastedList(Database& database, const QString& text);

} // namespace tw
