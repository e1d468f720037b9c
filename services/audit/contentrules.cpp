#include "services/audit/use.h"
#include "services/core/text.h"

namespace tw {
namespace {

QString notInLineage() {
    return Tr::tr("Lineage is incomplete, or does not have it.");
}

} // namespace

void findStale(Inspection& site) {
    UseJudge judge(site);
    // Archiving tags first, so one whose move has not gone through is still where it was.
    const QStringList unmoved = site.database().texts(
        "SELECT id FROM (SELECT id, status, max(n) FROM journal_rows WHERE action = 'move' GROUP BY id) "
        "WHERE status NOT IN ('done', 'skipped')");
    for (const Record& book : site.rows({Kind::Workbook})) {
        if (!site.limits().includesArchived && book.tags().contains(archiveTag) && !unmoved.contains(book.id())) {
            continue;
        }
        if (const Use use = judge.of(book); use.verdict == Use::Verdict::Unused) {
            site.found(book, use.evidence);
        } else if (use.verdict == Use::Verdict::Unknown) {
            site.cannotTell(book, use.evidence);
        }
    }
}

void findUnusedRefreshes(Inspection& site) {
    site.alsoReads({Kind::LineageNode});
    UseJudge judge(site);
    const QHash<QString, QStringList>& readers = site.readersOfSources();
    QHash<QString, QStringList> frequencies;
    for (const Record& task : site.rows({Kind::ExtractRefreshTask})) {
        frequencies[task[field::targetId]] << task[field::frequency].toLower();
    }
    for (const Record& item : site.rows({Kind::Datasource, Kind::Workbook})) {
        const Use use = frequencies.contains(item.id()) && !site.builtIn().isInAdminInsights(item[field::projectId])
                            ? judge.of(item)
                            : Use{Use::Verdict::Used};
        const bool feedsUse =
            use.verdict != Use::Verdict::Used && std::ranges::any_of(readers.value(item.id()), [&](const QString& id) {
                const Record book = site.find(Kind::Workbook, id);
                return book.isNull() || judge.of(book).verdict != Use::Verdict::Unused;
            });
        if (use.verdict == Use::Verdict::Unused && !feedsUse) {
            site.found(item, Tr::tr("Refreshed on a schedule (%1).").arg(frequencies[item.id()].join(", ")) + ' ' +
                                 use.evidence);
        } else if (use.verdict == Use::Verdict::Unknown && !feedsUse) {
            site.cannotTell(item, use.evidence);
        }
    }
}

void findOrphanedSources(Inspection& site) {
    const bool complete = site.canRelyOn({Kind::LineageNode});
    const QHash<QString, QStringList>& readers = site.readersOfSources();
    for (const Record& source : site.rows({Kind::Datasource})) {
        if (site.builtIn().isInAdminInsights(source[field::projectId]) || !readers.value(source.id()).isEmpty()) {
            continue;
        }
        if (complete && readers.contains(source.id())) {
            site.found(
                source,
                Tr::tr(
                    "No workbook or flow on the site reads it. Tableau Desktop, Pulse and other clients still may."));
        } else {
            site.cannotTell(source, notInLineage());
        }
    }
}

void findUncertifiedSources(Inspection& site) {
    site.canRelyOn({Kind::LineageNode});
    const QHash<QString, QStringList>& readers = site.readersOfSources();
    for (const Record& source : site.rows({Kind::Datasource})) {
        if (source.value(field::isCertified).toBool() || site.builtIn().isInAdminInsights(source[field::projectId])) {
            continue;
        }
        const qint64 count = std::ranges::count_if(
            readers.value(source.id()), [&site](const QString& id) { return !site.find(Kind::Workbook, id).isNull(); });
        if (!readers.contains(source.id()) || source.value(field::isCertified).isNull()) {
            site.cannotTell(source, readers.contains(source.id())
                                        ? Tr::tr("Tableau did not say whether it is certified.")
                                        : notInLineage());
        } else if (count >= site.limits().popularWorkbooks) {
            site.found(source, Tr::tr("Not certified, and read by %Ln workbook(s).", nullptr, int(count)));
        }
    }
}

void findFailingRefreshes(Inspection& site) {
    QMap<QString, qint64> failures;
    for (const Record& task : site.rows({Kind::ExtractRefreshTask, Kind::FlowTask})) {
        qint64& worst = failures[task[field::targetId] + task[field::flowId]];
        worst = std::max(worst, task.value(field::consecutiveFailedCount).toLongLong());
    }
    for (const Record& item : site.rows({Kind::Datasource, Kind::Workbook, Kind::Flow})) {
        if (const qint64 count = failures.value(item.id()); count > 0) {
            const QString notes = site.database()
                                      .value("SELECT o.notes FROM job_notes o JOIN jobs_rows j USING (id) WHERE "
                                             "o.target_id = ? ORDER BY j.created_at DESC",
                                             {item.id()})
                                      .toString();
            site.found(item, joinSentences({Tr::tr("%Ln failure(s) in a row.", nullptr, int(count)),
                                            count >= 5 ? Tr::tr("Tableau suspends a task after five.") : QString(),
                                            notes.simplified().left(300)}));
        }
    }
}

void findEmbeddedCredentials(Inspection& site) {
    site.canRelyOn({Kind::DatasourceConnection, Kind::WorkbookConnection});
    QHash<QString, Record> items;
    for (const Record& item : site.rows({Kind::Datasource, Kind::Workbook, Kind::Flow})) {
        items[item.id()] = item;
    }
    site.database().each(
        R"(
        SELECT DISTINCT parent_id, coalesce(nullif(server_address, ''), type) AS host, user_name FROM (
            SELECT parent_id, server_address, type, user_name FROM datasource_connections_rows WHERE embed_password UNION ALL
            SELECT parent_id, server_address, type, user_name FROM workbook_connections_rows WHERE embed_password AND type IS NOT 'sqlproxy')
        ORDER BY host, user_name)",
        {}, [&](const QString& id, const QString& host, const QString& account) {
            if (items.contains(id)) {
                site.found(items[id],
                           Tr::tr("%1, as %2.").arg(host, account.isEmpty() ? Tr::tr("an unnamed account") : account));
            }
        });
}

void findEmptyProjects(Inspection& site) {
    const Kinds kinds = Kinds{Kind::Project} + contentKinds;
    const bool complete = site.canRelyOn(kinds);
    QSet<QString> holding;
    for (const Record& item : site.rows(kinds)) {
        holding << item[field::projectId] << item[field::parentProjectId];
    }
    for (const Record& project : site.rows({Kind::Project})) {
        if (holding.contains(project.id()) || site.builtIn().includes(project.id())) {
            continue;
        }
        if (!complete) {
            site.cannotTell(project, Tr::tr("Some lists of content are incomplete."));
        } else if (site.builtIn().mayBeTheDefault(project.id())) {
            site.cannotTell(project,
                            Tr::tr("It may be Tableau's default project, under a name that Tabwarden does not know."));
        } else {
            site.found(project, Tr::tr("It holds no projects, workbooks, data sources or flows."));
        }
    }
}

void findMissingDescriptions(Inspection& site) {
    for (const Record& item : site.rows({Kind::Project, Kind::Datasource, Kind::Workbook, Kind::Flow})) {
        const bool isShared =
            item.kind() == Kind::Project
                ? !site.builtIn().includes(item.id())
                : !item[field::projectId].isEmpty() && !site.builtIn().isInAdminInsights(item[field::projectId]);
        if (isShared && item[field::description].trimmed().isEmpty()) {
            site.found(item, Tr::tr("It has no description."));
        }
    }
}

} // namespace tw
