#pragma once

#include "services/cache/database.h"
#include "services/core/text.h"

#include <QMap>

// What the cache knows about itself: how old and how complete each stream is, and whose site it holds.
namespace tw {

enum class StreamState { Never, Complete, Partial, Failed, Unavailable };

/// The state as the CLI prints it and the cache stores it.
QString stateName(StreamState state);

struct StreamStatus {
    const Stream* stream = nullptr;
    StreamState state = StreamState::Never;
    QString detail;
    /// When the stream was last read to its end. A failed sync leaves it alone.
    QString syncedAt;
    QString watermark;
    bool hasBaseline = false;
    /// The `revisionOf` this stream and the streams that it needs, when a sync last found no item to fetch.
    QString settledAt;
    qint64 rows = 0;
    /// How many seconds Tableau's clock was ahead of this computer's at that sync.
    qint64 clockLead = 0;

    /// Converts a time on this computer's clock, so that it can be compared with times in the stream's rows.
    QString onTableausClock(const QDateTime& time) const { return isoTime(time.addSecs(clockLead)); }
    bool isIncomplete() const { return state != StreamState::Complete && state != StreamState::Unavailable; }
};

/// The stream's status, with `rows` left at 0.
StreamStatus statusOf(Database& database, const Stream& stream);
/// A text that changes whenever the rows of one of these streams do.
QString revisionOf(Database& database, const QList<const Stream*>& streams);
/// Only for a stream that is synced.
qint64 rowCount(Database& database, const Stream& stream);
/// The status of every stream that a sync has tried, with row counts.
QList<StreamStatus> allStatuses(Database& database);
/// The statuses as the table that `sync` and `status` print.
Table statusTable(const QList<StreamStatus>& statuses);
void saveStatus(Database& database, const StreamStatus& status);

/// How current and how complete a set of streams is.
struct Coverage {
    QString syncedAt;         ///< The oldest of their sync times.
    QString caveat;           ///< A message for the user if any stream is incomplete.
    bool neverSynced = false; ///< True if no sync has tried any of them.
};
Coverage coverageOf(Database& database, const QList<const Stream*>& streams);

struct SiteIdentity {
    QString server;
    QString contentUrl;
    QString id;

    bool hasAddressOf(const SiteIdentity& other) const {
        return server == other.server && contentUrl.compare(other.contentUrl, Qt::CaseInsensitive) == 0;
    }
};

/// The site that the record file belongs to, once for each address at which it was reached. The latest comes last.
QList<SiteIdentity> siteIdentities(Database& database);
/// Binds a new cache to this site, or records the site's current address. Throws Fault::BadInput if either file belongs
/// to another site.
void claimSite(Database& database, const SiteIdentity& site);

/// The site's settings, by snake_case key.
using SiteSettings = QMap<QString, QVariant>;
SiteSettings siteSettings(Database& database);
void saveSiteSettings(Database& database, const SiteSettings& settings);

/// Gives the report the caveat of these streams' coverage, and marks it as incomplete if there is one.
void addCoverage(Database& database, Report& report, const Kinds& kinds);

} // namespace tw
