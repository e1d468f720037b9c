#include "services/cache/status.h"

#include "services/cache/kept.h"
#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {
namespace {

const QStringList stateNames{"never", "complete", "partial", "failed", "unavailable"};

/// Stands for a stream's state among the names of the tables that were read or changed.
QString stateNoteOf(const Stream& stream) {
    return "state of " + stream.tableName();
}

} // namespace

QString stateName(StreamState state) {
    return stateNames[int(state)];
}

StreamStatus statusOf(Database& database, const Stream& stream) {
    StreamStatus status{.stream = &stream};
    database.noteRead(stateNoteOf(stream));
    database.each("SELECT state, detail, synced_at, watermark, has_baseline, settled_at, clock_lead FROM stream_states "
                  "WHERE stream = ?",
                  {stream.fetcher == Fetcher::Alias || stream.fetcher == Fetcher::Part
                       ? streamName(stream.needs.first())
                       : stream.name},
                  [&](const Row& row) {
                      status.state = StreamState(std::max<qsizetype>(0, stateNames.indexOf(row.text("state"))));
                      status.detail = row.text("detail");
                      status.syncedAt = row.text("synced_at");
                      status.watermark = row.text("watermark");
                      status.hasBaseline = row.number("has_baseline") != 0;
                      status.settledAt = row.text("settled_at");
                      status.clockLead = row.number("clock_lead");
                  });
    return status;
}

QString revisionOf(Database& database, const QList<const Stream*>& streams) {
    QStringList names;
    for (const Stream* each : streams) {
        names << each->name;
        database.noteRead(each->tableName());
    }
    return database
        .texts("SELECT coalesce(r.stamp, 0) FROM json_each(?) j LEFT JOIN revisions r ON r.stream = j.value ORDER BY "
               "j.key",
               {names})
        .join(' ');
}

qint64 rowCount(Database& database, const Stream& stream) {
    // A stream that is an alias has no revision of its own.
    return kept<qint64>(database, "rows of " + stream.name, streams(stream.needs) << &stream,
                        [&] { return database.value("SELECT count(*) FROM " + stream.table).toLongLong(); });
}

QList<StreamStatus> allStatuses(Database& database) {
    QList<StreamStatus> statuses;
    for (const Stream* each : syncedStreams()) {
        if (StreamStatus status = statusOf(database, *each); status.state != StreamState::Never) {
            status.rows = rowCount(database, *each);
            statuses << status;
        }
    }
    return statuses;
}

Table statusTable(const QList<StreamStatus>& statuses) {
    Table table{Columns()
                    .text("stream", Tr::tr("Data"))
                    .state("state", Tr::tr("State"))
                    .number("rows", Tr::tr("Rows"))
                    .time("synced_at", Tr::tr("Synced"))
                    .text("detail", Tr::tr("Detail"))};
    for (const StreamStatus& status : statuses) {
        table.rows.append({status.stream->name, stateName(status.state), status.rows, orNull(status.syncedAt),
                           orNull(status.detail)});
    }
    return table;
}

void saveStatus(Database& database, const StreamStatus& status) {
    database.noteChanged(stateNoteOf(*status.stream));
    database.run("REPLACE INTO stream_states (stream, state, detail, synced_at, watermark, has_baseline, settled_at, "
                 "clock_lead) "
                 "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                 {status.stream->name, stateName(status.state), orNull(status.detail), orNull(status.syncedAt),
                  orNull(status.watermark), status.hasBaseline, orNull(status.settledAt), status.clockLead});
}

Coverage coverageOf(Database& database, const QList<const Stream*>& streams) {
    Coverage coverage;
    QStringList caveats;
    QStringList never;
    qsizetype neverAskedFor = 0;
    for (const Stream* each : streams) {
        if (each->fetcher == Fetcher::None) {
            continue;
        }
        const StreamStatus status = statusOf(database, *each);
        if (status.state == StreamState::Never && each->isOptIn && streams.size() > 1) {
            ++neverAskedFor;
        } else if (status.state == StreamState::Never && each->isOptIn) {
            return {
                .caveat = Tr::tr(
                    "The site's workbook and data source files have not been read, because a sync reads them only on "
                    "request. Choose Site > Sync > Read the site's files. On the command line, sync with --only "
                    "files."),
                .neverSynced = true};
        } else if (status.state == StreamState::Never) {
            never << each->plural.toLower();
        } else if (status.isIncomplete()) {
            caveats << Tr::tr("%1 may be incomplete or out of date. %2").arg(each->plural, status.detail);
        } else if (status.state == StreamState::Unavailable && streams.size() == 1) {
            caveats << status.detail;
        }
        if (!status.syncedAt.isEmpty() && (coverage.syncedAt.isEmpty() || status.syncedAt < coverage.syncedAt)) {
            coverage.syncedAt = status.syncedAt;
        }
    }
    if (!never.isEmpty()) {
        caveats << Tr::tr("Not synced yet: %1.").arg(never.join(", "));
    }
    coverage.neverSynced = never.size() + neverAskedFor == streams.size();
    coverage.caveat = caveats.join(' ');
    return coverage;
}

QList<SiteIdentity> siteIdentities(Database& database) {
    QList<SiteIdentity> identities;
    database.each("SELECT server, content_url, id FROM site ORDER BY rowid", {},
                  [&](const QString& server, const QString& contentUrl, const QString& id) {
                      identities.append({server, contentUrl, id});
                  });
    return identities;
}

void claimSite(Database& database, const SiteIdentity& site) {
    const QList<SiteIdentity> known = siteIdentities(database);
    if (!known.isEmpty() && known.last().id != site.id) {
        const SiteIdentity& owner = known.last();
        throw Error(Fault::BadInput,
                    Tr::tr("This cache belongs to another site (%1 on %2, id %3). Use another cache file, or a new "
                           "profile, for the site that you are connecting to.")
                        .arg(owner.contentUrl.isEmpty() ? "Default" : owner.contentUrl, owner.server, owner.id));
    }
    const QVariant mirrored = database.value("SELECT id FROM mirrored_site");
    if (mirrored.isNull()) {
        database.run("INSERT INTO mirrored_site VALUES (?)", {site.id});
    } else if (mirrored != site.id) {
        throw Error(Fault::BadInput, Tr::tr("This cache belongs to another site (id %1). Use another cache file, or a "
                                            "new profile, for the site that you are connecting to.")
                                         .arg(mirrored.toString()));
    }
    if (known.isEmpty() || !known.last().hasAddressOf(site)) {
        database.run("DELETE FROM site WHERE server = ? AND content_url = ?", {site.server, site.contentUrl});
        database.run("INSERT INTO site VALUES (?, ?, ?)", {site.server, site.contentUrl, site.id});
    }
}

SiteSettings siteSettings(Database& database) {
    SiteSettings settings;
    database.each("SELECT key, value FROM site_settings", {},
                  [&](const QString& key, const QString& value) { settings[key] = value; });
    return settings;
}

void saveSiteSettings(Database& database, const SiteSettings& settings) {
    database.run("DELETE FROM site_settings");
    for (const auto& [key, value] : settings.asKeyValueRange()) {
        database.run("INSERT INTO site_settings VALUES (?, ?)", {key, value.toString()});
    }
}

void addCoverage(Database& database, Report& report, const Kinds& kinds) {
    report.caveat = coverageOf(database, streams(kinds)).caveat;
    report.incomplete = !report.caveat.isEmpty();
}

} // namespace tw
