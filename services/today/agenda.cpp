#include "services/today/agenda.h"

#include "services/audit/savedquestion.h"
#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/engine/executor.h"
#include "services/today/leftovers.h"
#include "services/today/newfindings.h"

namespace tw {
namespace {

const Kinds watchedKinds{
    Kind::User, Kind::Group,      Kind::GroupUser,          Kind::Project, Kind::Workbook, Kind::Datasource,
    Kind::Flow, Kind::Permission, Kind::ExtractRefreshTask, Kind::FlowTask};

/// Failing refreshes with the same notes become one row, which is that of the first. So do the openings of one item to
/// several groups, under the largest, and more than three refreshes that one plan has left failing.
QList<AgendaRow> withCausesGrouped(QList<AgendaRow> rows) {
    std::ranges::stable_sort(rows, std::greater(), [](const AgendaRow& row) {
        return row.concern.type == ConcernType::OpenedWidely ? row.people : 0;
    });
    QList<AgendaRow> grouped;
    QHash<QString, qsizetype> byCause;
    QHash<QString, int> counts;
    for (const AgendaRow& row : std::as_const(rows)) {
        ++counts[row.concern.facts["cause"].toString()];
    }
    for (const AgendaRow& row : std::as_const(rows)) {
        const bool isOpening = row.concern.type == ConcernType::OpenedWidely;
        const QString cause = isOpening ? row.concern.id : row.concern.facts["cause"].toString();
        const bool isFollowUp = row.concern.type == ConcernType::FollowUp;
        if (!byCause.contains(cause) || cause.isEmpty() || (isFollowUp && counts[cause] <= 3)) {
            byCause[cause] = grouped.size();
            grouped << row;
            continue;
        }
        AgendaRow& first = grouped[byCause[cause]];
        first.alike << row.concern;
        if (isOpening) {
            first.detail = joinSentences({first.detail, row.title + '.'});
            continue;
        }
        if (isFollowUp) {
            first.title = Tr::tr("%Ln item(s) has(have) not refreshed successfully since a plan changed their "
                                 "credentials, among them %1",
                                 nullptr, int(++first.count))
                              .arg(inQuotes(first.concern.name));
            first.detail =
                Tr::tr("Their tasks had been failing. Run them again to see whether the new credentials work.");
            continue;
        }
        first.people += row.people;
        first.severity = row.severity == "high" ? row.severity : first.severity;
        first.title =
            Tr::tr("%Ln refresh(es) is(are) failing for one reason, among them %1", nullptr, int(++first.count))
                .arg(inQuotes(first.concern.name));
    }
    return grouped;
}

/// With what plans have left since the last review, which needs no sync to be known.
QList<Concern> concernsUpToNow(Database& database) {
    QList<Concern> concerns = openConcerns(database);
    for (const Concern& leftover : findLeftovers(database, markOf(database, "reviewed at").toString())) {
        concerns.removeIf([&leftover](const Concern& each) {
            return each.id == leftover.id && each.type == leftover.type && each.leftover() == leftover.leftover() &&
                   !each.facts.contains("occasion");
        });
        concerns << leftover;
    }
    const auto isOfAPlan = [](const Concern& each) {
        return each.type == ConcernType::FollowUp && each.leftover() == Leftover::StoppedPlan;
    };
    if (std::ranges::any_of(concerns, isOfAPlan) && isApplyingAPlan(database)) {
        const QString running =
            database.value("SELECT plan_id FROM journal_rows ORDER BY updated_at DESC, n DESC LIMIT 1").toString();
        concerns.removeIf([&](const Concern& each) { return isOfAPlan(each) && each.facts["occasion"] == running; });
    }
    return concerns;
}

QList<AgendaRow> otherChangesRow(Database& database, const QString& since) {
    QList<AgendaRow> rows;
    database.each(
        R"(SELECT key, min(first_seen_at), sum(facts ->> 'count') FROM concerns WHERE type = 'changes' AND hidden_until IS NOT 'never'
                     AND coalesce(hidden_until, '') < ? AND facts ->> 'last_at' >= ?)",
        {isoNow(), since}, [&rows](const QString& key, const QString& firstSeenAt, qint64 count) {
            if (count > 0) {
                rows.append({{ConcernType::Changes, "site", {}, {}, {}, firstSeenAt, key},
                             "low",
                             Tr::tr("Other people made %Ln other change(s)", nullptr, int(count)),
                             Tr::tr("They are listed in the history of the site, where most can be put back."),
                             count});
            }
        });
    return rows;
}

void addFreshness(Database& database, Agenda& agenda) {
    const Coverage coverage = coverageOf(database, streams(watchedKinds));
    const QString oldestRules =
        database.value("SELECT min(fetched_at) FROM fetched WHERE stream = 'permissions'").toString();
    const QString roles = markOf(database, rolesMark).toString();
    // As after a sync that was stopped, or a plan that read the site.
    const bool hasUnseen =
        !database
             .value("SELECT 1 FROM changes_rows WHERE n > ? AND plan_id IS NULL AND field IS NOT 'updated_at'",
                    {markOf(database, "reviewed changes")})
             .isNull();
    const bool isOld =
        !coverage.syncedAt.isEmpty() && parseTime(coverage.syncedAt).addDays(1) < QDateTime::currentDateTimeUtc();
    agenda.freshness = joinSentences(
        {coverage.syncedAt.isEmpty()
             ? QString()
             : Tr::tr("The site was synced %1.").arg(relativeTime(parseTime(coverage.syncedAt))),
         roles.isEmpty() || roles >= coverage.syncedAt ? QString()
                                                       : Tr::tr("Site roles were last read at %1.").arg(roles),
         oldestRules.isEmpty()
             ? QString()
             : Tr::tr("The oldest permissions were read %1.").arg(relativeTime(parseTime(oldestRules)))});

    agenda.caveat = joinSentences(
        {coverage.caveat,
         hasUnseen
             ? Tr::tr(
                   "Some changes on the site have been seen but not checked yet, so rows may be missing. Sync again.")
             : QString(),
         isOld ? Tr::tr("The last sync is more than a day old, so what has happened since is not known.") : QString()});
}

} // namespace

