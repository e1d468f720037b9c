#pragma once

#include "services/audit/audit.h"
#include "services/cache/store.h"

namespace tw {

// Something to notify people of. Events are derived from the cache, and kept in the record file.

struct Event {
    /// Deterministic: an event has the same id whenever, and by whichever process, it is found.
    QString id;
    /// Such as "refresh_failed". docs/operations.md lists them all.
    QString type;
    QString title;
    QString detail;
    QString itemId;
    QString occurredAt;
    /// Set for an event that somebody has to act on. Events that one ticket can cover have the same cause.
    QString cause;
};

/// The time at which this cache was first watched; the first call sets it to now. Older events are never reported.
QString watchedSince(Store& store);
/// Adds events for new failed refreshes, publishes, deletions and retirement campaigns that are due. With
/// `waitsForNotes`, a job that failed in the last hour is held back until its notes, which name its item, have been
/// read.
void collectEvents(Store& store, bool waitsForNotes = false);
/// Adds one event for each new row of Today that is of high severity and that no other event tells of. With
/// `allFindings`, every audit that has new findings gets an event, whatever its severity.
void collectConcerns(Store& store, const Policy& policy, bool allFindings);
/// Adds an event whose id is derived from `key`. Does nothing if that event already exists.
void addEvent(Store& store, const QString& key, Event event);
/// The events that this reader has not received yet. A reader's first call returns none, and sets its starting point.
QList<Event> takeNewEvents(Store& store, const QString& reader);
Event eventById(Database& database, const QString& id);

} // namespace tw
