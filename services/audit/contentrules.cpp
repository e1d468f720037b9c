#include "services/audit/use.h"
#include "services/core/text.h"
#include "services/jobs/insight.h"
#include "services/lineage/gaps.h"
#include "services/lineage/unseenreaders.h"
#include "services/retiring/retirement.h"

namespace tw {
namespace {

/// True if the workbook has a connection to a published data source, or if its connections have not been read.
bool mayReadPublishedSource(Database& database, const QString& workbookId) {
    return database
        .value(R"(
        SELECT EXISTS (SELECT 1 FROM workbook_connections_rows WHERE parent_id = ?1 AND type = 'sqlproxy')
            OR NOT EXISTS (SELECT 1 FROM fetched WHERE stream = 'workbook_connections' AND parent_id = ?1))",
               {workbookId})
        .toBool();
}

/// Explains why a data source may have readers that lineage does not show. Empty if all readers are known.
QString whyReadersAreUnknown(Inspection& site) {
    if (!site.canRelyOn({Kind::PulseMetric})) {
        return Tr::tr("A Pulse metric may read it, because not all Pulse metrics could be read.");
    }
    for (const ItemRef& item : unindexedContent(site.database()).unindexed) {
        if (item.kind() == Kind::Workbook && mayReadPublishedSource(site.database(), item.id)) {
            return Tr::tr(
                "A workbook that is not in lineage may read it. Sync again, or have Tabwarden read the site's files.");
        }
    }
    const QList<Record> flows = flowsWithUnknownInputs(site.database());
    return flows.isEmpty() ? QString()
                           : Tr::tr("It may be read by one of these flows, which have no lineage and whose files have "
                                    "not been read: %1.")
                                 .arg(namesOf(flows));
}

QString notInLineage() {
    return Tr::tr("Lineage is incomplete, or does not include this data source.");
}

} // namespace

void findStale(Inspection& site) {
    UseJudge judge(site);
    // Archiving tags first, so one whose move has not gone through is still where it was.
    const QStringList unmoved = site.database().texts(
        R"(SELECT id FROM (SELECT id, status, max(n) FROM journal_facts WHERE action = 'move' OR
            action = 'update' AND new_project_id NOT NULL GROUP BY id)
           WHERE status NOT IN ('done', 'skipped'))");
    for (const AuditedItem* book : site.items({Kind::Workbook})) {
        if (!site.limits().includesArchived && book->tags.contains(archiveTag) && !unmoved.contains(book->id)) {
            continue;
        }
        if (const Use use = judge.of(*book); use.verdict == Use::Verdict::Unused) {
            site.found(*book, use.evidence);
        } else if (use.verdict == Use::Verdict::Unknown) {
            site.cannotTell(*book, use.evidence);
        }
    }
}

void findUnusedRefreshes(Inspection& site) {
    site.alsoReads({Kind::LineageNode});
    UseJudge judge(site);
    const QHash<QString, QStringList>& readers = site.readersOfSources();
    site.canRelyOn({Kind::ExtractRefreshTask});
    site.alsoReads({Kind::PulseMetric});
    const bool knowsMetrics = !statusOf(site.database(), stream(Kind::PulseMetric)).isIncomplete();
    QHash<QString, QStringList> frequencies;
    site.database().each(
        "SELECT coalesce(workbook_id, datasource_id), frequency FROM extract_refresh_tasks_rows", {},
        [&](const QString& target, const QString& frequency) { frequencies[target] << frequency.toLower(); });
    for (const AuditedItem* item : site.items({Kind::Datasource, Kind::Workbook})) {
        const Use use = frequencies.contains(item->id) && !site.builtIn().isInAdminInsights(item->projectId)
                            ? judge.of(*item)
                            : Use{Use::Verdict::Used};
        const bool feedsUse =
            use.verdict != Use::Verdict::Used && std::ranges::any_of(readers.value(item->id), [&](const QString& id) {
                const AuditedItem* book = site.inventory(Kind::Workbook).find(id);
                return book == nullptr || judge.of(*book).verdict != Use::Verdict::Unused;
            });
        if (use.verdict == Use::Verdict::Unused && !feedsUse && item->kind == Kind::Datasource && !knowsMetrics) {
            site.cannotTell(*item, whyReadersAreUnknown(site));
        } else if (use.verdict == Use::Verdict::Unused && !feedsUse) {
            site.found(*item, Tr::tr("Refreshed on a schedule (%1).").arg(frequencies[item->id].join(", ")) + ' ' +
                                  use.evidence);
        } else if (use.verdict == Use::Verdict::Unknown && !feedsUse) {
            site.cannotTell(*item, use.evidence);
        }
    }
}

void findOrphanedSources(Inspection& site) {
    const bool hasLineage = site.canRelyOn({Kind::LineageNode});
    site.alsoReads({Kind::Flow});
    const QString doubt = whyReadersAreUnknown(site);
    const QHash<QString, QStringList>& readers = site.readersOfSources();
    for (const AuditedItem* source : site.items({Kind::Datasource})) {
        if (site.builtIn().isInAdminInsights(source->projectId) || !readers.value(source->id).isEmpty()) {
            continue;
        }
        if (!hasLineage || !readers.contains(source->id)) {
            site.cannotTell(*source, notInLineage());
        } else if (!doubt.isEmpty()) {
            site.cannotTell(*source, doubt);
        } else {
            site.found(*source, Tr::tr("No workbook, flow or Pulse metric on the site reads it. Tableau Desktop and "
                                       "other clients still may."));
        }
    }
}

