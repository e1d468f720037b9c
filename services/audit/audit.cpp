#include "services/audit/audit.h"

#include "services/audit/inspection.h"
#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {

QList<AuditRule> rulesAmongAll(Database& database, const Policy& policy) {
    const bool hasFiles = statusOf(database, stream(Kind::File)).state != StreamState::Never;
    QList<AuditRule> rules = auditRules(policy);
    rules.removeIf(
        [&](const AuditRule& rule) { return !policy.limitsFor(rule.id).enabled || (rule.needsFiles && !hasFiles); });
    return rules;
}

QList<AuditRule> auditRules(const Policy& policy) {
    static const QList<AuditRule> rules{
        {"stale", Tr::tr("Stale workbooks"), "low",
         Tr::tr("Nobody has opened or subscribed to the workbook within the number of days that the policy sets, so it "
                "may be ready to retire."),
         findStale, Tr::tr("It has since been opened, subscribed to or exempted.")},
        {"orphaned-sources", Tr::tr("Orphaned data sources"), "low",
         Tr::tr("No workbook, flow, Pulse metric or other data source reads the data source."), findOrphanedSources,
         Tr::tr("Something now reads it, or it has been exempted.")},
        {"failing-refreshes", Tr::tr("Failing refreshes"), "high",
         Tr::tr(
             "The last scheduled run failed, so people see old data, and Tableau suspends a task after five failures."),
         findFailingRefreshes, Tr::tr("A refresh has succeeded since, or it has been exempted.")},
        {"unused-refreshes", Tr::tr("Refreshed but unused"), "medium",
         Tr::tr("The extract is refreshed on a schedule although nobody uses it, which delays other refreshes."),
         findUnusedRefreshes, Tr::tr("It, or content built on it, has since been used, or it has been exempted.")},
        {"unlicensed-owners", Tr::tr("Unlicensed owners"), "medium",
         Tr::tr("The owner has no licence, so nobody looks after the item and its refreshes can stop."),
         findUnlicensedOwners, Tr::tr("It now has a licensed owner, or it has been exempted.")},
        {"inactive-users", Tr::tr("Inactive users"), "medium",
         Tr::tr("The user holds a licence and has not signed in within the number of days that the policy sets."),
         findInactiveUsers, Tr::tr("They have signed in since.")},
        {"permission-drift", Tr::tr("Permission drift"), "medium",
         Tr::tr("The item's permissions differ from the defaults of its project."), findPermissionDrift,
         Tr::tr("It has since been moved or exempted, or its permissions have been locked.")},
        {"open-content", Tr::tr("Open to everybody"), "high",
         Tr::tr("A permission rule lets All Users or Guest view the item."), findOpenContent,
         Tr::tr("It has since been moved or exempted, or it is no longer open to everybody.")},
        {"open-views", Tr::tr("Views more open than their workbook"), "high",
         Tr::tr("People who cannot open the workbook can open this view of it."), findOpenViews,
         Tr::tr("Its workbook, or who can view it, has since changed, or it has been exempted.")},
        {"user-rules", Tr::tr("Permissions for single users"), "low",
         Tr::tr("A permission rule is set for a single user rather than a group, and is easily forgotten when that "
                "person changes jobs."),
         findUserRules},
        {"open-data", Tr::tr("Data open to large groups"), "high",
         Tr::tr("All Users, or a large group, may download the full data or the file."), findOpenData},
        {"embedded-credentials", Tr::tr("Embedded credentials"), "medium",
         Tr::tr("A database password is stored with the item, so everyone who opens it uses that account."),
         findEmbeddedCredentials},
        {"empty-projects", Tr::tr("Empty projects"), "low", Tr::tr("The project contains nothing."), findEmptyProjects,
         Tr::tr("Something has been put in it since, or it has been exempted.")},
        {"unused-groups", Tr::tr("Empty or unused groups"), "low",
         Tr::tr("The group has no members, or is not used in any permission rule."), findUnusedGroups,
         Tr::tr("It has since gained members or come into use.")},
        {"uncertified-sources", Tr::tr("Popular but uncertified"), "low",
         Tr::tr("Many workbooks rely on the data source, and nobody has certified it."), findUncertifiedSources,
         Tr::tr("Fewer workbooks now read it, or it has been exempted.")},
        {"missing-descriptions", Tr::tr("Missing descriptions"), "low",
         Tr::tr("The item has no description to tell people what it is for."), findMissingDescriptions,
         Tr::tr("It has since been given a description, or been exempted.")},
        {"idle-user-filters",
         Tr::tr("User filters applied nowhere"),
         "high",
         Tr::tr("The file defines a user filter and applies it nowhere, so everybody sees all rows."),
         findIdleUserFilters,
         {},
         true},
        {"local-files",
         Tr::tr("Connections to local files"),
         "medium",
         Tr::tr("The item reads a file on somebody's own computer, which Tableau cannot refresh."),
         findLocalFiles,
         {},
         true},
        {"unused-fields",
         Tr::tr("Extracts with unused fields"),
         "low",
         Tr::tr("The extract holds fields that no sheet uses, which makes it larger and slower to refresh."),
         findUnusedFields,
         {},
         true}};
    QList<AuditRule> all = rules;
    all.insert(std::ranges::find(all, "open-data", &AuditRule::id) + 1,
               {"exposed-sensitive-data", Tr::tr("Sensitive data open to many"), "high",
                Tr::tr("A sensitive column reaches the item, and All Users, Guest or a large group may view it."),
                [classes = policy.sensitive](Inspection& site) { findExposedSensitiveData(site, classes); }});
    for (const SavedQuestion& question : policy.questions) {
        if (!question.severity.isEmpty()) {
            all.append({question.name, question.label(), question.severity,
                        Tr::tr("These items match a question that is saved in the policy file."),
                        [question](Inspection& site) { findAnswers(site, question); }});
        }
    }
    return all;
}

