#include "services/jobs/insight.h"

#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/jobs/job.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// What stands in quotes in a job's notes: the account, the table, the host.
QStringList quotedNamesIn(const QString& notes) {
    static const QRegularExpression quoted(R"((?<!\w)'([^']+)'|"([^"]+)\")");
    QStringList names;
    for (const QRegularExpressionMatch& match : quoted.globalMatch(notes)) {
        names << match.captured(1) + match.captured(2);
    }
    return names;
}

/// By item, when its latest job that is known to have succeeded ended. Tableau names a job's item only with its notes.
QHash<QString, QString> latestSuccesses(Database& database) {
    QHash<QString, QString> times;
    database.each(R"(
        SELECT target_id, max(ended_at) FROM (
            SELECT target_id, ended_at FROM started_jobs_rows WHERE outcome = 'succeeded' UNION ALL
            SELECT target_id, ended_at FROM jobs_rows JOIN job_notes USING (id) WHERE status = 'Success')
        WHERE target_id IS NOT NULL GROUP BY 1)",
                  {}, [&times](const QString& item, const QString& time) { times[item] = time; });
    return times;
}

/// One job that cannot be opened does not keep the others from being read. A second is taken to mean that none can.
Task<> tryJobNotes(Site* site, QString id, std::optional<Error>* failure, std::stop_token stop) {
    const std::optional<Error> error = co_await attempt(fetchJobNotes(site, id, stop));
    if (error && std::exchange(*failure, error)) {
        throw Error(*error);
    }
}

bool hasRecovered(const Record& job, const QHash<QString, QString>& successes) {
    return successes.value(job[field::targetId]) > std::max(job[field::createdAt], job[field::endedAt]);
}

} // namespace

Task<> fetchJobNotes(Site* site, QString id, std::stop_token stop) {
    const JobState job = co_await readJob(&site->session(), id, Priority::List, stop);
    const auto stored = site->cache().write([id, job](Store& store) {
        store.database().run("REPLACE INTO job_notes VALUES (?, ?, ?)", {id, job.notes, orNull(job.targetId)});
    });
    co_await stored;
}

namespace {

Task<> fetchNotesOf(Site* site, QString selection, QString since, std::stop_token stop) {
    const auto wanted =
        site->cache().read([selection, since](Database& database) { return database.texts(selection, {since}); });
    const QStringList ids = co_await wanted;
    if (!ids.isEmpty()) {
        co_await site->open(stop);
        std::optional<Error> failure;
        auto all = forEachIndex(ids.size(), site->connection().parallel,
                                [&](qsizetype index) { return tryJobNotes(site, ids[index], &failure, stop); });
        co_await all;
        if (failure) {
            throw Error(*failure);
        }
    }
}

} // namespace

Task<> fetchFailureNotes(Site* site, QString since, std::stop_token stop) {
    return fetchNotesOf(site, R"(
        SELECT id FROM jobs_rows WHERE status = 'Failed' AND coalesce(ended_at, '') >= ? AND id NOT IN (SELECT id FROM job_notes)
        ORDER BY created_at DESC LIMIT 500)",
                        std::move(since), std::move(stop));
}

Task<> fetchLatestJobItems(Site* site, std::stop_token stop) {
    return fetchNotesOf(site, R"(
        SELECT id FROM (SELECT id, title, ended_at FROM jobs_rows ORDER BY created_at DESC LIMIT 100)
        WHERE coalesce(title, '') = ? AND ended_at NOT NULL AND id NOT IN (SELECT id FROM job_notes))",
                        "", std::move(stop));
}

QString causeOf(const QString& notes) {
    static const QRegularExpression particular(
        R"((?<!\w)'[^']*'|"[^"]*"|\b[0-9a-f]{8}-[0-9a-f-]{27}\b|\b\d[\d.:,-]*\b)",
        QRegularExpression::CaseInsensitiveOption);
    return notes.simplified().replace(particular, "…").left(200);
}

