#include "services/audit/audit.h"

#include "services/audit/inspection.h"
#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {
namespace {

bool isAmongAll(Database& database, const AuditRule& rule, const Policy& policy) {
    return policy.limitsFor(rule.id).enabled &&
           (!rule.needsFiles || statusOf(database, stream(Kind::File)).state != StreamState::Never);
}

} // namespace

const QList<AuditRule>& auditRules() {
    static const QList<AuditRule> rules{
        {"stale", Tr::tr("Stale workbooks"), findStale, Tr::tr("It has been opened, subscribed to or exempted since.")},
        {"orphaned-sources", Tr::tr("Orphaned data sources"), findOrphanedSources,
         Tr::tr("Something reads it by now, or it has been exempted.")},
        {"failing-refreshes", Tr::tr("Failing refreshes"), findFailingRefreshes,
         Tr::tr("A refresh has succeeded since, or it has been exempted.")},
        {"unused-refreshes", Tr::tr("Refreshed but unused"), findUnusedRefreshes,
         Tr::tr("It, or what is built on it, has been used since, or it has been exempted.")},
        {"unlicensed-owners", Tr::tr("Unlicensed owners"), findUnlicensedOwners,
         Tr::tr("It has a licensed owner by now, or has been exempted.")},
        {"inactive-users", Tr::tr("Inactive users"), findInactiveUsers, Tr::tr("They have signed in since.")},
        {"permission-drift", Tr::tr("Permission drift"), findPermissionDrift,
         Tr::tr("It has been moved, locked or exempted since.")},
        {"open-content", Tr::tr("Open to everybody"), findOpenContent,
         Tr::tr("It has been moved, closed or exempted since.")},
        {"open-views", Tr::tr("Views more open than their workbook"), findOpenViews,
         Tr::tr("Its workbook or its audience has changed since, or it has been exempted.")},
        {"user-rules", Tr::tr("Rules for single users"), findUserRules},
        {"open-data", Tr::tr("Data open to large groups"), findOpenData},
        {"embedded-credentials", Tr::tr("Embedded credentials"), findEmbeddedCredentials},
        {"empty-projects", Tr::tr("Empty projects"), findEmptyProjects,
         Tr::tr("Something has been put in it since, or it has been exempted.")},
        {"unused-groups", Tr::tr("Empty or unused groups"), findUnusedGroups,
         Tr::tr("It has gained members or a purpose since.")},
        {"uncertified-sources", Tr::tr("Popular but uncertified"), findUncertifiedSources,
         Tr::tr("Fewer workbooks read it by now, or it has been exempted.")},
        {"missing-descriptions", Tr::tr("Missing descriptions"), findMissingDescriptions,
         Tr::tr("It has been described or exempted since.")},
        {"idle-user-filters", Tr::tr("User filters applied nowhere"), findIdleUserFilters, {}, true},
        {"local-files", Tr::tr("Connections to local files"), findLocalFiles, {}, true},
        {"unused-fields", Tr::tr("Extracts with unused fields"), findUnusedFields, {}, true}};
    return rules;
}

QStringList auditRuleIds() {
    QStringList ids;
    std::ranges::transform(auditRules(), std::back_inserter(ids), &AuditRule::id);
    return ids;
}

const AuditRule& auditRule(const QString& id) {
    const qsizetype index = auditRuleIds().indexOf(id.trimmed().toLower());
    if (index < 0) {
        throw Error(
            Fault::BadInput,
            Tr::tr("There is no rule %1. Give all, or one of: %2.").arg(inQuotes(id), auditRuleIds().join(", ")));
    }
    return auditRules()[index];
}

QList<AuditResult> runAudits(Database& database, const Policy& policy, const QStringList& ruleIds) {
    Inspection inspection(database);
    QList<AuditResult> results;
    for (const QString& id : ruleIds.isEmpty() ? auditRuleIds() : ruleIds) {
        if (!ruleIds.isEmpty() || isAmongAll(database, auditRule(id), policy)) {
            AuditResult& result = results.emplace_back(inspection.run(auditRule(id), policy));
            for (QList<Finding>* list : {&result.findings, &result.accepted, &result.unknown}) {
                inspection.describe(*list);
            }
        }
    }
    return results;
}

QList<RuleCount> countFindings(Database& database, const Policy& policy) {
    Inspection inspection(database);
    return countFindings(inspection, policy);
}

QList<RuleCount> countFindings(Inspection& inspection, const Policy& policy) {
    QList<RuleCount> counts;
    for (const AuditRule& rule : auditRules()) {
        if (isAmongAll(inspection.database(), rule, policy)) {
            const AuditResult result = inspection.run(rule, policy);
            counts.append({&rule, result.findings.size(), result.isIncomplete()});
        }
    }
    return counts;
}

QList<AuditResult> onlyOwnedBy(QList<AuditResult> results, const QString& ownerId) {
    for (AuditResult& result : results) {
        for (QList<Finding>* list : {&result.findings, &result.accepted, &result.unknown}) {
            list->removeIf([&ownerId](const Finding& finding) { return finding.ownerId != ownerId; });
        }
    }
    return results;
}

QList<const AuditRule*> rulesNotRun(const QList<AuditResult>& results) {
    QList<const AuditRule*> rules;
    for (const AuditRule& rule : auditRules()) {
        if (results.size() > 1 && std::ranges::count(results, &rule, &AuditResult::rule) == 0) {
            rules << &rule;
        }
    }
    return rules;
}

Report auditReport(const QList<AuditResult>& results, bool everything) {
    Report report{{{"rule", "kind", "id", "name", "evidence", "owner_id", "owner_name", "location", "verdict", "as_of",
                    "version"}},
                  {"rule", "verdict", "kind", "name", "owner_name", "location", "evidence"}};
    report.brief.removeIf([&](const QString& key) {
        return (key == "rule" && results.size() == 1) || (key == "verdict" && !everything);
    });
    std::array<qint64, 3> counts{};
    QStringList caveats;
    for (const AuditResult& result : results) {
        const std::array lists{&result.findings, &result.accepted, &result.unknown};
        for (size_t which = 0; which < lists.size(); ++which) {
            counts[which] += lists[which]->size();
            const QVariant verdict = std::array{"finding", "accepted", "unknown"}[which];
            for (const Finding& each : everything || which == 0 ? *lists[which] : QList<Finding>()) {
                report.table.rows.append({result.rule->id, kindName(each.item.kind()), each.item.id, each.name,
                                          each.evidence, orNull(each.ownerId), orNull(each.ownerName),
                                          orNull(each.location), verdict, orNull(result.syncedAt),
                                          orNull(each.version)});
            }
        }
        caveats << result.caveat;
        report.incomplete = report.incomplete || result.isIncomplete();
    }
    report.summary =
        joinSentences({counts[0] == 0 && report.incomplete ? Tr::tr("Unknown: nothing was found, but data is missing.")
                                                           : Tr::tr("%Ln finding(s).", nullptr, int(counts[0])),
                       counts[1] > 0 ? Tr::tr("Accepted: %L1.").arg(counts[1]) : QString(),
                       counts[2] > 0 ? Tr::tr("No verdict on %L1.").arg(counts[2]) : QString()});
    QStringList notRun;
    std::ranges::transform(rulesNotRun(results), std::back_inserter(notRun), &AuditRule::id);
    if (!notRun.isEmpty()) {
        report.summary = joinSentences({report.summary, Tr::tr("Not run: %1.").arg(notRun.join(", "))});
    }
    report.caveat = joinSentences(caveats);
    return report;
}

} // namespace tw