bool isMorePressing(const AgendaRow& one, const AgendaRow& other) {
    const auto rankOf = [](const AgendaRow& row) {
        return std::tuple(QStringList{"high", "medium", "low"}.indexOf(row.severity),
                          row.concern.type == ConcernType::Changes, -row.people);
    };
    return rankOf(one) < rankOf(other);
}

QString Agenda::headline() const {
    const QString nothing = caveat.isEmpty() ? Tr::tr("Nothing needs your attention.")
                                             : Tr::tr("Nothing was found, but not everything is known.");
    return rows.isEmpty() ? nothing : Tr::tr("%Ln thing(s) needs(need) your attention.", nullptr, int(rows.size()));
}

QString Agenda::summary() const {
    return joinSentences({headline(), freshness});
}

Agenda agendaOf(Database& database, const Policy& policy, const QString& since) {
    const QString from = since.isNull() ? "" : since;
    QList<Concern> concerns = concernsUpToNow(database);
    concerns.removeIf([&, now = isoNow(), largeGroup = policy.limitsFor("open-data").largeGroup](const Concern& each) {
        const bool isSmall = each.type == ConcernType::OpenedWidely && !each.facts["is_everybody"].toBool() &&
                             each.facts["people"].toInt() < largeGroup;
        return isSmall || each.hiddenUntil > now || each.firstSeenAt < from;
    });
    Agenda agenda{withCausesGrouped(rowsStillOpen(database, concerns)) + newFindingRows(database, policy, from) +
                  otherChangesRow(database, from)};
    std::ranges::stable_sort(agenda.rows, isMorePressing);
    addFreshness(database, agenda);
    return agenda;
}

Report agendaReport(const Agenda& agenda) {
    Report report{{Columns()
                       .text("key", Tr::tr("Key"))
                       .identifies()
                       .text("type", Tr::tr("Type"))
                       .as(Look::Word)
                       .state("severity", Tr::tr("Severity"))
                       .ranked(severities)
                       .item()
                       .text("title", Tr::tr("What happened"))
                       .text("detail", Tr::tr("Detail"))
                       .number("count", Tr::tr("Count"))
                       .time("first_seen_at", Tr::tr("First seen"))
                       .flag("can_put_back", Tr::tr("Can be put back"))
                       .number("people", Tr::tr("People"))},
                  {"severity", "title", "detail", "first_seen_at", "key"}};
    for (const AgendaRow& row : agenda.rows) {
        const Concern& concern = row.concern;
        report.table.rows.append({concern.key, typeName(concern.type), row.severity, concern.kind, orNull(concern.id),
                                  row.title, orNull(row.detail), row.count, concern.firstSeenAt, row.canPutBack,
                                  row.people > 0 ? row.people : QVariant()});
    }
    report.findings = {{"severity", Comparison::Is, "high"}};
    report.summary = agenda.summary();
    report.caveat = agenda.caveat;
    report.mayLackRows = !agenda.caveat.isEmpty();
    return report;
}

qsizetype dismiss(Store& store, const Policy& policy, const Dismissal& dismissal) {
    Database& database = store.database();
    QList<AgendaRow> rows = agendaOf(database, policy).rows;
    for (const QString& key : dismissal.keys) {
        if (std::ranges::any_of(rows, [&key](const AgendaRow& row) { return row.concern.key == key; })) {
            continue;
        }
        // A row that is hidden for some days can still be dismissed for good.
        const std::optional<Concern> hidden = concernWithKey(database, key);
        if (!hidden) {
            throw Error(Fault::BadInput, Tr::tr("No row of Today has the key %1, so nothing was dismissed. On the "
                                                "command line, `today` lists the keys.")
                                             .arg(inQuotes(key)));
        }
        rows.append({*hidden});
    }
    rows.removeIf([&dismissal](const AgendaRow& row) {
        return dismissal.keys.isEmpty() ? row.concern.type == ConcernType::FollowUp
                                        : !dismissal.keys.contains(row.concern.key);
    });
    const QString until = dismissal.days ? isoTime(QDateTime::currentDateTimeUtc().addDays(*dismissal.days)) : forGood;
    for (const AgendaRow& row : std::as_const(rows)) {
        if (row.concern.type == ConcernType::Finding) {
            dismissFindings(store, row.concern.id, until);
        } else if (row.concern.type == ConcernType::FollowUp) {
            // No review may have stored it yet.
            std::ranges::for_each(row.alike + QList{row.concern},
                                  [&store](const Concern& each) { raiseConcern(store, each); });
        } else if (row.concern.type == ConcernType::Changes) {
            database.run("UPDATE concerns SET hidden_until = ? WHERE type = 'changes' AND hidden_until IS NOT 'never'",
                         {until});
        }
        for (const Concern& concern : row.alike + QList{row.concern}) {
            database.run("UPDATE concerns SET hidden_until = ? WHERE key = ?", {until, concern.key});
        }
    }
    return rows.size();
}

} // namespace tw
