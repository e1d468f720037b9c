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
    /// What can have happened to an item that it no longer finds, for the reason of a conflict.
    QString whyNoLonger;
    /// It is left out of "all rules" until the site's files have been read.
    bool needsFiles = false;
};

/// Tabwarden's own, and then the policy's saved questions that have a severity.
QList<AuditRule> auditRules(const Policy& policy = {});
QStringList auditRuleIds(const Policy& policy = {});
/// Throws Fault::BadInput, naming those that exist.
AuditRule auditRule(const QString& id, const Policy& policy = {});

struct Finding {
    ItemRef item;
    QString name;
    QString evidence;
    QString ownerId;
    QString ownerName;
    QString location;
    /// So that an edited export cannot undo what others did since.
    QString version;
};

struct AuditResult {
    AuditRule rule;
    QList<Finding> findings;
    /// Under an exception of the policy, which their evidence gives.
    QList<Finding> accepted;
    /// The items that got no verdict, and why.
    QList<Finding> unknown;
    /// Which data is missing or old.
    QString caveat;
    QString syncedAt;
    /// Its address.
    QString site;
    /// The kinds of record that the verdicts rest on.
    Kinds evidence;

    bool isIncomplete() const { return !unknown.isEmpty() || !caveat.isEmpty(); }
};

/// With no ids, all the rules that the policy has on. Throws Fault::BadInput if the policy exempts a project that does
/// not exist.
QList<AuditResult> runAudits(Database& database, const Policy& policy, const QStringList& ruleIds = {});
struct RuleCount {
    AuditRule rule;
    qint64 findings = 0;
    bool isIncomplete = false;
};

/// For each rule that the policy has on.
QList<RuleCount> countFindings(Database& database, const Policy& policy);
/// Only what has a row in this table, which is of an `auditReport`.
QList<AuditResult> onlyAmong(QList<AuditResult> results, const Table& rows);
QList<AuditResult> onlyOwnedBy(QList<AuditResult> results, const QString& ownerId);
/// Those that a run of all the rules left out. None for a run of one rule.
QList<AuditRule> rulesNotRun(const QList<AuditResult>& results);
/// With `everything`, also a row for each accepted finding and each item with no verdict.
Report auditReport(const QList<AuditResult>& results, bool everything = false);

} // namespace tw
