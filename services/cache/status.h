#pragma once

#include "services/cache/database.h"
#include "services/core/text.h"

#include <QMap>

// What the cache knows about itself: how old and how complete each stream is, and whose site it holds.
namespace tw {

enum class StreamState { Never, Complete, Partial, Failed, Unavailable };

/// As the CLI prints it and the cache stores it.
QString stateName(StreamState state);

struct StreamStatus {
    const Stream* stream = nullptr;
    StreamState state = StreamState::Never;
    QString detail;
    /// When the stream was last read to its end. A failed sync leaves it alone.
    QString syncedAt;
    QString watermark;
    bool hasBaseline = false;
    /// The `revisionOf` it and what it needs at which a sync last found no item due.
    QString settledAt;
    qint64 rows = 0;
    /// How many seconds Tableau's clock was ahead of this computer's then.
    qint64 clockLead = 0;

    /// For comparing a time of this computer with those in the stream's rows.
    QString onTableausClock(const QDateTime& time) const { return isoTime(time.addSecs(clockLead)); }
    bool isIncomplete() const { return state != StreamState::Complete && state != StreamState::Unavailable; }
};

/// Leaves `rows` at 0.
StreamStatus statusOf(Database& database, const Stream& stream);
/// A text that changes whenever the rows of one of these streams do.
QString revisionOf(Database& database, const QList<const Stream*>& streams);
qint64 rowCount(Database& database, const Stream& stream);
/// Of every stream that a sync has tried, with row counts.
QList<StreamStatus> allStatuses(Database& database);
/// With the columns that `sync` and `status` print.
Table statusTable(const QList<StreamStatus>& statuses);
void saveStatus(Database& database, const StreamStatus& status);

/// How far the rows of these streams can be trusted.
struct Coverage {
    QString syncedAt;         ///< Of the oldest.
    QString caveat;           ///< A sentence, if any is incomplete.
    bool neverSynced = false; ///< None of them was ever tried.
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

/// The site that a record belongs to, under each address at which it was reached. The latest comes last.
QList<SiteIdentity> siteIdentities(Database& database);
/// Makes a new cache this site's, or notes its address. Throws Fault::BadInput if either file belongs to another site.
void claimSite(Database& database, const SiteIdentity& site);

/// By snake_case key.
using SiteSettings = QMap<QString, QVariant>;
SiteSettings siteSettings(Database& database);
void saveSiteSettings(Database& database, const SiteSettings& settings);

} // namespace tw
