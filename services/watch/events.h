#pragma once

#include "services/audit/audit.h"
#include "services/cache/store.h"

namespace tw {

// What is worth telling someone: worked out from the cache, and kept in the record.

struct Event {
    /// The same whenever, and by whichever process, it is found.
    QString id;
    QString type; ///< "refresh_failed", "published", "deleted", "finding", "retirement_due" or "test".
    QString title;
    QString detail;
    QString itemId;
    QString occurredAt;
    /// For one that somebody has to act on: the same for all that one ticket can cover.
    QString cause;
};

/// When this cache was first watched, which it is from now on. Nothing older is told.
QString watchedSince(Store& store);
/// Adds the failed refreshes, publishes, deletions and due rounds of retiring that are new.
/// With `waitsForNotes`, a job that failed in the last hour waits until its notes, which name its item, have been read.
void collectEvents(Store& store, bool waitsForNotes = false);
/// Adds one event for each rule that has new findings. What a rule finds at its first complete run is no news.
void collectFindings(Store& store, const QList<AuditResult>& results);
/// `key` makes its id. Does nothing if it is there already.
void addEvent(Store& store, const QString& key, Event event);
/// The events that this reader has not had yet. The first call gives none, and starts from there.
QList<Event> takeNewEvents(Store& store, const QString& reader);
Event eventById(Database& database, const QString& id);

} // namespace tw
