#pragma once

#include "services/audit/policy.h"
#include "services/cache/database.h"
#include "services/domain/record.h"

namespace tw {

class Inspection;

struct AuditRule {
    QString id;
    QString title;
    /// One of `severities`.
    QString severity;
    /// What a finding means, in a sentence.
    QString meaning;
    std::function<void(Inspection&)> inspect;
    /// Possible reasons why an item is no longer a finding. Shown when a step about it becomes a conflict.
    QString whyNoLonger;
    /// The audit is left out of a run of all audits until the site's files have been read.
    bool needsFiles = false;
};

/// The built-in audit rules, followed by the policy's saved questions that have a severity.
QList<AuditRule> auditRules(const Policy& policy = {});
QStringList auditRuleIds(const Policy& policy = {});
/// Throws Fault::BadInput for an unknown id, listing the valid ones.
AuditRule auditRule(const QString& id, const Policy& policy = {});

/// The audit rules that a run of all audits includes.
QList<AuditRule> rulesAmongAll(Database& database, const Policy& policy);

struct Finding {
    ItemRef item;
    QString name;
    QString evidence;
    QString ownerId;
    QString ownerName;
    QString location;
    /// The item's version, so that applying an edited export cannot overwrite what others have changed since.
    QString version;
};

struct AuditResult {
    AuditRule rule;
    QList<Finding> findings;
    /// Findings that an exception in the policy covers. Their evidence quotes the exception.
    QList<Finding> accepted;
    /// The items that got no verdict, and why.
    QList<Finding> unknown;
    /// Which data is missing or old.
    QString caveat;
    /// What else the reader should know, though it does not make the result incomplete.
    QString remark;
    QString syncedAt;
    /// The site's address.
    QString site;
    /// The kinds of data that the audit read to reach its verdicts.
    Kinds evidence;

    bool isIncomplete() const { return !unknown.isEmpty() || !caveat.isEmpty(); }
};

/// With no ids, runs every audit that the policy enables. Throws Fault::BadInput if the policy exempts a project that
/// does not exist.
QList<AuditResult> runAudits(Database& database, const Policy& policy, const QStringList& ruleIds = {});
struct RuleCount {
    AuditRule rule;
    qint64 findings = 0;
    bool isIncomplete = false;
};

/// Counts the findings of each audit that the policy enables.
QList<RuleCount> countFindings(Database& database, const Policy& policy);
/// Keeps only the findings that have a row in `rows`, which is a table from `auditReport`.
QList<AuditResult> onlyAmong(QList<AuditResult> results, const Table& rows);
QList<AuditResult> onlyOwnedBy(QList<AuditResult> results, const QString& ownerId);
/// The built-in audits that a run of all audits left out. Empty for a run of a single audit.
QList<AuditRule> rulesNotRun(const QList<AuditResult>& results);
/// With `everything`, also a row for each accepted finding and each item with no verdict.
Report auditReport(const QList<AuditResult>& results, bool everything = false);

} // namespace tw