QStringList auditRuleIds(const Policy& policy) {
    QStringList ids;
    std::ranges::transform(auditRules(policy), std::back_inserter(ids), &AuditRule::id);
    return ids;
}

AuditRule auditRule(const QString& id, const Policy& policy) {
    const QStringList ids = auditRuleIds(policy);
    const qsizetype index = ids.indexOf(id.trimmed().toLower());
    if (index < 0) {
        throw Error(Fault::BadInput,
                    Tr::tr("There is no audit rule %1. Give “all”, or one of: %2.").arg(inQuotes(id), ids.join(", ")));
    }
    return auditRules(policy).at(index);
}

QList<AuditResult> runAudits(Database& database, const Policy& policy, const QStringList& ruleIds) {
    QList<AuditRule> rules = ruleIds.isEmpty() ? rulesAmongAll(database, policy) : QList<AuditRule>();
    for (const QString& id : ruleIds) {
        rules << auditRule(id, policy);
    }
    Inspection inspection(database);
    QList<AuditResult> results(rules.size());
    inspection.run(rules, policy, [&](qsizetype index, AuditResult& result) {
        for (QList<Finding>* list : {&result.findings, &result.accepted, &result.unknown}) {
            inspection.describe(*list);
        }
        results[index] = result;
    });
    return results;
}

QList<RuleCount> countFindings(Database& database, const Policy& policy) {
    Inspection inspection(database);
    return countFindings(inspection, policy);
}

QList<RuleCount> countFindings(Inspection& inspection, const Policy& policy) {
    const QList<AuditRule> rules = rulesAmongAll(inspection.database(), policy);
    QList<RuleCount> counts(rules.size());
    inspection.run(rules, policy, [&counts](qsizetype index, const AuditResult& result) {
        counts[index] = {result.rule, result.findings.size(), result.isIncomplete()};
    });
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

QList<AuditResult> onlyAmong(QList<AuditResult> results, const Table& rows) {
    QSet<std::pair<QString, QString>> wanted;
    for (qsizetype row = 0; row < rows.rows.size(); ++row) {
        wanted.insert({rows.cell(row, "rule").toString(), rows.cell(row, field::id).toString()});
    }
    for (AuditResult& result : results) {
        for (QList<Finding>* list : {&result.findings, &result.accepted, &result.unknown}) {
            list->removeIf([&](const Finding& finding) { return !wanted.contains({result.rule.id, finding.item.id}); });
        }
    }
    return results;
}

QList<AuditRule> rulesNotRun(const QList<AuditResult>& results) {
    QList<AuditRule> rules = results.size() > 1 ? auditRules() : QList<AuditRule>();
    rules.removeIf([&results](const AuditRule& rule) {
        return std::ranges::any_of(results, [&rule](const AuditResult& result) { return result.rule.id == rule.id; });
    });
    return rules;
}

Report auditReport(const QList<AuditResult>& results, bool everything) {
    Report report{{Columns()
                       .text("rule", Tr::tr("Audit"))
                       .identifies()
                       .item()
                       .name()
                       .text("evidence", Tr::tr("Evidence"))
                       .hidden("owner_id")
                       .text("owner_name", Tr::tr("Owner"))
                       .text("location", Tr::tr("Location"))
                       .state("verdict", Tr::tr("Verdict"))
                       .time("as_of", Tr::tr("As of"))
                       .hidden("version")
                       .state("severity", Tr::tr("Severity"))
                       .ranked(severities)},
                  {"rule", "severity", "verdict", "kind", "name", "owner_name", "location", "evidence"}};
    report.findings = {{"verdict", Comparison::Is, "finding"}};
    report.brief.removeIf([&](const QString& key) {
        return ((key == "rule" || key == "severity") && results.size() == 1) || (key == "verdict" && !everything);
    });
    std::array<qint64, 3> counts{};
    QStringList caveats;
    for (const AuditResult& result : results) {
        const std::array lists{&result.findings, &result.accepted, &result.unknown};
        for (size_t which = 0; which < lists.size(); ++which) {
            counts[which] += lists[which]->size();
            const QVariant verdict = std::array{"finding", "accepted", "unknown"}[which];
            for (const Finding& each : everything || which == 0 ? *lists[which] : QList<Finding>()) {
                report.table.rows.append({result.rule.id, kindName(each.item.kind()), each.item.id, each.name,
                                          each.evidence, orNull(each.ownerId), orNull(each.ownerName),
                                          orNull(each.location), verdict, orNull(result.syncedAt), orNull(each.version),
                                          result.rule.severity});
            }
        }
        caveats << result.caveat;
        report.incomplete = report.incomplete || result.isIncomplete();
    }
    report.summary =
        joinSentences({counts[0] == 0 && report.incomplete
                           ? Tr::tr("Unknown: nothing was found, but some data is missing, so there may be findings.")
                           : Tr::tr("%Ln finding(s).", nullptr, int(counts[0])),
                       counts[1] > 0 ? Tr::tr("Accepted: %L1.").arg(counts[1]) : QString(),
                       counts[2] > 0 ? Tr::tr("Could not be checked: %L1.").arg(counts[2]) : QString()});
    QStringList notRun;
    std::ranges::transform(rulesNotRun(results), std::back_inserter(notRun), &AuditRule::id);
    if (!notRun.isEmpty()) {
        report.summary = joinSentences({report.summary, Tr::tr("Not run: %1.").arg(notRun.join(", "))});
    }
    for (const AuditResult& result : results) {
        report.summary = joinSentences({report.summary, result.remark});
    }
    report.caveat = joinSentences(caveats);
    return report;
}

} // namespace tw