Report failuresReport(Database& database) {
    struct Cause {
        QStringList ids;
        QStringList names;
        /// The ids of the items or, where a job does not give one, their names.
        QSet<QString> items;
        QStringList mentions;
        Record latest;
        /// By item, whether a job has succeeded since it last failed in this way.
        QHash<QString, bool> recoveries;
    };
    const QString unread =
        Tr::tr("The job notes have not been read yet; 500 more are read each time this report is opened");
    QHash<QString, Cause> causes;
    Query query = queryOf(Kind::Job, {{{field::status}, Filter::Test::Equals, "Failed"}});
    query.sort = "created_at";
    query.descending = true;
    const QList<Record> failed = selectRecords(database, query);
    const QHash<QString, QString> successes = latestSuccesses(database);
    for (const Record& job : failed) {
        const QVariant notes = job.value(field::notes);
        Cause& cause = causes[notes.isNull() ? unread
                                             : (notes.toString().isEmpty() ? Tr::tr("Tableau gives no notes")
                                                                           : causeOf(notes.toString()))];
        cause.names << job.name();
        cause.items << (job[field::targetId].isEmpty() ? job.name() : job[field::targetId]);
        cause.mentions << quotedNamesIn(notes.toString());
        cause.latest = cause.ids.isEmpty() ? job : cause.latest;
        cause.ids << job.id();
        if (const QString item = job[field::targetId]; !cause.recoveries.contains(item)) {
            cause.recoveries[item] = hasRecovered(job, successes);
        }
    }
    Report report{{Columns()
                       .text("kind", Tr::tr("Kind"))
                       .as(Look::Kind)
                       .hidden("id")
                       .text("cause", Tr::tr("Cause"))
                       .identifies()
                       .number("job_count", Tr::tr("Jobs"))
                       .number("item_count", Tr::tr("Items"))
                       .time("latest_at", Tr::tr("Latest"))
                       .text("items", Tr::tr("Names"))
                       .text("latest_notes", Tr::tr("Latest notes"))
                       .text("mentions", Tr::tr("Names mentioned"))
                       .texts("ids", "ids")
                       .internal()
                       .subject()
                       .number("recovered", Tr::tr("Recovered"))},
                  {"job_count", "item_count", "recovered", "latest_at", "cause", "mentions", "items"}};
    for (auto [text, cause] : causes.asKeyValueRange()) {
        cause.names.removeDuplicates();
        cause.mentions.removeDuplicates();
        const qint64 recovered = std::ranges::count(cause.recoveries, true);
        report.table.rows.append({"job", cause.latest.id(), text, cause.ids.size(), cause.items.size(),
                                  cause.latest.value(field::createdAt), someOf(cause.names, 20),
                                  cause.latest.value(field::notes), orNull(someOf(cause.mentions, 20)), cause.ids,
                                  recovered > 0 ? recovered : QVariant()});
    }
    std::ranges::sort(report.table.rows, {}, [&unread](const QVariantList& row) {
        return std::tuple(row[2] == unread, -row[3].toLongLong(), row[2].toString());
    });
    report.summary = Tr::tr("%Ln failed job(s), with %1.", nullptr, int(failed.size()))
                         .arg(Tr::tr("%Ln cause(s)", nullptr, int(causes.size())));
    report.caveat = coverageOf(database, query.streams).caveat;
    report.incomplete = !report.caveat.isEmpty();
    return report;
}

Report sameCauseReport(Database& database, const QString& notes) {
    Query query = queryOf(Kind::Job, {{{field::status}, Filter::Test::Equals, "Failed"}});
    query.sort = field::createdAt;
    query.descending = true;
    Report report{{Columns().item().like(Kind::Job, {field::name, field::ownerName, field::endedAt})},
                  {"name", "owner_name", "ended_at"}};
    const QString cause = causeOf(notes);
    for (const Record& job : selectRecords(database, query)) {
        if (causeOf(job[field::notes]) == cause) {
            report.table.rows << job.values(report.table.keys());
        }
    }
    report.summary = Tr::tr("%Ln job(s) failed in this way.", nullptr, int(report.table.rows.size()));
    return report;
}

QList<Record> withoutRecovered(Database& database, const QList<Record>& jobs) {
    const QHash<QString, QString> successes = latestSuccesses(database);
    QList<Record> left = jobs;
    left.removeIf(
        [&successes](const Record& job) { return job[field::status] == u"Failed" && hasRecovered(job, successes); });
    return left.isEmpty() ? jobs : left;
}

QHash<QString, qint64> failuresInARow(Database& database) {
    QHash<QString, qint64> failures;
    database.each(R"(
        SELECT target, max(failures) FROM (
            SELECT coalesce(workbook_id, datasource_id) AS target, consecutive_failed_count AS failures
            FROM extract_refresh_tasks_rows UNION ALL SELECT flow_id, consecutive_failed_count FROM flow_tasks_rows)
        WHERE failures > 0 GROUP BY 1)",
                  {}, [&](const QString& target, qint64 count) { failures[target] = count; });
    return failures;
}

QList<JobBucket> jobTimeline(Database& database, int count, int hours) {
    const qint64 span = 3600LL * hours;
    const qint64 offset = QDateTime::currentDateTime().offsetFromUtc();
    const qint64 first = ((QDateTime::currentSecsSinceEpoch() + offset) / span - count + 1) * span - offset;
    QList<JobBucket> buckets;
    for (int index = 0; index < count; ++index) {
        buckets.append({QDateTime::fromSecsSinceEpoch(first + index * span)});
    }
    database.each("SELECT (unixepoch(created_at) - ?1) / ?2, status, count(*) FROM jobs_rows WHERE created_at >= ?3 "
                  "GROUP BY 1, 2",
                  {first, span, isoTime(buckets.first().start)}, [&](qint64 index, const QString& status, qint64 jobs) {
                      JobBucket& bucket = buckets[std::min<qsizetype>(index, count - 1)];
                      (status == "Success" ? bucket.succeeded : (status == "Failed" ? bucket.failed : bucket.other)) +=
                          jobs;
                  });
    return buckets;
}

} // namespace tw