void findUncertifiedSources(Inspection& site) {
    site.canRelyOn({Kind::LineageNode});
    const QHash<QString, QStringList>& readers = site.readersOfSources();
    for (const AuditedItem* source : site.items({Kind::Datasource})) {
        if (source->isCertified == true || site.builtIn().isInAdminInsights(source->projectId)) {
            continue;
        }
        const qint64 count = std::ranges::count_if(readers.value(source->id), [&site](const QString& id) {
            return site.inventory(Kind::Workbook).places.contains(id);
        });
        if (!readers.contains(source->id) || !source->isCertified.has_value()) {
            site.cannotTell(*source, readers.contains(source->id)
                                         ? Tr::tr("Tableau did not say whether it is certified.")
                                         : notInLineage());
        } else if (count >= site.limits().popularWorkbooks) {
            site.found(*source, Tr::tr("Not certified, and read by %Ln workbook(s).", nullptr, int(count)));
        }
    }
}

void findFailingRefreshes(Inspection& site) {
    site.canRelyOn({Kind::ExtractRefreshTask, Kind::FlowTask});
    const QHash<QString, qint64> failures = failuresInARow(site.database());
    for (const AuditedItem* item : site.items({Kind::Datasource, Kind::Workbook, Kind::Flow})) {
        if (const qint64 count = failures.value(item->id); count > 0) {
            const QString notes = site.database()
                                      .value("SELECT o.notes FROM job_notes o JOIN jobs_rows j USING (id) WHERE "
                                             "o.target_id = ? ORDER BY j.created_at DESC",
                                             {item->id})
                                      .toString();
            site.found(*item, joinSentences({Tr::tr("%Ln failure(s) in a row.", nullptr, int(count)),
                                             count >= failuresToSuspend
                                                 ? Tr::tr("Tableau suspends a task after five failures in a row.")
                                                 : QString(),
                                             notes.simplified().left(300)}));
        }
    }
}

void findEmbeddedCredentials(Inspection& site) {
    site.canRelyOn({Kind::DatasourceConnection, Kind::WorkbookConnection});
    QHash<QString, const AuditedItem*> items;
    for (const AuditedItem* item : site.items({Kind::Datasource, Kind::Workbook, Kind::Flow})) {
        items[item->id] = item;
    }
    site.database().each(
        R"(
        SELECT DISTINCT parent_id, coalesce(nullif(server_address, ''), type) AS host, user_name FROM (
            SELECT parent_id, server_address, type, user_name FROM datasource_connections_rows WHERE embed_password UNION ALL
            SELECT parent_id, server_address, type, user_name FROM workbook_connections_rows WHERE embed_password AND type IS NOT 'sqlproxy')
        ORDER BY host, user_name)",
        {}, [&](const QString& id, const QString& host, const QString& account) {
            if (items.contains(id)) {
                site.found(*items[id],
                           Tr::tr("%1, as %2.").arg(host, account.isEmpty() ? Tr::tr("an unnamed account") : account));
            }
        });
}

void findEmptyProjects(Inspection& site) {
    const Kinds kinds = Kinds{Kind::Project} + contentKinds;
    const bool complete = site.canRelyOn(kinds);
    QSet<QString> holding;
    for (const AuditedItem* item : site.items(kinds)) {
        holding << item->projectId;
    }
    // If virtual connections have not been synced, the deletion asks the server about them.
    site.alsoReads({Kind::VirtualConnection});
    for (const QString& id : site.database().texts("SELECT project_id FROM virtual_connections_rows")) {
        holding << id;
    }
    for (const AuditedItem* project : site.items({Kind::Project})) {
        if (holding.contains(project->id) || site.builtIn().includes(project->id)) {
            continue;
        }
        if (!complete) {
            site.cannotTell(*project,
                            Tr::tr("It may not be empty, because the synced lists of content are incomplete."));
        } else if (site.builtIn().mayBeTheDefault(project->id)) {
            site.cannotTell(*project,
                            Tr::tr("It may be Tableau's default project, under a name that Tabwarden does not know."));
        } else {
            site.found(*project, Tr::tr("It contains no projects, workbooks, data sources or flows."));
        }
    }
}

void findMissingDescriptions(Inspection& site) {
    for (const AuditedItem* item : site.items({Kind::Project, Kind::Datasource, Kind::Workbook, Kind::Flow})) {
        const bool isShared = item->kind == Kind::Project
                                  ? !site.builtIn().includes(item->id)
                                  : !item->projectId.isEmpty() && !site.builtIn().isInAdminInsights(item->projectId);
        if (isShared && !item->isDescribed) {
            site.found(*item, Tr::tr("It has no description."));
        }
    }
}

} // namespace tw
